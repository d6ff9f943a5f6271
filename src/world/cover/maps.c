/* Placing and checking artists' maps. map_sampling.c reads them. */
#include "world/cover/maps.h"

#include "base/error.h"
#include "world/digest.h"
#include "world/objects/rules.h"

#include <stdlib.h>

static terrain_result find_region(const terrain_map *map, const terrain_region *heightmap,
                                  terrain_region *region, terrain_error *error)
{
    if ((map->width > 0.0) != (map->depth > 0.0))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "give both width and depth, or neither");
    if (map->width > 0.0)
        *region = (terrain_region){map->origin_x - 0.5 * map->width,
                                   map->origin_z - 0.5 * map->depth, map->width, map->depth};
    else if (heightmap)
        *region = *heightmap;
    else
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "give its width and depth, since there is no heightmap layer to lay it on");
    return TERRAIN_OK;
}

static terrain_result check_materials(const terrain_map *map, uint32_t own_count,
                                      terrain_error *error)
{
    for (size_t i = 0; i < TRN_COUNT(map->materials); i++) {
        const uint32_t material = map->materials[i];
        if (material != TERRAIN_MATERIAL_NONE && material >= TERRAIN_MATERIAL_OWN + own_count)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "it names material%u, but material_count is %u",
                            (unsigned)(material - TERRAIN_MATERIAL_OWN + 1), (unsigned)own_count);
    }
    return TERRAIN_OK;
}

static terrain_result parse_biome_colors(const char *text, uint32_t biome_count,
                                         trn_placed_map *placed, terrain_error *error)
{
    static const char separators[] = " ,#";
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        if (strspn(text, "0123456789abcdefABCDEF") != 6)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "biome_colors: \"%.12s\" is not six hex digits, as in 2e8b57", text);
        if ((uint32_t)placed->color_count == biome_count)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "biome_colors: there are more colours than the %u biomes",
                            (unsigned)biome_count);
        const unsigned long color = strtoul(text, NULL, 16);
        for (int channel = 0; channel < 3; channel++)
            placed->biome_colors[placed->color_count][channel] =
                (uint8_t)(color >> (16 - 8 * channel));
        placed->color_count++;
        text += 6;
    }
    return TERRAIN_OK;
}

/* A picture in colours would otherwise be misread as indices. */
static terrain_result check_biome_indices(const trn_map_image *image, uint32_t biome_count,
                                          terrain_error *error)
{
    for (int i = 0; i < image->columns * image->rows; i++)
        if (image->pixels[i][0] >= biome_count && image->pixels[i][3] > 0)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "pixel %d, %d has a red of %d, but the last biome's index is %u; for a "
                            "map in colours, set biome_colors",
                            i % image->columns, i / image->columns, image->pixels[i][0],
                            (unsigned)biome_count - 1);
    return TERRAIN_OK;
}

static float canopy_share(const terrain_world_config *config, uint32_t kinds)
{
    if (kinds == TERRAIN_ALL_OBJECT_KINDS)
        return 1.0f;
    trn_object_rules rules;
    trn_object_rules_compile(config, &rules);
    float own = 0.0f, total = 1e-6f;
    for (int kind = 0; kind < rules.woods.kind_count; kind++) {
        own += kinds >> kind & 1 ? rules.woods.habitats[kind].crown_cover : 0.0f;
        total += rules.woods.habitats[kind].crown_cover;
    }
    return own / total;
}

static terrain_result place(const terrain_world_config *config, const terrain_map *map,
                            const terrain_region *heightmap, trn_placed_map *placed,
                            terrain_error *error)
{
    placed->kind = map->kind;
    placed->strength = map->strength;
    placed->object_kinds = map->object_kinds;
    placed->canopy_share = canopy_share(config, map->object_kinds);
    memcpy(placed->materials, map->materials, sizeof placed->materials);
    TRN_TRY(find_region(map, heightmap, &placed->region, error));
    if (map->kind == TERRAIN_MAP_SPLAT)
        return check_materials(map, config->material_count, error);
    if (map->kind != TERRAIN_MAP_BIOMES)
        return TERRAIN_OK;
    TRN_TRY(parse_biome_colors(map->biome_colors, config->biome_count, placed, error));
    return placed->color_count ? TERRAIN_OK
                               : check_biome_indices(placed->image, config->biome_count, error);
}

static uint64_t digest_map(uint64_t digest, const trn_placed_map *map)
{
    const double numbers[] = {map->kind,         map->region.x,     map->region.z,
                              map->region.width, map->region.depth, map->strength,
                              map->object_kinds, map->materials[0], map->materials[1],
                              map->materials[2], map->materials[3]};
    for (size_t i = 0; i < TRN_COUNT(numbers); i++)
        digest = trn_digest_number(digest, numbers[i]);
    for (int i = 0; i < 3 * map->color_count; i++)
        digest = trn_digest(digest, map->biome_colors[i / 3][i % 3]);
    return trn_digest(digest, map->image->hash);
}

static void dispose(void *object)
{
    trn_maps *maps = object;
    for (uint32_t i = 0; i < maps->count; i++)
        trn_shared_release(maps->list[i].image);
}

terrain_result trn_maps_create(const terrain_allocator *allocator,
                               const terrain_world_config *config, trn_map_image *const *images,
                               const terrain_region *heightmap, trn_maps **maps,
                               terrain_error *error)
{
    *maps = NULL;
    if (config->map_count == 0)
        return TERRAIN_OK;
    trn_maps *made = trn_shared_create(allocator, sizeof *made, dispose, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    for (uint32_t i = 0; i < config->map_count; i++) {
        trn_placed_map *placed = &made->list[made->count++];
        placed->image = trn_shared_retain(images[i]);
        const terrain_result result = place(config, &config->maps[i], heightmap, placed, error);
        if (result != TERRAIN_OK) {
            trn_error_prefix(error, "map%u: ", (unsigned)i + 1);
            trn_shared_release(made);
            return result;
        }
        made->hash = digest_map(made->hash, placed);
    }
    *maps = made;
    return TERRAIN_OK;
}
