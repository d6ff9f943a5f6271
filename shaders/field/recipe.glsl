/* The height of a grid vertex. src/world/recipe/evaluator_body.h takes the same steps in C. */
#include "field/pages.glsl"
#include "kernels/recipe.h"

layout(std140, binding = TRN_BLOCK_RECIPE) uniform trn_recipe_block
{
    trn_recipe trn_world;
    ivec4 trn_plates_parameters[4];
};

#include "field/plates.glsl"
#include "hooks/height.glsl"

/* The kinds of one family that the recipe uses, as bits: see kernels/kinds.h. */
#define TRN_FAMILY(first_bit, room) ((TRN_KINDS >> (first_bit)) & ((1 << (room)) - 1))
#define TRN_USED_NOISES TRN_FAMILY(TRN_NOISE_BITS, TRN_NOISE_ROOM)
#define TRN_USED_SUMS TRN_FAMILY(TRN_SUM_BITS, TRN_SUM_ROOM)
#define TRN_USED_FILTERS TRN_FAMILY(TRN_FILTER_BITS, TRN_FILTER_ROOM)

/* Whether `kind` is `number`, in a form that folds to a constant where the recipe uses none of that
 * kind, or nothing else of its family. */
#define TRN_IS(used, kind, number)                                                                 \
    ((((used) >> (number)) & 1) != 0 && ((used) == 1 << (number) || (kind) == (number)))

vec2 trn_warp(int first_octave, int octaves, ivec2 vertex)
{
    vec2 push = vec2(0.0);
    for (int index = first_octave; index < first_octave + octaves; index++) {
        trn_octave octave = trn_world.octaves[index];
        trn_site site = trn_locate(octave, vertex.x, vertex.y, 0.0, 0.0);
        push += octave.amplitude * vec2(trn_simplex(site, octave.seed).value,
                                        trn_simplex(site, octave.seed + TRN_WARP_Z_SEED).value);
    }
    return push;
}

/* A vertex in the biome map. */
struct trn_biome_site {
    trn_site site;
    float nearest_squared;
    int biome;
};

int trn_biome_of(trn_cell_point point)
{
    float pick = trn_biome_pick(point);
    int biome = 0;
    while (biome < trn_world.biome_count - 1 && pick >= trn_world.biomes[biome].share_end)
        biome++;
    return biome;
}

trn_biome_site trn_find_biome(ivec2 vertex)
{
    vec2 push = trn_warp(0, TRN_BIOME_WARP_OCTAVES, vertex);
    trn_octave cells = trn_world.octaves[TRN_BIOME_OCTAVE];
    trn_site site = trn_locate(cells, vertex.x, vertex.y, push.x, push.y);
    trn_cell_point own = trn_cell_point(0u, 0.0, 0.0, TRN_VALUE_LIMIT);
    for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++) {
        trn_cell_point point = trn_biome_neighbor(site, cells.seed, index);
        if (point.distance_squared < own.distance_squared)
            own = point;
    }
    return trn_biome_site(site, own.distance_squared, trn_biome_of(own));
}

/* The weight of neighbour `index`, not normalised. `biome` is its own where that is above 0. */
float trn_neighbor_weight(trn_biome_site place, int index, out int biome)
{
    uint seed = trn_world.octaves[TRN_BIOME_OCTAVE].seed;
    trn_cell_point point = trn_biome_neighbor(place.site, seed, index);
    float weight = trn_biome_weight(point, place.nearest_squared, trn_world.biome_blend);
    biome = weight > 0.0 ? trn_biome_of(point) : 0;
    return weight;
}

trn_relief trn_relief_at(ivec2 vertex)
{
    if (!TRN_USES(TRN_USES_BIOMES))
        return trn_world.biomes[0].relief;
    trn_biome_site place = trn_find_biome(vertex);
    trn_relief none = trn_relief(0.0, 0.0, 0.0, 0.0), sum = none;
    float total = 0.0;
    for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++) {
        int biome;
        float weight = trn_neighbor_weight(place, index, biome);
        sum = trn_relief_add(sum, trn_world.biomes[biome].relief, weight);
        total += weight;
    }
    return trn_relief_add(none, sum, 1.0 / total);
}

/* A world of one biome reads its relief where it needs it, and so keeps none in registers. */
trn_relief trn_reread(trn_relief blended)
{
    if (TRN_USES(TRN_USES_BIOMES))
        return blended;
    return trn_world.biomes[0].relief;
}

#define TRN_NOISE_ROW(number, constant, word, call, skew, value_limit, slope_limit)                \
    if (TRN_IS(TRN_USED_NOISES, kind, number))                                                     \
        return call;

trn_noise trn_layer_noise(int kind, trn_site site, uint seed, int interpolation)
{
    TRN_NOISES(TRN_NOISE_ROW)
    return trn_noise_zero();
}

