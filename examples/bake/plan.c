#include "plan.h"

#include "support/failure.h"

#include <math.h>

#define DEFAULT_WIDTH 8192.0
#define DEFAULT_SAMPLES 1025

int find_heightmap(const terrain_world *world, terrain_heightmap_info *info)
{
    for (int i = 0; i < TERRAIN_MAX_HEIGHT_LAYERS; i++)
        if (terrain_world_heightmap(world, (uint32_t)i, info))
            return i;
    return -1;
}

/* Sets the region that covers every heightmap, and the size that has the first one's spacing. */
static bool cover_heightmaps(grid *heights, double size[2])
{
    terrain_heightmap_info first, map;
    if (find_heightmap(heights->world, &first) < 0)
        return false;
    double right = 0.0, bottom = 0.0, left = 0.0, top = 0.0; /* from the first one's corner */
    for (uint32_t i = TERRAIN_MAX_HEIGHT_LAYERS; i--;) {
        if (!terrain_world_heightmap(heights->world, i, &map))
            continue;
        left = fmin(left, map.x - first.x);
        top = fmin(top, map.z - first.z);
        right = fmax(right, map.x - first.x + (map.columns - 1) * map.spacing_x);
        bottom = fmax(bottom, map.z - first.z + (map.rows - 1) * map.spacing_z);
        heights->on_earth = map.epsg ? map : heights->on_earth;
    }
    heights->region = (terrain_region){first.x + left, first.z + top, right - left, bottom - top};
    size[0] = round(heights->region.width / first.spacing_x) + 1.0;
    size[1] = round(heights->region.depth / first.spacing_z) + 1.0;
    return true;
}

terrain_result plan_grid(const double *region, const double *size, bool of_plates, grid *heights,
                         terrain_error *error)
{
    terrain_plate_map plates;
    const bool has_plates = terrain_world_plate_map(heights->world, &plates, error) == TERRAIN_OK;
    if (of_plates && !has_plates)
        return error->code;
    const double width = has_plates ? plates.size : DEFAULT_WIDTH;
    terrain_region *area = &heights->region;
    *area = (terrain_region){-0.5 * width, -0.5 * width, width, width};
    double own_size[2];
    const bool has_map = !of_plates && cover_heightmaps(heights, own_size);
    if (region)
        *area = (terrain_region){region[0], region[1], region[2], region[3]};

    const double reach =
        (double)TERRAIN_WORLD_HALF_CELLS * terrain_world_get_config(heights->world)->spacing;
    if (fmin(area->x, area->z) < -reach ||
        fmax(area->x + area->width, area->z + area->depth) >= reach)
        return FAILURE(error, TERRAIN_ERROR_LIMIT,
                       "the region leaves the world, which ends %.0f m from the origin", reach);
    if (region || !has_map) {
        const double longest = fmax(area->width, area->depth);
        own_size[0] = ceil(area->width / longest * (DEFAULT_SAMPLES - 1)) + 1.0;
        own_size[1] = ceil(area->depth / longest * (DEFAULT_SAMPLES - 1)) + 1.0;
    }
    size = size ? size : own_size;
    if (fmax(size[0], size[1]) > MAX_SAMPLES)
        return FAILURE(error, TERRAIN_ERROR_LIMIT,
                       "the heightmaps span %.0f x %.0f samples, past the limit of %d; give a "
                       "--size or a --region",
                       size[0], size[1], MAX_SAMPLES);
    heights->columns = (uint32_t)size[0];
    heights->rows = (uint32_t)size[1];
    return TERRAIN_OK;
}

terrain_result align_map(terrain_world *world, terrain_region *source, terrain_error *error)
{
    terrain_world_config config = *terrain_world_get_config(world);
    terrain_heightmap_info map;
    if (config.layer_count > 1 || config.biome_count > 1 || config.erosion.enabled ||
        has_inland_water(&config) || terrain_world_edit_count(world) > 0 ||
        !terrain_world_heightmap(world, 0, &map))
        return TERRAIN_OK;
    terrain_heightmap_layer *layer = &config.layers[0].heightmap;
    *source = (terrain_region){0.0, 0.0, map.columns - 1, map.rows - 1};
    config.spacing = layer->spacing = layer->spacing_z = 1.0f;
    layer->origin_x = 0.5 * source->width;
    layer->origin_z = 0.5 * source->depth;
    return terrain_world_configure(world, &config, error);
}
