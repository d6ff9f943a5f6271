/* The parts of a world that stay on the CPU, such as heightmaps and edits, as the GPU gets them.
 * Each is a channel: a texel of four words at every vertex of every level, which the renderer
 * fetches a page at a time and need not understand. kernels/page.h numbers the channels. */
#ifndef TRN_WORLD_CHANNELS_H
#define TRN_WORLD_CHANNELS_H

#include "base/dialect.h"
#include "kernels/page.h"
#include "world/changes.h"

typedef uint32_t trn_texel[4];

/* A bit for each channel that the world has. */
uint32_t trn_channels_present(const terrain_world *world);

/* False if every vertex of `level` in `rect` has the texel that shaders assume without a page. */
bool trn_channel_touches(const terrain_world *world, int channel, trn_rect rect, int level);

/* Whether sampling `rect` would be quick. If not, it does a piece of the slow work first, well
 * under a millisecond's worth, so a caller that keeps asking gets there. */
bool trn_channel_prepare(const terrain_world *world, int channel, trn_rect rect, int level);

/* Writes block->count texels. */
void trn_channel_sample(const terrain_world *world, int channel, const trn_block *block,
                        trn_texel *texels);

/* Whether a change can alter the channel's texels. */
bool trn_channel_follows(int channel, trn_change change);

#endif
