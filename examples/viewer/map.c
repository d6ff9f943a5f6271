#include "map.h"

#include "clock.h"

#include <math.h>

static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

/* From lowland to summit, as in an atlas; `height` is 0 to 1. */
static void land_color(float height, float color[3])
{
    static const float ramp[][3] = {
        {78, 122, 66}, {132, 156, 84}, {176, 160, 108}, {150, 130, 116}, {240, 240, 244}};
    const float position = clamp(height, 0, 0.999f) * 4;
    const int step = (int)position;
    for (int i = 0; i < 3; i++)
        color[i] = ramp[step][i] + (ramp[step + 1][i] - ramp[step][i]) * (position - (float)step);
}

/* Lit from the top left. Slopes are relative to the sheet's relief, so every scale shows some. */
static float hill_shade(const map *self, int row, int column, float relief)
{
    const float before = self->heights[row - (row > 0)][column - (column > 0)];
    const float after = self->heights[row + (row < MAP_SIZE - 1)][column + (column < MAP_SIZE - 1)];
    return clamp(0.95f + 3 * (after - before) / relief, 0.55f, 1.3f);
}

static void paint(map *self)
{
    float shore = INFINITY, high = -INFINITY, deepest = 0;
    for (int row = 0; row < MAP_SIZE; row++) {
        for (int column = 0; column < MAP_SIZE; column++) {
            shore = fminf(shore, self->heights[row][column] + self->depths[row][column]);
            high = fmaxf(high, self->heights[row][column]);
            deepest = fmaxf(deepest, self->depths[row][column]);
        }
    }
    for (int row = 0; row < MAP_SIZE; row++) {
        for (int column = 0; column < MAP_SIZE; column++) {
            const float height = self->heights[row][column], depth = self->depths[row][column];
            float color[3] = {70, 130, 180}, light = 0; /* black outside the world */
            if (depth > 0) {
                light = 1 - 0.55f * depth / deepest;
            } else if (!isnan(height)) {
                land_color((height - shore) / fmaxf(high - shore, 300), color);
                light = hill_shade(self, row, column, fmaxf(high - shore, 10));
            }
            for (int i = 0; i < 3; i++)
                self->pixels[row][column][i] = (uint8_t)clamp(color[i] * light, 0, 255);
            self->pixels[row][column][3] = 255;
        }
    }
}

/* Changes to the weather are not listed, and those to the cover do not show. */
static bool land_has_changed(const map_sheet *sheet)
{
    terrain_change change;
    return terrain_world_changes(sheet->world, sheet->revision, &change, 1) &&
           (change.heights || change.water);
}

static bool still_serves(const map_sheet *sheet, const map_sheet *wanted)
{
    return sheet->world == wanted->world && sheet->span == wanted->span &&
           hypot(sheet->x - wanted->x, sheet->z - wanted->z) < sheet->span / 6 &&
           !land_has_changed(sheet);
}

static void sample(map *self, const terrain_world *world, uint32_t row, uint32_t column)
{
    const map_sheet *sheet = &self->next;
    const double x = sheet->x + ((column + 0.5) / MAP_SIZE - 0.5) * sheet->span;
    const double z = sheet->z + ((row + 0.5) / MAP_SIZE - 0.5) * sheet->span;
    terrain_water_sample water;
    self->heights[row][column] = (float)terrain_world_height(world, x, z);
    self->depths[row][column] = terrain_world_water(world, x, z, &water) ? water.depth : 0;
}

bool map_update(map *self, const terrain_world *world, double x, double z, double span,
                double seconds)
{
    /* A sheet is finished even if the world changes meanwhile, or a dragged slider would never
     * show. It is then out of date, and the next one follows. A change of scale starts again. */
    if (self->sampled == 0 || span != self->next.span) {
        self->sampled = 0;
        self->next = (map_sheet){world, terrain_world_revision(world), x, z, span};
        if (still_serves(&self->shown, &self->next)) {
            self->shown.revision = self->next.revision;
            return false;
        }
    }
    const double deadline = clock_seconds() + seconds;
    do {
        sample(self, world, self->sampled / MAP_SIZE, self->sampled % MAP_SIZE);
    } while (++self->sampled < MAP_SIZE * MAP_SIZE && clock_seconds() < deadline);
    if (self->sampled < MAP_SIZE * MAP_SIZE)
        return false;
    paint(self);
    self->shown = self->next;
    self->sampled = 0;
    return true;
}
