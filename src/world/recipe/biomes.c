#include "world/recipe/biomes.h"

static uint32_t biome_of(const trn_recipe *recipe, trn_cell_point point)
{
    uint32_t biome = 0;
    while (trn_biome_pick(point) >= recipe->biomes[biome].share_end)
        biome++;
    return biome;
}

/* The distance to the nearest bisector between the site's own point and another, in cells. */
static float border_distance(const trn_cell_point *points, const trn_cell_point *own)
{
    float least = TRN_VALUE_LIMIT;
    for (const trn_cell_point *other = points; other < points + TRN_BIOME_NEIGHBORS; other++) {
        if (other == own)
            continue;
        const float u = other->u - own->u, v = other->v - own->v;
        least = trn_min(least, 0.5f * (other->distance_squared - own->distance_squared) /
                                   sqrtf(u * u + v * v));
    }
    return least;
}

/* The world position of a cell's point: the same bits from wherever in the cell it is asked. */
static void find_center(const trn_recipe *recipe, trn_site site, trn_cell_point own,
                        double center[2])
{
    const trn_octave cells = recipe->octaves[TRN_BIOME_OCTAVE];
    const trn_site corner = {site.cell_u + (uint)(int)trn_floor(site.u + own.u),
                             site.cell_v + (uint)(int)trn_floor(site.v + own.v), 0.0f, 0.0f};
    const trn_cell_point point = trn_voronoi_point(corner, cells.seed, 0, 0, TRN_BIOME_JITTER);
    const double cell_size = recipe->spacing / (cells.u_per_x * (double)TRN_LATTICE_UNIT);
    center[0] = ((double)(int)corner.cell_u + point.u - cells.shift) * cell_size;
    center[1] = ((double)(int)corner.cell_v + point.v + cells.shift) * cell_size;
}

terrain_biome_sample trn_biomes_at(const trn_recipe *recipe, trn_grid_point point)
{
    const float u = (float)point.u, v = (float)point.v;
    float push_x = 0.0f, push_z = 0.0f;
    for (int i = 0; i < TRN_BIOME_WARP_OCTAVES; i++) {
        const trn_octave octave = recipe->octaves[i];
        const trn_site site = trn_locate(octave, point.x, point.z, u, v);
        push_x += octave.amplitude * trn_simplex(site, octave.seed).value;
        push_z += octave.amplitude * trn_simplex(site, octave.seed + TRN_WARP_Z_SEED).value;
    }
    const trn_octave cells = recipe->octaves[TRN_BIOME_OCTAVE];
    const trn_site site = trn_locate(cells, point.x, point.z, u + push_x, v + push_z);

    trn_cell_point points[TRN_BIOME_NEIGHBORS];
    const trn_cell_point *own = points;
    for (int i = 0; i < TRN_BIOME_NEIGHBORS; i++) {
        points[i] = trn_biome_neighbor(site, cells.seed, i);
        if (points[i].distance_squared < own->distance_squared)
            own = &points[i];
    }

    terrain_biome_sample sample = {.id = biome_of(recipe, *own)};
    float total = 0.0f;
    for (int i = 0; i < TRN_BIOME_NEIGHBORS; i++) {
        const float weight =
            trn_biome_weight(points[i], own->distance_squared, recipe->biome_blend);
        sample.weights[biome_of(recipe, points[i])] += weight;
        total += weight;
    }
    for (int i = 0; i < recipe->biome_count; i++)
        sample.weights[i] /= total;
    find_center(recipe, site, *own, sample.center);
    sample.border_distance =
        (double)border_distance(points, own) * cells.wavelength * recipe->spacing;
    return sample;
}
