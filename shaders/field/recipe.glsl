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

/* Whether `value` is `kind`, in a form that folds to a constant where the recipe uses none of that
 * kind, or nothing else of its family. */
#define TRN_IS(family, kinds, value, kind)                                                         \
    (TRN_USES((family) << (kind)) &&                                                               \
     ((TRN_FEATURES & (family) * ((1 << (kinds)) - 1)) == (family) << (kind) ||                    \
      (value) == (kind)))
#define TRN_IS_NOISE(layer, kind) TRN_IS(TRN_USES_NOISE, 5, layer.noise, kind)
#define TRN_IS_SUM(layer, kind) TRN_IS(TRN_USES_SUM, 4, layer.sum, kind)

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
    float ticket = trn_biome_ticket(point);
    int biome = 0;
    while (biome < trn_world.biome_count - 1 && ticket >= trn_world.biomes[biome].last_ticket)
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

trn_noise trn_layer_noise(trn_layer layer, trn_site site, uint seed)
{
    if (TRN_IS_NOISE(layer, TRN_NOISE_GRADIENT))
        return trn_gradient(site, seed);
    if (TRN_IS_NOISE(layer, TRN_NOISE_VALUE))
        return trn_value(site, seed, layer.interpolation);
    if (TRN_IS_NOISE(layer, TRN_NOISE_SMOOTHED))
        return trn_smoothed_value(site, seed, layer.interpolation);
    if (TRN_IS_NOISE(layer, TRN_NOISE_WORLEY))
        return trn_worley(site, seed);
    return trn_simplex(site, seed);
}

float trn_layer_sum(trn_layer layer, ivec2 vertex, int level, float octaves_shown)
{
    vec2 push = trn_warp(layer.first_octave, layer.warp_octaves, vertex);
    int kind = TRN_IS_SUM(layer, TRN_SUM_RIDGED)   ? TRN_SUM_RIDGED
               : TRN_IS_SUM(layer, TRN_SUM_BILLOW) ? TRN_SUM_BILLOW
               : TRN_IS_SUM(layer, TRN_SUM_DAMPED) ? TRN_SUM_DAMPED
                                                   : TRN_SUM_FBM;
    trn_sum sum = trn_sum(0.0, 0.0, 0.0);
    for (int index = 0; index < layer.octaves; index++) {
        trn_octave octave = trn_world.octaves[layer.first_octave + layer.warp_octaves + index];
        float weight = octave.amplitude * trn_octave_fade(octave, level) *
                       trn_octave_shown(index, octaves_shown);
        if (weight == 0.0)
            break;
        trn_site site = trn_locate(octave, vertex.x, vertex.y, push.x, push.y);
        sum = trn_add_octave(kind, sum, trn_layer_noise(layer, site, octave.seed), weight,
                             layer.damping);
    }
    return sum.value;
}

float trn_apply_filters(trn_layer layer, float value)
{
    if (!TRN_USES(TRN_USES_FILTER * 0x7f))
        return value;
    for (int filters = layer.filters; filters != 0; filters >>= 4)
        for (int kind = TRN_FILTER_SIN; kind <= TRN_FILTER_POWER; kind++)
            if (TRN_USES(TRN_USES_FILTER << kind) && (filters & 15) == kind)
                value = trn_filter(kind, layer, value);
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

/* From -1 in a gully to 1 on a ridge, and 0 on a plain. The CPU has the same as trn_world_ridges.
 */
float trn_erosion_ridge(ivec2 vertex, int level)
{
    return trn_erosion_at(vertex, level).y;
}

float trn_vertex_height(ivec2 vertex, int level)
{
    trn_relief relief = trn_relief_at(vertex);
    float height = 0.0;
    for (int index = 0; index < trn_world.layer_count; index++) {
        if (trn_is_masked_out(trn_world.layers[index], height))
            continue;
        vec2 source = trn_layer_source(index, vertex, level, relief);
        trn_layer layer = trn_world.layers[index]; /* late, to leave registers for the octaves */
        float value = trn_apply_filters(layer, source.x);
        value = trn_sharpen(value, layer.follows_biomes != 0 ? relief.sharpness : 0.0);
        height = trn_combine(layer, height, value, source.y);
    }
    height = height * relief.scale + relief.offset;
    height += trn_erosion_at(vertex, level).x + trn_extra_height(vertex);
    return trn_edit_height(trn_edits_at(vertex, level), height);
}