#define TRN_SUM_ROW(number, constant, word, kernel, sloped, middle, error_term)                    \
    if (TRN_IS(TRN_USED_SUMS, layer.sum, number))                                                  \
        sum = kernel(sum, noise, weight, layer.damping);

float trn_layer_sum(trn_layer layer, ivec2 vertex, int level, float octaves_shown)
{
    vec2 push = trn_warp(layer.first_octave, layer.warp_octaves, vertex);
    trn_sum sum = trn_sum(0.0, 0.0, 0.0);
    for (int index = 0; index < layer.octaves; index++) {
        trn_octave octave = trn_world.octaves[layer.first_octave + layer.warp_octaves + index];
        float weight = octave.amplitude * trn_octave_fade(octave, level) *
                       trn_octave_shown(index, octaves_shown);
        if (weight == 0.0)
            break;
        trn_site site = trn_locate(octave, vertex.x, vertex.y, push.x, push.y);
        trn_noise noise = trn_layer_noise(layer.noise, site, octave.seed, layer.interpolation);
        TRN_SUMS(TRN_SUM_ROW)
    }
    return sum.value;
}

#define TRN_FILTER_ROW(number, constant, word, kernel, range)                                      \
    if (TRN_IS(TRN_USED_FILTERS, filters & 15, number))                                            \
        value = trn_filter(number, layer, value);

float trn_apply_filters(trn_layer layer, float value)
{
    for (int filters = layer.filters; TRN_USED_FILTERS != 0 && filters != 0; filters >>= 4) {
        TRN_FILTERS(TRN_FILTER_ROW)
    }
    return value;
}

/* A layer's value and presence. */
vec2 trn_layer_source(int index, ivec2 vertex, int level, trn_relief relief)
{
    trn_layer layer = trn_world.layers[index];
    if (TRN_USES(TRN_USES_PLATES_PREVIEW) && layer.source == TRN_SOURCE_PLATES)
        return vec2(trn_plates_preview(vertex), 1.0);
    if (TRN_USES(TRN_USES_RASTERS) && layer.source != TRN_SOURCE_NOISE)
        return uintBitsToFloat(trn_page_texel(index, vertex, level, uvec4(0u)).xy);
    float shown = layer.follows_biomes != 0 ? relief.octaves : TRN_VALUE_LIMIT;
    return vec2(trn_layer_sum(layer, vertex, level, shown), 1.0);
}

/* What erosion adds to the height, and its ridge value. Plains have no pages, and cost a lookup. */
vec2 trn_erosion_at(ivec2 vertex, int level)
{
    if (!TRN_USES(TRN_USES_EROSION))
        return vec2(0.0);
    vec4 texel = uintBitsToFloat(trn_page_texel(TRN_CHANNEL_EROSION, vertex, level, uvec4(0u)));
    trn_guide guide = trn_guide(texel.x, texel.y, texel.z, texel.w);
    trn_gullies sum = trn_start_gullies(guide);
    for (int index = 0; index < trn_world.erosion.octave_count; index++) {
        trn_gully_octave octave = trn_world.erosion.octaves[index];
        float fade = trn_octave_fade(octave.lattice, level);
        if (fade * guide.vigor == 0.0)
            break;
        sum = trn_add_gullies(sum, trn_locate(octave.lattice, vertex.x, vertex.y, 0.0, 0.0), octave,
                              fade);
    }
    return vec2(sum.height * guide.vigor, trn_ridge_value(sum.ridge, guide.vigor));
}

/* From -1 in a gully to 1 on a ridge, and 0 on a plain: trn_world_ridges, for the GPU. */
float trn_erosion_ridge(ivec2 vertex, int level)
{
    return trn_erosion_at(vertex, level).y;
}

float trn_vertex_height(ivec2 vertex, int level)
{
    trn_relief blended = trn_relief_at(vertex);
    float height = 0.0;
    for (int index = 0; index < trn_world.layer_count; index++) {
        if (trn_is_masked_out(trn_world.layers[index], height))
            continue;
        vec2 source = trn_layer_source(index, vertex, level, trn_reread(blended));
        trn_layer layer = trn_world.layers[index]; /* late, to leave registers for the octaves */
        float value = trn_apply_filters(layer, source.x);
        value = trn_sharpen(value, layer.follows_biomes != 0 ? trn_reread(blended).sharpness : 0.0);
        height = trn_combine(layer, height, value, source.y);
    }
    height = height * blended.scale + blended.offset;

    /* Pages are read together: they share a hash, which is larger than what is kept of them. */
    trn_edit_texel edits = trn_edits_at(vertex, level);
    trn_water_texel water;
    if (TRN_USES(TRN_USES_RIVERS))
        water = trn_water_texel_at(vertex, level);
    height += trn_erosion_at(vertex, level).x + trn_extra_height(vertex);
    if (TRN_USES(TRN_USES_RIVERS))
        height = trn_carved_height(water, height);
    return trn_edit_height(edits, height);
}
