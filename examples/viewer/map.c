#include "map.h"

#include <math.h>

#define ROWS_PER_FRAME 8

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

static void paint(map *self, const terrain_water_config *water)
{
    float low = INFINITY, high = -INFINITY;
    for (int row = 0; row < MAP_SIZE; row++) {
        for (int column = 0; column < MAP_SIZE; column++) {
            low = fminf(low, self->heights[row][column]);
            high = fmaxf(high, self->heights[row][column]);
        }
    }
    const float shore = water->enabled ? fmaxf(water->level, low) : low;
    for (int row = 0; row < MAP_SIZE; row++) {
        for (int column = 0; column < MAP_SIZE; column++) {
            const float height = self->heights[row][column];
            float color[3] = {70, 130, 180}, light = 0; /* black outside the world */
            if (height < shore) {
                light = 1 - 0.55f * (shore - height) / (shore - low);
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

static bool still_serves(const map_sheet *sheet, const map_sheet *wanted)
{
    return sheet->world == wanted->world && sheet->revision == wanted->revision &&
           sheet->span == wanted->span &&
           hypot(sheet->x - wanted->x, sheet->z - wanted->z) < sheet->span / 6;
}

bool map_update(map *self, const terrain_world *world, double x, double z, double span)
{
    /* A sheet is finished even if the world changes meanwhile, or a dragged slider would never
     * show. It is then out of date, and the next one follows. */
    if (self->next_row == 0) {
        self->next = (map_sheet){world, terrain_world_revision(world), x, z, span};
        if (still_serves(&self->shown, &self->next))
            return false;
    }
    const map_sheet *sheet = &self->next;
    for (int i = 0; i < ROWS_PER_FRAME; i++, self->next_row++) {
        const double row_z = sheet->z + ((self->next_row + 0.5) / MAP_SIZE - 0.5) * sheet->span;
        for (int column = 0; column < MAP_SIZE; column++) {
            const double column_x = sheet->x + ((column + 0.5) / MAP_SIZE - 0.5) * sheet->span;
            self->heights[self->next_row][column] =
                (float)terrain_world_height(world, column_x, row_z);
        }
    }
    if (self->next_row < MAP_SIZE)
        return false;
    paint(self, &terrain_world_get_config(world)->water);
    self->shown = self->next;
    self->next_row = 0;
    return true;
}
