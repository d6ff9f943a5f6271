/* Works out the ground at a grid vertex: once a chunk when cached, or for every vertex drawn.
 *
 * First come the materials' shares, by the kernels and in the order of
 * src/world/query/underfoot.c: each biome's natural cover, the woods' floor, the artists' maps, the
 * edits. Then comes their look, which is the picture's own affair. */
#include "field/canopy.glsl"
#include "field/finishes.glsl"
#include "kernels/map.h"

/* The mean of the normals of the four triangles around a vertex. `rises` are to its neighbours,
 * which lie `run` away along `axis` and then a quarter turn further each. */
vec3 trn_fan_normal(vec4 rises, vec2 axis, float run)
{
    vec4 along = vec4(rises.x, -rises.z, -rises.z, rises.x) / run;
    vec4 across = vec4(rises.y, rises.y, -rises.w, -rises.w) / run;
    vec4 scales = inversesqrt(along * along + across * across + 1.0);
    vec2 slope = dot(along, scales) * axis + dot(across, scales) * vec2(-axis.y, axis.x);
    return normalize(vec3(-slope.x, dot(scales, vec4(1.0)), -slope.y));
}

trn_map_texel trn_maps_at(ivec2 vertex, int level)
{
    uvec4 texel = uvec4(0u);
    if (TRN_USES(TRN_USES_MAPS))
        texel = trn_page_texel(TRN_CHANNEL_MAPS, vertex, level, texel);
    return trn_map_texel(texel.x, texel.y, texel.z, texel.w);
}

/* Sets the patches, and the mottle, which is their finer octaves alone. */
void trn_find_patches(inout trn_spot spot, ivec2 vertex, int level)
{
    trn_patches patches = trn_patches(0.0, 0.0), broad = patches;
    /* The count is hidden from the compiler: unrolled, the loop spills registers on Mali. */
    int octaves = TRN_PATCH_OCTAVES + min(trn_look.rules.kind_count, 0);
    for (int i = 0; i < octaves; i++) {
        patches = trn_add_patch_octave(patches, trn_look.rules.patch_octaves[i], vertex.x, vertex.y,
                                       level);
        if (i == 1)
            broad = patches;
    }
    spot.mottle = vec2(patches.dryness - broad.dryness, patches.border - broad.border);
    spot.patches = trn_local_patches(patches, spot.ridge, spot.moisture);
}

void trn_add_biome(inout trn_blend blend, trn_spot spot, int biome, float weight)
{
    trn_climate climate = trn_look.rules.climates[biome];
    trn_cover cover =
        trn_cover_at(climate, spot.water_level, spot.height, spot.steepness, spot.patches);

    cover = trn_cover_by_fresh_water(cover, climate, spot.moisture);
    cover = trn_cover_in_gully(cover, climate, spot.steepness, spot.ridge);
    blend.cover = trn_cover_add(blend.cover, cover, weight);
    blend.stony += weight * trn_stoniness(climate, spot);
    blend.tint += weight * trn_look.ground_tints[biome].rgb;
    blend.field += weight * trn_field_color(biome, spot, cover.dryness);
    blend.weight += weight;
}

/* Blends the recipe's biomes around `place`, and then the mapped ones, in one loop, which keeps the
 * shader small. */
trn_blend trn_blend_biomes(trn_spot spot, trn_biome_site place, trn_map_texel maps)
{
    const int dealt = TRN_USES(TRN_USES_BIOMES) ? TRN_BIOME_NEIGHBORS : 1;
    trn_blend blend =
        trn_blend(trn_cover(0.0, 0.0, 0.0, 0.0, 0.0, 0.0), 0.0, vec3(0.0), vec4(0.0), 0.0);
    float total = 0.0; /* of the recipe's weights */
    for (int index = 0; index < dealt + (TRN_USES(TRN_USES_MAPS) ? TRN_MAPPED_BIOMES : 0);
         index++) {
        int added = 0;
        float weight = 1.0;
        if (index < dealt) {
            if (TRN_USES(TRN_USES_BIOMES))
                weight = trn_neighbor_weight(place, index, added);
            total += weight;
            weight *= trn_map_unmapped_share(maps);
        } else {
            added = trn_map_biome(maps, index - dealt);
            weight = total * trn_map_biome_share(maps, index - dealt);
        }
        if (weight > 0.0)
            trn_add_biome(blend, spot, added, weight);
    }
    float scale = 1.0 / blend.weight;
    return trn_blend(trn_cover_add(trn_cover(0.0, 0.0, 0.0, 0.0, 0.0, 0.0), blend.cover, scale),
                     blend.stony * scale, blend.tint * scale, blend.field * scale, 1.0);
}

