/* How many blades a field may have, and how they share a buffer. */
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

/* Fills the sowing's density, details and parts of the buffer. The field is thinned by `scale`, and
 * further if a view over `sweep` of the compass could overflow `capacity`. */
void trn_grass_share_out(const terrain_renderer_config *config, float scale, float sweep,
                         uint32_t capacity, trn_sowing *sowing);

#endif
