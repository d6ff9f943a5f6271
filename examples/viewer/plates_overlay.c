#include "plates_overlay.h"

#include "failure.h"

#include <math.h>

#define TURN 6.283185307179586

typedef struct canvas {
    uint8_t *pixels;
    int side;
} canvas;

typedef struct spot {
    double x, y; /* in pixels */
} spot;

static int wrap(int value, int side)
{
    return (value % side + side) % side;
}

static uint8_t *pixel_at(canvas target, int x, int y)
{
    return target.pixels +
           4 * ((size_t)wrap(y, target.side) * (size_t)target.side + (size_t)wrap(x, target.side));
}

static size_t cell_under(const terrain_plate_map *map, canvas target, int x, int y)
{
    const double cells = (double)map->resolution / target.side;
    const size_t column = (size_t)lround(x * cells) % map->resolution;
    return (size_t)lround(y * cells) % map->resolution * map->resolution + column;
}

static void paint_plates(const terrain_plate_map *map, canvas target)
{
    float colors[TERRAIN_MAX_PLATES][3];
    for (uint32_t i = 0; i < map->plate_count; i++)
        for (int channel = 0; channel < 3; channel++)
            colors[i][channel] = 255 * powf(map->plates[i].color[channel], 1 / 2.2f);

    for (int y = 0; y < target.side; y++) {
        for (int x = 0; x < target.side; x++) {
            const size_t cell = cell_under(map, target, x, y);
            const uint8_t id = map->ids[cell];
            const bool border = map->ids[cell_under(map, target, x + 1, y)] != id ||
                                map->ids[cell_under(map, target, x, y + 1)] != id;
            const float shade = border ? 0.2f : fminf(0.4f + 1.1f * map->elevations[cell], 1);
            uint8_t *pixel = pixel_at(target, x, y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (uint8_t)(colors[id][channel] * shade);
            pixel[3] = 255;
        }
    }
}

/* The middle of each plate's cells, which the warp moves away from its point. The map wraps, so
 * positions are averaged as angles. */
static void find_middles(const terrain_plate_map *map, int side, spot *middles)
{
    enum {
        SAMPLES = 128
    };
    spot columns[TERRAIN_MAX_PLATES] = {{0}}, rows[TERRAIN_MAX_PLATES] = {{0}};
    const uint32_t stride = map->resolution / SAMPLES;
    for (uint32_t row = 0; row < SAMPLES; row++) {
        for (uint32_t column = 0; column < SAMPLES; column++) {
            const uint8_t id = map->ids[(row * map->resolution + column) * stride];
            columns[id].x += cos(TURN * column / SAMPLES);
            columns[id].y += sin(TURN * column / SAMPLES);
            rows[id].x += cos(TURN * row / SAMPLES);
            rows[id].y += sin(TURN * row / SAMPLES);
        }
    }
    for (uint32_t i = 0; i < map->plate_count; i++)
        middles[i] = (spot){atan2(columns[i].y, columns[i].x) / TURN * side,
                            atan2(rows[i].y, rows[i].x) / TURN * side};
}

/* With round ends and soft edges. */
static void draw_line(canvas target, spot from, spot to, double radius, uint8_t grey)
{
    const spot along = {to.x - from.x, to.y - from.y};
    const double squared_length = fmax(along.x * along.x + along.y * along.y, 1e-9);
    const int margin = (int)radius + 2;
    for (int y = (int)fmin(from.y, to.y) - margin; y <= (int)fmax(from.y, to.y) + margin; y++) {
        for (int x = (int)fmin(from.x, to.x) - margin; x <= (int)fmax(from.x, to.x) + margin; x++) {
            const double share = ((x - from.x) * along.x + (y - from.y) * along.y) / squared_length;
            const double t = fmin(fmax(share, 0), 1);
            const double distance = hypot(x - from.x - t * along.x, y - from.y - t * along.y);
            const double cover = fmin(fmax(radius + 0.5 - distance, 0), 1);
            uint8_t *pixel = pixel_at(target, x, y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (uint8_t)(pixel[channel] + (grey - pixel[channel]) * cover);
        }
    }
}

static spot walk(spot from, double degrees, double distance)
{
    return (spot){from.x + distance * sin(degrees * TURN / 360),
                  from.y - distance * cos(degrees * TURN / 360)};
}

/* An arrow of no length is a dot. */
static void draw_arrow(canvas target, spot middle, double degrees, double length, double radius,
                       uint8_t grey)
{
    const spot tip = walk(middle, degrees, length / 2);
    draw_line(target, walk(middle, degrees, -length / 2), tip, radius, grey);
    draw_line(target, tip, walk(tip, degrees + 150, length / 3), radius, grey);
    draw_line(target, tip, walk(tip, degrees - 150, length / 3), radius, grey);
}

static void draw_arrows(const terrain_plate_map *map, canvas target)
{
    spot middles[TERRAIN_MAX_PLATES];
    find_middles(map, target.side, middles);
    double fastest = 1e-9;
    for (uint32_t i = 0; i < map->plate_count; i++)
        fastest = fmax(fastest, map->plates[i].speed);
    const double longest = 0.45 * target.side / sqrt(map->plate_count);
    const double radius = 0.5 + longest / 50;
    for (uint32_t i = 0; i < map->plate_count; i++) {
        const terrain_plate *plate = &map->plates[i];
        const double length = longest * plate->speed / fastest;
        draw_arrow(target, middles[i], plate->direction, length, 1.8 * radius, 0);
        draw_arrow(target, middles[i], plate->direction, length, radius, 255);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the canvas writes through it */
terrain_result plates_overlay_draw(const terrain_world *world, uint32_t side, uint8_t *pixels,
                                   terrain_region *region, terrain_error *error)
{
    if (side == 0 || side > INT16_MAX)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT,
                       "a picture of the plates cannot be %u pixels wide", side);
    terrain_plate_map map;
    TRY(terrain_world_plate_map(world, &map, error));
    const canvas target = {pixels, (int)side};
    paint_plates(&map, target);
    draw_arrows(&map, target);
    const double half_pixel = map.size / side / 2; /* the first pixel's middle is the origin */
    *region = (terrain_region){-half_pixel, -half_pixel, map.size, map.size};
    return TERRAIN_OK;
}
