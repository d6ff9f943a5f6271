/* What covers the ground at a point, by the rules that the picture is drawn with. */
#include <terrain/query.h>

#include "world/query/triangle.h"
#include "world/recipe/biomes.h"
#include "world/water/water.h"
#include "world/world.h"

/* One vertex of the triangle underfoot. */
typedef struct corner {
    trn_patches patches;
    trn_edit_texel texel;
    float weight;
} corner;

static void find_corners(const terrain_world *world, trn_grid_point point, corner corners[3])
{
    trn_block block = {0};
    trn_block_add_triangle(&block, point);
    trn_edit_texel texels[3];
    trn_world_edit_texels(world, &block, texels);
    const float most = (float)fmax(point.u, point.v), least = (float)fmin(point.u, point.v);
    const float weights[3] = {1.0f - most, most - least, least};
    for (int i = 0; i < 3; i++) {
        corners[i] = (corner){.texel = texels[i], .weight = weights[i]};
        for (int octave = 0; octave < TRN_PATCH_OCTAVES; octave++)
            corners[i].patches =
                trn_add_patch_octave(corners[i].patches, world->state->cover.patch_octaves[octave],
                                     block.x[i], block.z[i], 0);
    }
}

/* The mean height of the blades where the ground is all grown over. */
static float blade_height(const trn_cover_rules *rules, uint kinds, float height, float steepness,
                          float dryness)
{
    float claims = 0.0f, total = 0.0f;
    for (int kind = 0; kind < rules->kind_count; kind++) {
        if (!(kinds >> kind & 1u))
            continue;
        const float claim = trn_grass_claim(rules->habitats[kind], height, steepness, dryness);
        claims += claim;
        total += claim * rules->habitats[kind].height;
    }
    return total / trn_max(claims, 1.0f);
}

static void add_cover(const trn_cover_rules *rules, trn_climate climate, corner at, float weight,
                      terrain_underfoot *found)
{
    const float height = (float)found->height, steepness = 1.0f - found->normal[1];
    const trn_cover cover = trn_edit_cover(
        at.texel, trn_cover_at(climate, rules->sea_level, height, steepness, at.patches));
    found->shares[TERRAIN_MATERIAL_GRASS] += weight * cover.grass;
    found->shares[TERRAIN_MATERIAL_ROCK] += weight * cover.rock;
    found->shares[TERRAIN_MATERIAL_SAND] += weight * cover.sand;
    found->shares[TERRAIN_MATERIAL_SNOW] += weight * cover.snow;
    found->shares[TERRAIN_MATERIAL_SOIL] +=
        weight * trn_max(1.0f - cover.grass - cover.rock - cover.sand - cover.snow, 0.0f);
    if (!found->hole)
        found->grass_height +=
            weight * cover.grass * trn_edit_grass_height(at.texel) *
            blade_height(rules, climate.grass_kinds, height, steepness, cover.dryness);
}

bool terrain_world_underfoot(const terrain_world *world, double x, double z,
                             terrain_underfoot *underfoot)
{
    trn_grid_point point;
    trn_triangle triangle;
    if (!underfoot || !trn_world_triangle(world, x, z, &point, &triangle))
        return false;
    const trn_cover_rules *rules = &world->state->cover;
    const terrain_biome_sample biomes = trn_biomes_at(&world->state->recipe, point);
    corner corners[3];
    find_corners(world, point, corners);

    terrain_underfoot found = {
        .height = triangle.height,
        .biome = biomes.id,
        .water_depth =
            trn_max((float)(trn_world_water(world, point).level - triangle.height), 0.0f),
        .hole = trn_edit_hole(corners[0].texel),
    };
    trn_triangle_normal(triangle, trn_spacing(world), found.normal);
    for (int biome = 0; biome < TERRAIN_MAX_BIOMES; biome++)
        for (int i = 0; biomes.weights[biome] > 0.0f && i < 3; i++)
            add_cover(rules, rules->climates[biome], corners[i],
                      biomes.weights[biome] * corners[i].weight, &found);
    for (int material = 0; material < TERRAIN_MATERIAL_COUNT; material++)
        if (found.shares[material] > found.shares[found.material])
            found.material = (terrain_material)material;
    *underfoot = found;
    return true;
}
