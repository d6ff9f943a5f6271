#ifndef TRN_WORLD_HASH_H
#define TRN_WORLD_HASH_H

#include <terrain/settings.h>

/* Continues a trn_digest with one of a section's structs. Text is left out: it only names things,
 * and a file's path differs between machines. */
uint64_t trn_digest_section(uint64_t digest, const terrain_section *section, const void *instance);

#endif
