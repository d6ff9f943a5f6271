/* Reading artists' maps at the grid's vertices. Splat maps add up, since tools export four
 * materials to a picture; colour and biome maps lie over those before them; densities multiply. */
#include "world/cover/maps.h"

#include <limits.h>
#include <string.h>

/* All the maps so far, at one vertex. */
typedef struct reading {
    float materials[TERRAIN_MAX_MATERIALS];
    float biomes[TERRAIN_MAX_BIOMES];
    float color[4]; /* premultiplied */
    float grass, woods;
} reading;

/* False outside the map. */
static bool find_taps(const trn_placed_map *map, double x, double z, double footprint,
                      trn_map_taps *taps)
{
    const double u = (x - map->region.x) / map->region.width,
                 v = (z - map->region.z) / map->region.depth;
    if (!(u >= 0.0 && u <= 1.0 && v >= 0.0 && v <= 1.0))
        return false;
    /* The mean of two biomes' pixels would name a third. */
    const double pixels =
        map->kind == TERRAIN_MAP_BIOMES ? 0.0 : footprint * map->image->columns / map->region.width;
    *taps = trn_map_image_taps(map->image, u, v, pixels);
    return true;
}

static float density_of(const trn_placed_map *map, const trn_map_taps *taps)
{
    const float presence = map->strength * trn_map_taps_mean(taps, 3);
    return trn_mix(1.0f, trn_map_taps_mean(taps, 0), presence);
}

static void add_splat(const trn_placed_map *map, const trn_map_taps *taps, reading *sum)
{
    for (int channel = 0; channel < 4; channel++)
        if (map->materials[channel] != TERRAIN_MATERIAL_NONE)
            sum->materials[map->materials[channel]] +=
                map->strength * trn_map_taps_mean(taps, channel);
}

static void add_color(const trn_placed_map *map, const trn_map_taps *taps, reading *sum)
{
    const float presence = map->strength * trn_map_taps_mean(taps, 3);
    for (int channel = 0; channel < 4; channel++)
        sum->color[channel] = trn_mix(
            sum->color[channel], channel < 3 ? trn_map_taps_mean(taps, channel) : 1.0f, presence);
}

/* The nearest colour wins, so soft edges and lossy files read as their author meant. */
static int biome_of(const trn_placed_map *map, const uint8_t *pixel)
{
    int biome = pixel[0], least = INT_MAX;
    for (int i = 0; i < map->color_count; i++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            const int difference = pixel[channel] - map->biome_colors[i][channel];
            distance += difference * difference;
        }
        if (distance < least) {
            least = distance;
            biome = i;
        }
    }
    return biome;
}

static void add_biomes(const trn_placed_map *map, const trn_map_taps *taps, reading *sum)
{
    const float presence = map->strength * trn_map_taps_mean(taps, 3);
    for (int biome = 0; biome < TERRAIN_MAX_BIOMES; biome++)
        sum->biomes[biome] *= 1.0f - presence;
    for (int i = 0; i < 4; i++)
        if (taps->pixels[i][3] > 0)
            sum->biomes[biome_of(map, taps->pixels[i])] +=
                map->strength * taps->weights[i] * (float)taps->pixels[i][3] / 255.0f;
}

static uint to_byte(float share)
{
    return (uint)(255.0f * trn_saturate(share) + 0.5f);
}

/* Finds the `kept` largest of `shares`, which it uses up. Their bytes add up to all the shares
 * together, or to 255 at most, so a full splat map leaves nothing of the cover below. */
static void keep_strongest(float *shares, int count, int kept, uint *indices, uint *bytes)
{
    float total = 0.0f, kept_total = 0.0f, running[TRN_PAINT_COATS];
    for (int i = 0; i < count; i++)
        total += shares[i];
    for (int rank = 0; rank < kept; rank++) {
        int strongest = 0;
        for (int i = 1; i < count; i++)
            strongest = shares[i] > shares[strongest] ? i : strongest;
        indices[rank] = (uint)strongest;
        running[rank] = kept_total += shares[strongest];
        shares[strongest] = 0.0f;
    }
    uint dealt = 0;
    for (int rank = 0; rank < kept; rank++) {
        bytes[rank] =
            total > 0.0f ? to_byte(running[rank] / kept_total * trn_min(total, 1.0f)) - dealt : 0;
        dealt += bytes[rank];
    }
}

