#include "world/channels.h"

#include "world/cover/maps.h"
#include "world/edits/distant.h"
#include "world/erosion/erosion.h"
#include "world/rivers/rivers.h"
#include "world/world.h"

/* One row for each channel that is not a layer. The calls are those of channels.h. */
typedef struct channel_row {
    bool (*present)(const terrain_world *world);
    bool (*touches)(const terrain_world *world, trn_rect rect, int level);
    bool (*prepare)(const terrain_world *world, trn_rect rect, int level); /* or NULL */
    void (*sample)(const terrain_world *world, const trn_block *block, trn_texel *texels);

    /* The changes that alter it: wherever they are, and only if they are to the whole world, as a
     * change of settings is. */
    trn_change_kind local, global;
} channel_row;

static bool has_erosion(const terrain_world *world)
{
    return world->state->recipe.erosion.octave_count > 0;
}

static bool erosion_touches(const terrain_world *world, trn_rect rect, int level)
{
    return trn_erosion_reach(world, rect, level) > 0.0f;
}

static bool has_rivers(const terrain_world *world)
{
    return world->state->rivers != NULL;
}

static void sample_rivers(const terrain_world *world, const trn_block *block, trn_texel *texels)
{
    trn_water_texel waters[TRN_BLOCK_SIZE];
    trn_rivers_texels(world, block, waters);
    memcpy(texels, waters, (size_t)block->count * sizeof *waters);
}

static bool has_holes(const terrain_world *world)
{
    return trn_world_edited(world, TRN_RECT_ALL, 0) & TRN_EDITED_HOLES;
}

static bool holes_touch(const terrain_world *world, trn_rect rect, int level)
{
    return trn_distant_edited(world, rect, level) & TRN_EDITED_HOLES;
}

static void sample_holes(const terrain_world *world, const trn_block *block, trn_texel *texels)
{
    uint64_t masks[TRN_BLOCK_SIZE];
    trn_distant_holes(world, block, masks);
    for (int i = 0; i < block->count; i++)
        memcpy(texels[i], (trn_texel){(uint32_t)masks[i], (uint32_t)(masks[i] >> 32)},
               sizeof *texels);
}

static bool has_edits(const terrain_world *world)
{
    return trn_world_edited(world, TRN_RECT_ALL, 0) != 0;
}

static bool edits_touch(const terrain_world *world, trn_rect rect, int level)
{
    return trn_distant_edited(world, rect, level) != 0;
}

static void sample_edits(const terrain_world *world, const trn_block *block, trn_texel *texels)
{
    trn_edit_texel edits[TRN_BLOCK_SIZE];
    trn_distant_texels(world, block, edits);
    memcpy(texels, edits, (size_t)block->count * sizeof *edits);
}

static bool has_maps(const terrain_world *world)
{
    return world->state->maps != NULL;
}

static bool maps_touch(const terrain_world *world, trn_rect rect, int level)
{
    (void)level;
    return trn_maps_touch(world->state->maps, trn_spacing(world), rect);
}

static void sample_maps(const terrain_world *world, const trn_block *block, trn_texel *texels)
{
    trn_map_texel maps[TRN_BLOCK_SIZE];
    trn_maps_sample(world->state->maps, trn_spacing(world), block, maps);
    memcpy(texels, maps, (size_t)block->count * sizeof *maps);
}

static const channel_row rows[TRN_CHANNELS] = {
    [TRN_CHANNEL_EROSION] = {has_erosion, erosion_touches, NULL, trn_erosion_texels,
                             .global = TRN_CHANGE_HEIGHTS},
    [TRN_CHANNEL_WATER] = {has_rivers, trn_rivers_may_touch, trn_rivers_prepare, sample_rivers,
                           .local = TRN_CHANGE_WATER},
    [TRN_CHANNEL_HOLES] = {has_holes, holes_touch, NULL, sample_holes, .local = TRN_CHANGE_HEIGHTS},
    /* Distant beds are cleared of the land around them, so the edits follow its heights too. */
    [TRN_CHANNEL_EDITS] = {has_edits, edits_touch, trn_world_prepare_edits, sample_edits,
                           .local = TRN_CHANGE_EDITS | TRN_CHANGE_HEIGHTS},
    [TRN_CHANNEL_MAPS] = {has_maps, maps_touch, NULL, sample_maps,
                          .global = TRN_CHANGE_HEIGHTS | TRN_CHANGE_COVER | TRN_CHANGE_COLORS},
};

static bool is_layer(int channel)
{
    return channel < TERRAIN_MAX_HEIGHT_LAYERS;
}

uint32_t trn_channels_present(const terrain_world *world)
{
    uint32_t channels = 0;
    for (uint32_t i = 0; i < world->state->config.layer_count; i++)
        channels |= world->state->rasters[i] ? 1u << i : 0;
    for (int i = 0; i < TRN_CHANNELS; i++)
        channels |= rows[i].present && rows[i].present(world) ? 1u << i : 0;
    return channels;
}

bool trn_channel_touches(const terrain_world *world, int channel, trn_rect rect, int level)
{
    return is_layer(channel) || rows[channel].touches(world, rect, level);
}

bool trn_channel_prepare(const terrain_world *world, int channel, trn_rect rect, int level)
{
    if (is_layer(channel)) {
        const trn_raster *raster = world->state->rasters[channel];
        return !raster->prepare || raster->prepare(raster, rect, level);
    }
    return !rows[channel].prepare || rows[channel].prepare(world, rect, level);
}

void trn_channel_sample(const terrain_world *world, int channel, const trn_block *block,
                        trn_texel *texels)
{
    if (!is_layer(channel)) {
        rows[channel].sample(world, block, texels);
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
    const trn_change_kind global = is_layer(channel) ? TRN_CHANGE_HEIGHTS : rows[channel].global;
    return trn_change_touches(change, rows[channel].local) ||
           (trn_change_touches(change, global) && trn_rect_contains(change.rect, TRN_RECT_ALL));
}
