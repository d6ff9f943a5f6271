/* What covers the ground at a point, by the rules that the picture is drawn with. Each corner of
 * the triangle underfoot takes the steps of shaders/field/survey.glsl, and the three are blended.
 */
#include <terrain/query.h>

#include "base/dialect.h"
#include "kernels/paint.h"
#include "world/erosion/erosion.h"
#include "world/objects/sites.h"
#include "world/query/triangle.h"
#include "world/recipe/biomes.h"
#include "world/water/water.h"
#include "world/world.h"

/* One vertex of the triangle underfoot. */
typedef struct corner {
    trn_patches patches;
    trn_water water;
    trn_edit_texel mapped, edited;
    float ridge, woods_left;
    float weight;
} corner;

static void find_corners(const terrain_world *world, trn_grid_point point, corner corners[3])
{
    trn_block block = {0};
    trn_block_add_triangle(&block, point);
    trn_edit_texel edits[3];
    trn_world_edit_texels(world, &block, edits);
    trn_map_texel maps[3];
    trn_maps_sample(world->state->maps, trn_spacing(world), &block, maps);
    trn_water waters[TRN_BLOCK_SIZE];
    trn_world_waters(world, &block, waters);
    float ridges[TRN_BLOCK_SIZE];
    trn_world_ridges(world, &block, ridges);

    const float most = (float)fmax(point.u, point.v), least = (float)fmin(point.u, point.v);
    const float weights[3] = {1.0f - most, most - least, least};
    for (int i = 0; i < 3; i++) {
        trn_patches patches = {0};
        for (int octave = 0; octave < TRN_PATCH_OCTAVES; octave++)
            patches = trn_add_patch_octave(patches, world->state->cover.patch_octaves[octave],
                                           block.x[i], block.z[i], 0);
        corners[i] = (corner){trn_local_patches(patches, ridges[i], waters[i].moisture),
                              waters[i],
                              trn_map_paint(maps[i]),
                              edits[i],
                              ridges[i],
                              trn_woods_left(maps[i], edits[i]),
                              weights[i]};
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

/* The share of the sky that crowns would hide, were no tree felled or kept from growing. */
static float find_closure(const terrain_world *world, trn_grid_point point, const corner *at,
                          const terrain_underfoot *found)
{
    const float height = (float)found->height, steepness = 1.0f - found->normal[1];
    const trn_cover cover = trn_cover_at(world->state->cover.climates[found->biome],
                                         at->water.level, height, steepness, at->patches);
    return trn_world_canopy(world, point, found->biome,
                            (trn_object_site){.height = height,
                                              .steepness = steepness,
                                              .dryness = cover.dryness,
                                              .soil = cover.grass + cover.soil,
                                              .above_water = height - at->water.level});
}

/* Adds one biome's cover at one corner. `closure` is the share of the sky that crowns hide. */
static void add_cover(const trn_cover_rules *rules, trn_climate climate, const corner *at,
                      float closure, float weight, terrain_underfoot *found)
{
    const float height = (float)found->height, steepness = 1.0f - found->normal[1];
    trn_cover cover = trn_cover_at(climate, at->water.level, height, steepness, at->patches);
    cover = trn_cover_by_fresh_water(cover, climate, at->water.moisture);
    cover = trn_cover_in_gully(cover, climate, steepness, at->ridge);
    cover = trn_cover_under_canopy(cover, closure);
    cover = trn_paint_cover(trn_paint_cover(cover, at->mapped), at->edited);

    const float built_in[] = {cover.grass, cover.rock, cover.sand, cover.snow, cover.soil};
    for (int material = 0; material < TERRAIN_MAX_MATERIALS; material++)
        found->shares[material] +=
            weight * (material < TERRAIN_MATERIAL_OWN
                          ? built_in[material]
                          : trn_own_material_share(at->mapped, at->edited, material));
    if (!found->hole)
        found->grass_height +=
            weight * cover.grass * trn_edit_grass_height(at->edited) *
            trn_grass_height_under_canopy(closure) *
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
    const terrain_biome_sample biomes = trn_maps_biomes(
        world->state->maps, trn_spacing(world), point, trn_biomes_at(&world->state->recipe, point));
    corner corners[3];
    find_corners(world, point, corners);

    terrain_underfoot found = {
        .height = triangle.height,
        .biome = biomes.id,
        .water_depth =
            trn_max((float)(trn_world_water(world, point).level - triangle.height), 0.0f),
        .hole = trn_edit_hole(corners[0].edited),
    };
    trn_triangle_normal(triangle, trn_spacing(world), found.normal);
    const float closure = find_closure(world, point, &corners[0], &found);
    for (int biome = 0; biome < TERRAIN_MAX_BIOMES; biome++)
        for (int i = 0; biomes.weights[biome] > 0.0f && i < 3; i++)
            add_cover(rules, rules->climates[biome], &corners[i], closure * corners[i].woods_left,
                      biomes.weights[biome] * corners[i].weight, &found);
    for (int material = 0; material < TERRAIN_MAX_MATERIALS; material++)
        if (found.shares[material] > found.shares[found.material])
            found.material = (terrain_material)material;
    *underfoot = found;
    return true;
}
