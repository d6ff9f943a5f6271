#include "world/colliders/collider.h"

#include "base/error.h"
#include "world/query/triangle.h"
#include "world/raster.h"
#include "world/world.h"

enum {
    MAX_STRIDE = 4
};

terrain_collider_config terrain_collider_defaults(void)
{
    return (terrain_collider_config){.cells = 64, .stride = 1};
}

terrain_result trn_collider_check_config(const terrain_collider_config *config,
                                         terrain_error *error)
{
    if (config->cells == 0 || config->cells % 8 != 0 || config->cells > TERRAIN_MAX_CHUNK_CELLS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "collider: cells is %u, not a multiple of 8 from 8 to %d",
                        (unsigned)config->cells, TERRAIN_MAX_CHUNK_CELLS);
    if (config->stride != 1 && config->stride != 2 && config->stride != MAX_STRIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "collider: stride is %u, not 1, 2 or 4",
                        (unsigned)config->stride);
    return TERRAIN_OK;
}

terrain_result trn_collider_check(const terrain_collider_config *config, terrain_chunk chunk,
                                  terrain_error *error)
{
    TRN_TRY(trn_collider_check_config(config, error));
    const int32_t last = TERRAIN_WORLD_HALF_CELLS / (int32_t)config->cells;
    if (chunk.x < -last - 1 || chunk.x > last || chunk.z < -last - 1 || chunk.z > last)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "collider: chunk (%d, %d) is outside the world",
                        (int)chunk.x, (int)chunk.z);
    return TERRAIN_OK;
}

trn_rect trn_chunk_rect(const terrain_collider_config *config, terrain_chunk chunk)
{
    const int32_t cells = (int32_t)config->cells;
    return (trn_rect){chunk.x * cells, chunk.z * cells, (chunk.x + 1) * cells,
                      (chunk.z + 1) * cells};
}

bool terrain_world_chunk(const terrain_world *world, const terrain_collider_config *config,
                         double x, double z, terrain_chunk *chunk)
{
    trn_grid_point point;
    if (!world || !config || !chunk || trn_collider_check_config(config, NULL) != TERRAIN_OK ||
        !trn_grid_locate(trn_spacing(world), x, z, &point))
        return false;
    *chunk = (terrain_chunk){(int32_t)floor((double)point.x / config->cells),
                             (int32_t)floor((double)point.z / config->cells)};
    return true;
}

/* Thins `stride` + 1 rows of the surface to the two rows of a patch, and returns the worst error
 * between them. Coarse edges run along fine ones, so that error lies at a vertex. */
static float thin_band(const float *band, size_t cells, size_t stride, float *rows)
{
    const size_t size = cells / stride + 1;
    for (size_t column = 0; column < size; column++) {
        rows[column] = band[column * stride];
        rows[size + column] = band[stride * (cells + 1) + column * stride];
    }
    double worst = 0.0;
    for (size_t z = 0; z <= stride; z++) {
        for (size_t x = 0; x <= cells; x++) {
            const size_t column = x < cells ? x / stride : size - 2;
            const trn_triangle coarse =
                trn_triangle_in_cell((double)(x - column * stride) / (double)stride,
                                     (double)z / (double)stride, &rows[column], size);
            worst = fmax(worst, fabs(coarse.height - band[z * (cells + 1) + x]));
        }
    }
    return worst > (float)worst ? nextafterf((float)worst, INFINITY) : (float)worst;
}

/* Returns the worst error. */
static float fill_heights(const terrain_world *world, trn_rect rect, int stride,
                          const float *surface, float *heights)
{
    const int cells = rect.max_x - rect.min_x, pitch = cells + 1, size = cells / stride + 1;
    if (stride == 1 && surface)
        memmove(heights, surface, (size_t)(size * size) * sizeof *heights);
    else if (stride == 1)
        trn_world_height_grid(world, 0, rect.min_x, rect.min_z, size, size, heights);
    float band[(MAX_STRIDE + 1) * (TERRAIN_MAX_CHUNK_CELLS + 1)], worst = 0.0f;
    for (int z = 0; stride > 1 && z < cells; z += stride) {
        if (!surface) {
            const int kept = z > 0; /* a band's last row is the next one's first */
            memcpy(band, &band[stride * pitch], (size_t)(kept * pitch) * sizeof *band);
            trn_world_height_grid(world, 0, rect.min_x, rect.min_z + z + kept, pitch,
                                  stride + 1 - kept, &band[kept * pitch]);
        }
        worst = trn_max(worst, thin_band(surface ? &surface[z * pitch] : band, (size_t)cells,
                                         (size_t)stride, &heights[z / stride * size]));
    }
    return worst;
}

