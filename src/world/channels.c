#include "world/channels.h"

#include "world/erosion/erosion.h"
#include "world/world.h"

uint32_t trn_channels_present(const terrain_world *world)
{
    uint32_t channels = trn_world_edited(world, TRN_RECT_ALL, 0) ? 1u << TRN_CHANNEL_EDITS : 0;
    for (uint32_t i = 0; i < world->state->config.layer_count; i++)
        channels |= world->state->rasters[i] ? 1u << i : 0;
    channels |= world->state->recipe.erosion.octave_count > 0 ? 1u << TRN_CHANNEL_EROSION : 0;
    return channels;
}

bool trn_channel_touches(const terrain_world *world, int channel, trn_rect rect, int level)
{
    if (channel == TRN_CHANNEL_EROSION)
        return trn_erosion_reach(world, rect, level) > 0.0f;
    return channel != TRN_CHANNEL_EDITS || trn_world_edited(world, rect, level);
}

bool trn_channel_prepare(const terrain_world *world, int channel, trn_rect rect, int level)
{
    (void)world, (void)channel, (void)rect, (void)level;
    return true;
}

void trn_channel_sample(const terrain_world *world, int channel, const trn_block *block,
                        trn_texel *texels)
{
    if (channel == TRN_CHANNEL_EDITS) {
        trn_edit_texel edits[TRN_BLOCK_SIZE];
        trn_world_edit_texels(world, block, edits);
        memcpy(texels, edits, (size_t)block->count * sizeof *edits);
        return;
    }
    if (channel == TRN_CHANNEL_EROSION) {
        trn_erosion_texels(world, block, texels);
        return;
    }
    const trn_raster *raster = world->state->rasters[channel];
    float values[TRN_BLOCK_SIZE], presences[TRN_BLOCK_SIZE];
    raster->sample(raster, block, values, presences);
    for (int i = 0; i < block->count; i++)
        memcpy(texels[i], (float[4]){values[i], presences[i]}, sizeof *texels);
}

bool trn_channel_follows(int channel, trn_change change)
{
    return channel == TRN_CHANNEL_EDITS || trn_rect_contains(change.rect, TRN_RECT_ALL);
}
