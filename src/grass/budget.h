/* How many blades a field may have, and how they share a buffer.
 *
 * Beyond grass_near the density falls with the square of the distance, so each doubling of it adds
 * the same number of blades. That bounds what an ordinary view can hold, whatever the land. */
#ifndef TRN_GRASS_BUDGET_H
#define TRN_GRASS_BUDGET_H

#include <terrain/renderer.h>

#include "grass/sowing.h"

/* What fits the 128 MiB that a storage block is sure to hold. */
#define TRN_MOST_BLADES 2796000

/* The most blades that can stand all round the eye. */
float trn_grass_all_round(const terrain_renderer_config *config);

/* The capacity that holds them, as far as one buffer can. */
uint32_t trn_grass_need(const terrain_renderer_config *config);

/* The most blades of each detail in an ordinary view over `sweep` of the compass. */
void trn_grass_in_sweep(const terrain_renderer_config *config, float sweep,
                        float needs[TRN_BLADE_DETAILS]);

/* Sets the sowing's density to `share` of the config's, and its details to end at `range` of the
 * config's distances. */
void trn_grass_begin(const terrain_renderer_config *config, float share, float range,
                     trn_sowing *sowing);

/* Gives each detail its part of the buffer, and thins the field further if `needs`, which are for
 * the config's density, could overflow it. */
void trn_grass_share_out(const terrain_renderer_config *config,
                         const float needs[TRN_BLADE_DETAILS], uint32_t capacity,
                         trn_sowing *sowing);

#endif