static trn_map_texel pack(reading *sum)
{
    trn_map_texel texel = {.color = to_byte(sum->color[3]) << 24,
                           .paint = to_byte(1.0f - sum->woods) << 24,
                           .marks = to_byte(1.0f - sum->grass) << TRN_MARK_CLEARED};
    for (int channel = 0; channel < 3 && sum->color[3] > 0.0f; channel++)
        texel.color |= to_byte(sum->color[channel] / sum->color[3]) << 8 * channel;

    uint indices[TRN_PAINT_COATS], bytes[TRN_PAINT_COATS];
    keep_strongest(sum->materials, TERRAIN_MAX_MATERIALS, TRN_PAINT_COATS, indices, bytes);
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++) {
        texel.paint |= bytes[coat] << 8 * coat;
        texel.marks |= indices[coat] << (TRN_MARK_MATERIALS + TRN_MARK_MATERIAL_BITS * coat);
    }
    keep_strongest(sum->biomes, TERRAIN_MAX_BIOMES, TRN_MAPPED_BIOMES, indices, bytes);
    for (int i = 0; i < TRN_MAPPED_BIOMES; i++)
        texel.biomes |= (indices[i] << 8 | bytes[i]) << 16 * i;
    return texel;
}

static trn_map_texel read_maps(const trn_maps *maps, double x, double z, double footprint)
{
    reading sum = {.grass = 1.0f, .woods = 1.0f};
    for (const trn_placed_map *map = maps->list; map < maps->list + maps->count; map++) {
        trn_map_taps taps;
        if (!find_taps(map, x, z, footprint, &taps))
            continue;
        if (map->kind == TERRAIN_MAP_SPLAT)
            add_splat(map, &taps, &sum);
        else if (map->kind == TERRAIN_MAP_COLOR)
            add_color(map, &taps, &sum);
        else if (map->kind == TERRAIN_MAP_BIOMES)
            add_biomes(map, &taps, &sum);
        else if (map->kind == TERRAIN_MAP_GRASS)
            sum.grass *= density_of(map, &taps);
        else
            sum.woods *= trn_mix(1.0f, density_of(map, &taps), map->canopy_share);
    }
    return pack(&sum);
}

void trn_maps_sample(const trn_maps *maps, double spacing, const trn_block *block,
                     trn_map_texel *texels)
{
    memset(texels, 0, (size_t)block->count * sizeof *texels);
    for (int i = 0; maps && i < block->count; i++)
        texels[i] = read_maps(maps, block->x[i] * spacing, block->z[i] * spacing,
                              ldexp(spacing, block->level));
}

terrain_biome_sample trn_maps_biomes(const trn_maps *maps, double spacing, trn_grid_point point,
                                     terrain_biome_sample dealt)
{
    if (!maps)
        return dealt;
    const trn_map_texel texel =
        read_maps(maps, (point.x + point.u) * spacing, (point.z + point.v) * spacing, 0.0);
    for (int biome = 0; biome < TERRAIN_MAX_BIOMES; biome++)
        dealt.weights[biome] *= trn_map_unmapped_share(texel);
    for (int i = 0; i < TRN_MAPPED_BIOMES; i++)
        dealt.weights[trn_map_biome(texel, i)] += trn_map_biome_share(texel, i);
    if (trn_map_names_biome(texel))
        dealt.id = (uint32_t)trn_map_biome(texel, 0);
    return dealt;
}

bool trn_maps_touch(const trn_maps *maps, double spacing, trn_rect rect)
{
    for (uint32_t i = 0; maps && i < maps->count; i++)
        if (trn_rects_overlap(rect, trn_grid_cover(spacing, maps->list[i].region)))
            return true;
    return false;
}

float trn_maps_object_density(const trn_maps *maps, uint32_t kind, double x, double z,
                              double footprint)
{
    float density = 1.0f;
    for (uint32_t i = 0; maps && i < maps->count; i++) {
        const trn_placed_map *map = &maps->list[i];
        trn_map_taps taps;
        if (map->kind == TERRAIN_MAP_OBJECTS && (map->object_kinds >> kind & 1) &&
            find_taps(map, x, z, footprint, &taps))
            density *= density_of(map, &taps);
    }
    return density;
}
