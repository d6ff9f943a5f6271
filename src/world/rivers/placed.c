/* A game gives a river's course and no heights. Its level at each point is the lowest that the land
 * has been so far, so it cuts through any rise and never runs uphill. */
#include "world/rivers/placed.h"

#include "base/error.h"
#include "world/recipe/octaves.h"
#include "world/rivers/shape.h"
#include "world/world.h"

#define LONGEST_REACH 200.0 /* metres; a longer one's segments would show */
#define LONGEST_SPAN 5000.0 /* between two points, which bounds the reaches' memory */
#define UNDER_THE_LAND 1.1f
#define LEAST_SLOPE 0.0003f
#define WIDEST_VALLEY 250.0f

static double span_of(const terrain_course_point *from)
{
    const double x = from[1].x - from->x, z = from[1].z - from->z;
    return sqrt(x * x + z * z);
}

static int reaches_in(const terrain_course_point *from)
{
    return 1 + (int)(span_of(from) / LONGEST_REACH);
}

/* Whether a river goes on from point `index` to the next. */
static bool goes_on(const terrain_water_config *water, uint32_t index)
{
    return index + 1 < water->course_count && !water->course[index + 1].starts;
}

static bool comes_from(const terrain_water_config *water, uint32_t index)
{
    return index > 0 && goes_on(water, index - 1);
}

terrain_result trn_placed_check(const terrain_world_config *config, size_t *reach_count,
                                terrain_error *error)
{
    const terrain_water_config *water = &config->water;
    trn_grid_point point;
    for (uint32_t i = 0; i < water->lake_count; i++)
        if (!trn_grid_locate(config->spacing, water->lakes[i].x, water->lakes[i].z, &point))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "lake%u lies outside the world", i + 1);
    *reach_count = 0;
    for (uint32_t i = 0; i < water->course_count; i++) {
        const terrain_course_point *own = &water->course[i];
        if (!trn_grid_locate(config->spacing, own->x, own->z, &point))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "course%u lies outside the world",
                            i + 1);
        if (!goes_on(water, i) && !comes_from(water, i))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "course%u is a river of one point: it needs a second", i + 1);
        if (!goes_on(water, i))
            continue;
        if (span_of(own) < config->spacing || span_of(own) > LONGEST_SPAN)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "course%u must lie from world.spacing to %d m from course%u, unless it "
                            "starts a new river",
                            i + 2, (int)LONGEST_SPAN, i + 1);
        *reach_count += (size_t)reaches_in(own);
    }
    return TERRAIN_OK;
}

void trn_placed_lakes(const terrain_world_config *config, const trn_river_plan *plan,
                      trn_placed_lake *lakes)
{
    for (uint32_t i = 0; i < config->water.lake_count; i++) {
        const terrain_lake *wanted = &config->water.lakes[i];
        trn_octave_plan bays =
            trn_simplex_plan(plan->seed, 1.3f * wanted->radius, 1.0f, plan->spacing);
        const float margin = trn_min(25.0f + 0.8f * wanted->radius, WIDEST_VALLEY);
        const double reach = 1.3 * wanted->radius + margin;
        lakes[i] = (trn_placed_lake){
            .wanted = *wanted,
            .margin = margin,
            .bays = trn_next_octave(&bays, 1.0f, 1.0f),
            .rect =
                trn_grid_cover(plan->spacing, (terrain_region){wanted->x - reach, wanted->z - reach,
                                                               2.0 * reach, 2.0 * reach})};
    }
}

typedef struct course {
    const terrain_world *world;
    const trn_river_plan *plan;
    const terrain_water_config *water;
    float bottom; /* the level of the water that it ends in, or TRN_NO_WATER */
} course;

/* The game's lake at a place, or NULL. */
static const terrain_lake *lake_at(const terrain_water_config *water, double x, double z)
{
    for (const terrain_lake *lake = water->lakes; lake < water->lakes + water->lake_count; lake++)
        if ((x - lake->x) * (x - lake->x) + (z - lake->z) * (z - lake->z) <
            (double)lake->radius * lake->radius)
            return lake;
    return NULL;
}

static void heading_at(const terrain_water_config *water, uint32_t index, float heading[2])
{
    const terrain_course_point *own = &water->course[index];
    float before[2] = {0.0f, 0.0f}, after[2] = {0.0f, 0.0f};
    if (comes_from(water, index))
        trn_heading((float)(own->x - own[-1].x), (float)(own->z - own[-1].z), before);
    if (goes_on(water, index))
        trn_heading((float)(own[1].x - own->x), (float)(own[1].z - own->z), after);
    trn_heading(before[0] + after[0], before[1] + after[1], heading);
}

/* The river at a share `t` of the way on from point `index`, no higher than `highest`. */
static trn_reach_end end_at(const course *self, uint32_t index, float t, float highest)
{
    const terrain_course_point *from = &self->water->course[index], *to = from + 1;
    trn_curve curve = {.end = {(float)(to->x - from->x), (float)(to->z - from->z)}};
    heading_at(self->water, index, curve.leaving);
    heading_at(self->water, index + 1, curve.arriving);
    float point[2];
    trn_reach_end end = {.half_width = trn_max(0.5f * trn_mix(from->width, to->width, t),
                                               trn_least_half_width(self->plan))};
    trn_curve_at(&curve, t, point, end.heading);
    const double x = from->x + point[0], z = from->z + point[1];
    end.x = (int32_t)floor(x / self->plan->spacing + 0.5);
    end.z = (int32_t)floor(z / self->plan->spacing + 0.5);

    trn_block block = {0};
    trn_block_add_clamped(&block, end.x, end.z);
    float land[TRN_BLOCK_SIZE];
    trn_world_land_heights(self->world, &block, land);
    const terrain_lake *lake = lake_at(self->water, x, z);
    const float wanted = lake ? lake->level : land[0] - UNDER_THE_LAND;
    end.level = trn_max(trn_min(wanted, highest), self->bottom);
    end.standing = end.level == (lake ? lake->level : self->plan->sea_level);
    if (lake)
        end.dug = (trn_circle){(float)(lake->x - x), (float)(lake->z - z), lake->radius};
    return end;
}

void trn_placed_reaches(const terrain_world *world, const trn_river_plan *plan, trn_reach *reaches)
{
    course self = {world, plan, &world->state->config.water, TRN_NO_WATER};
    trn_reach_plan wanted = {.widest_valley = WIDEST_VALLEY, .confines = TRN_RECT_ALL};
    for (uint32_t index = 0; index < self.water->course_count; index++) {
        if (!goes_on(self.water, index))
            continue;
        if (!comes_from(self.water, index)) {
            uint32_t last = index;
            while (goes_on(self.water, last))
                last++;
            const terrain_course_point *mouth = &self.water->course[last];
            const terrain_lake *lake = lake_at(self.water, mouth->x, mouth->z);
            self.bottom = lake ? lake->level : plan->sea_level;
            wanted.to = end_at(&self, index, 0.0f, -TRN_NO_WATER);
        }
        const int count = reaches_in(&self.water->course[index]);
        const float fall = LEAST_SLOPE * (float)(span_of(&self.water->course[index]) / count);
        for (int i = 1; i <= count; i++) {
            wanted.from = wanted.to;
            wanted.to = end_at(&self, index, (float)i / (float)count,
                               wanted.from.level - (wanted.from.standing ? 0.0f : fall));
            trn_reach_shape(world, plan, &wanted, reaches++);
        }
    }
}