static bool is_all_cut(const terrain_world *world, int32_t x, int32_t z, int stride)
{
    for (int i = 0; i < stride * stride; i++)
        if (!trn_world_hole(world, x + i % stride, z + i / stride))
            return false;
    return true;
}

/* Returns how many there are. */
static uint32_t fill_holes(const terrain_world *world, trn_rect rect, int stride, uint8_t *holes)
{
    const int side = (rect.max_x - rect.min_x) / stride;
    if (holes)
        memset(holes, 0, (size_t)side * (size_t)side);
    if (!(trn_world_edited(world, rect, 0) & TRN_EDITED_HOLES))
        return 0;
    uint32_t count = 0;
    for (int i = 0; i < side * side; i++) {
        const bool cut = is_all_cut(world, rect.min_x + i % side * stride,
                                    rect.min_z + i / side * stride, stride);
        count += cut;
        if (holes)
            holes[i] = cut;
    }
    return count;
}

void trn_collider_fill(const terrain_world *world, const terrain_collider_config *config,
                       terrain_chunk chunk, const float *surface, float *heights, uint8_t *holes,
                       terrain_collider *collider)
{
    const trn_rect rect = trn_chunk_rect(config, chunk);
    const double spacing = trn_spacing(world);
    *collider = (terrain_collider){
        .chunk = chunk,
        .origin = {rect.min_x * spacing, 0.0, rect.min_z * spacing},
        .size = config->cells / config->stride + 1,
        .spacing = (float)(spacing * config->stride),
        .error = fill_heights(world, rect, (int)config->stride, surface, heights),
        .hole_count = fill_holes(world, rect, (int)config->stride, holes),
        .heights = heights,
        .holes = holes,
    };
    float low = heights[0], high = heights[0];
    for (uint32_t i = 1; i < collider->size * collider->size; i++) {
        low = trn_min(low, heights[i]);
        high = trn_max(high, heights[i]);
    }
    collider->height_min = low;
    collider->height_max = high;
}

terrain_result terrain_world_collider(const terrain_world *world,
                                      const terrain_collider_config *config, terrain_chunk chunk,
                                      float *heights, uint8_t *holes, terrain_collider *collider,
                                      terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(heights, error);
    TRN_REQUIRE(collider, error);
    TRN_TRY(trn_world_check_answers(world, error));
    TRN_TRY(trn_collider_check(config, chunk, error));
    const unsigned failures = trn_raster_failures();
    terrain_collider made;
    trn_collider_fill(world, config, chunk, NULL, heights, holes, &made);
    if (trn_raster_failures() != failures)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE,
                        "a heightmap's tile under chunk %d, %d cannot be read", (int)chunk.x,
                        (int)chunk.z);
    *collider = made;
    return TERRAIN_OK;
}

size_t terrain_collider_mesh(const terrain_collider *collider, float *positions, uint32_t *indices)
{
    if (!collider || !collider->heights)
        return 0;
    const uint32_t size = collider->size;
    size_t count = 0;
    for (uint32_t row = 0; row < size; row++) {
        for (uint32_t column = 0; column < size; column++) {
            const uint32_t vertex = row * size + column;
            if (positions) {
                *positions++ = (float)column * collider->spacing;
                *positions++ = collider->heights[vertex];
                *positions++ = (float)row * collider->spacing;
            }
            if (row + 1 == size || column + 1 == size ||
                (collider->holes && collider->holes[vertex - row]))
                continue;
            const uint32_t across = vertex + size + 1;
            const uint32_t triangles[6] = {vertex, across, vertex + 1, vertex, across - 1, across};
            if (indices)
                memcpy(&indices[count], triangles, sizeof triangles);
            count += 6;
        }
    }
    return count;
}
