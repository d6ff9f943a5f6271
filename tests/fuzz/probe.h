/* What the fuzzers share. They abort where a promise is broken. */
#ifndef TESTS_FUZZ_PROBE_H
#define TESTS_FUZZ_PROBE_H

#include <terrain/file.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Replaces plates, which are slow, by noise, serves every heightmap from memory, and drops the
 * maps. */
terrain_result probe_confine(terrain_world_config *config, void *user, terrain_error *error);

/* Checks that heights are finite. */
void probe_heights(const terrain_world *world);

/* The same, and that the world survives saving and loading. */
void probe_round_trip(const terrain_world *world);

#endif