/* `hollowness` is the mean slope up to the vertex's neighbours. `flags` gets the biome, and
 * TRN_HOLE_FLAG. */
trn_ground trn_survey(ivec2 vertex, int level, float height, vec3 normal, float hollowness,
                      out int flags)
{
    /* Noise takes the most registers, so it comes while few are taken. */
    trn_woods woods = trn_woods(0.0, 0.0, 0.0);
    if (TRN_USES(TRN_USES_OBJECTS))
        woods = trn_woods_at(vertex, level);
    trn_edit_texel edits = trn_edits_at(vertex, level);
    trn_water water = trn_water_at(vertex, level, trn_look.rules.sea_level);
    trn_spot spot;
    spot.ridge = trn_erosion_ridge(vertex, level);
    spot.water_level = water.level;
    spot.moisture = water.moisture;
    spot.height = height;
    spot.steepness = 1.0 - normal.y;
    spot.hollowness = hollowness * normal.y;
    spot.texel_size = trn_world.spacing * float(1 << level);
    trn_find_patches(spot, vertex, level);

    trn_map_texel maps = trn_maps_at(vertex, level);
    trn_biome_site place;
    place.biome = 0;
    if (TRN_USES(TRN_USES_BIOMES))
        place = trn_find_biome(vertex);
    int biome = trn_map_names_biome(maps) ? trn_map_biome(maps, 0) : place.biome;

    /* The canopy comes before the blend, while few registers are taken. */
    uint crowns = 0u; /* their tone and their closure, in one register */
    if (TRN_USES(TRN_USES_OBJECTS)) {
        trn_cover bare = trn_cover_at(trn_look.rules.climates[biome], water.level, height,
                                      spot.steepness, spot.patches);
        trn_canopy canopy = trn_canopy_at(woods, biome, height, spot.steepness, bare.dryness,
                                          bare.grass + bare.soil, water.level);
        crowns = packUnorm4x8(
            vec4(sqrt(trn_canopy_color(canopy, vertex, spot.texel_size)), canopy.closure));
    }
    trn_blend blend = trn_blend_biomes(spot, place, maps);
    trn_edit_texel mapped = trn_map_paint(maps);
    float closure = unpackUnorm4x8(crowns).a * trn_woods_left(maps, edits);
    blend.cover = trn_cover_under_canopy(blend.cover, closure);
    float wild_soil =
        blend.cover.soil * (1.0 - trn_edit_painted(mapped)) * (1.0 - trn_edit_painted(edits));
    blend.cover = trn_paint_cover(trn_paint_cover(blend.cover, mapped), edits);

    trn_ground ground;
    ground.normal = normal;
    ground.dryness = blend.cover.dryness;
    ground.blade_scale = trn_edit_grass_height(edits) * trn_grass_height_under_canopy(closure);
    trn_mixture mixture = trn_mix_built_in(blend, spot, wild_soil, closure);
    trn_mix_own(mixture, mapped, edits);
    trn_shade_mixture(mixture, spot);
    if (TRN_USES(TRN_USES_OBJECTS))
        trn_mix_crowns(mixture, trn_canopy_shown(closure, spot.texel_size),
                       unpackUnorm4x8(crowns).rgb);
    trn_finish_ground(ground, mixture, unpackUnorm4x8(maps.color));
    flags = biome + (trn_edit_hole(edits) ? TRN_HOLE_FLAG : 0);
    return ground;
}
