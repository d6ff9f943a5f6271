/* Works out the ground at a grid vertex: once a chunk when cached, or for every vertex drawn. */
#include "field/ground.glsl"
#include "field/recipe.glsl"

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

/* The colour of a field from afar: its kinds, in proportion, over bare soil. */
vec3 trn_field_color(int biome, float height, float steepness, float dryness, vec3 soil)
{
    vec4 sum = vec4(0.0);
    for (int kind = 0; kind < trn_look.rules.kind_count; kind++) {
        trn_grass_look look = trn_look.grass[kind];
        vec3 color = mix(look.root_color.rgb, look.tip_color.rgb, 0.36);
        color = mix(color, look.head_color.rgb, min(look.head_color.w * 0.06, 0.2));
        sum += vec4(color, 1.0) * trn_claim(kind, biome, height, steepness, dryness);
    }
    vec3 field = sum.rgb / max(sum.a, 1e-6) * trn_grass_tint(biome, dryness);
    vec4 own = trn_look.material_colors[TRN_GRASS];
    return mix(mix(soil, 0.72 * field, sqrt(min(sum.a, 1.0))), own.rgb, own.w);
}

void trn_add_biome(inout trn_ground ground, int biome, float weight, float height,
                   trn_patches patches, trn_edit_texel edits)
{
    float steepness = 1.0 - ground.normal.y;
    trn_cover cover =
        trn_edit_cover(edits, trn_cover_at(trn_look.rules.climates[biome], trn_look.rules.sea_level,
                                           height, steepness, patches));
    vec3 tint = trn_look.ground_tints[biome].rgb * (1.0 + 0.16 * patches.dryness);
    vec3 soil = trn_look.material_colors[TRN_SOIL].rgb * tint;
    float bare = max(1.0 - cover.grass - cover.rock - cover.sand - cover.snow, 0.0);
    vec3 color = cover.grass * trn_field_color(biome, height, steepness, cover.dryness, soil) +
                 cover.rock * trn_look.material_colors[TRN_ROCK].rgb * tint +
                 cover.sand * trn_look.material_colors[TRN_SAND].rgb * tint +
                 cover.snow * trn_look.material_colors[TRN_SNOW].rgb + bare * soil;
    ground.color += weight * color;
    ground.grass += weight * cover.grass;
    ground.rock_sand_snow += weight * vec3(cover.rock, cover.sand, cover.snow);
    ground.dryness += weight * cover.dryness;
}

/* `hollowness` is the mean slope up to the vertex's neighbours: creases are shaded darker. */
trn_ground trn_survey(ivec2 vertex, int level, float height, vec3 normal, float hollowness,
                      out int biome)
{
    trn_patches patches = trn_patches(0.0, 0.0);
    for (int i = 0; i < TRN_PATCH_OCTAVES; i++)
        patches = trn_add_patch_octave(patches, trn_look.rules.patch_octaves[i], vertex.x, vertex.y,
                                       level);
    trn_edit_texel edits = trn_edits_at(vertex, level);
    trn_ground ground =
        trn_ground(normal, 0.0, vec3(0.0), 0.0, vec3(0.0), trn_edit_grass_height(edits));

    float total = 1.0;
    biome = 0;
    if (TRN_USES(TRN_USES_BIOMES)) {
        trn_biome_site place = trn_find_biome(vertex);
        biome = place.biome;
        total = 0.0;
        for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++) {
            int neighbor;
            float weight = trn_neighbor_weight(place, index, neighbor);
            if (weight > 0.0)
                trn_add_biome(ground, neighbor, weight, height, patches, edits);
            total += weight;
        }
    } else {
        trn_add_biome(ground, 0, 1.0, height, patches, edits);
    }
    float crease =
        clamp(2.0 * hollowness * normal.y, -0.15, 0.3) * (1.0 - ground.rock_sand_snow.z / total);
    ground.color *= (1.0 - crease) / total;
    ground.grass /= total;
    ground.rock_sand_snow /= total;
    ground.dryness /= total;
    return ground;
}
