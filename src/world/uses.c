#include "world/uses.h"

#include "kernels/uses.h"
#include "world/world.h"

int trn_world_uses(const terrain_world *world, bool previewed)
{
    const trn_recipe *recipe = &world->state->recipe;
    int uses = recipe->biome_count > 1 ? TRN_USES_BIOMES : 0;
    uses |= trn_world_edited(world, TRN_RECT_ALL, 0) ? TRN_USES_EDITS : 0;
    uses |= world->state->config.object_count ? TRN_USES_OBJECTS : 0;
    uses |= world->state->rivers ? TRN_USES_RIVERS : 0;
    uses |= world->state->maps ? TRN_USES_MAPS : 0;
    for (const trn_layer *layer = recipe->layers; layer < recipe->layers + recipe->layer_count;
         layer++) {
        if (previewed && layer->source == TRN_SOURCE_PLATES)
            uses |= TRN_USES_PLATES_PREVIEW;
        else if (layer->source != TRN_SOURCE_NOISE)
            uses |= TRN_USES_RASTERS;
    }
    /* The guide is made from the CPU's plates, which a preview leaves behind. */
    if (recipe->erosion.octave_count > 0 && !(uses & TRN_USES_PLATES_PREVIEW))
        uses |= TRN_USES_EROSION;
    return uses;
}

int trn_world_kinds(const terrain_world *world)
{
    const trn_recipe *recipe = &world->state->recipe;
    int kinds = 0;
    for (int i = 0; i < recipe->layer_count; i++) {
        const trn_layer *layer = &recipe->layers[i];
        for (int filters = layer->filters; filters; filters >>= 4)
            kinds |= 1 << (TRN_FILTER_BITS + (filters & 15));
        if (layer->source == TRN_SOURCE_NOISE)
            kinds |= 1 << (TRN_NOISE_BITS + layer->noise) | 1 << (TRN_SUM_BITS + layer->sum);
    }
    return kinds;
}
