/* Turns a checked config into the rules that decide what covers the ground. */
#ifndef TRN_WORLD_COVER_RULES_H
#define TRN_WORLD_COVER_RULES_H

#include <terrain/world.h>

#include "base/dialect.h"
#include "kernels/cover.h"

/* Writes every byte, so that rules can be compared with memcmp. */
void trn_cover_compile(const terrain_world_config *config, trn_cover_rules *rules);

#endif
