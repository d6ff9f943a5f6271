/* Shapes a reach: a Hermite curve between its ends, pushed toward the lowest ground and set
 * meandering where it falls little. Its level then follows the land down, so that it runs in pools
 * and rapids and needs as little cut and fill as may be. */
#include "world/rivers/shape.h"

#include "kernels/hash.h"
#include "world/world.h"

enum {
    LAST = TRN_REACH_SEGMENTS,
    LEAST_FALLING = 4, /* segments that take its fall, however much of it others share */
    LEAST_STANDING = 3,
    ROUNDING_PASSES = 6,
    SECTIONS = 3, /* across the valley, where its floor is sought */
    SECTION_POINTS = 5
};

#define SEARCH_WIDTH 0.2f /* to each side, in lengths of the reach */
#define SHARPEST 0.95f    /* the cosine of half the sharpest turn from one segment to the next */
#define BANK_HEIGHT 1.1f  /* that the level would like to keep under the land */
#define BANK_WIDTH 10.0f  /* from the water's edge to where the land is looked at too */

/* Shares of the reach's mean slope: what a pool keeps, so that it still flows, and the most that a
 * fall may have at the reach's start and at its end. */
#define LEAST_FALL 0.25f
#define STEEPEST_START 8.0f
#define STEEPEST_END 3.0f

/* Speed grows with the root of the slope, as Chezy found. */
#define SLOWEST 0.45f /* m/s */
#define FASTEST 4.0f
#define SPEED_BY_SLOPE 7.0f

static float length_of(const trn_curve *curve)
{
    return sqrtf(curve->end[0] * curve->end[0] + curve->end[1] * curve->end[1]);
}

void trn_curve_at(const trn_curve *curve, float t, float point[2], float heading[2])
{
    const float length = length_of(curve), rest = 1.0f - t;
    float along[2];
    for (int axis = 0; axis < 2; axis++) {
        const float leaving = curve->leaving[axis] * length;
        const float arriving = curve->arriving[axis] * length;
        point[axis] = trn_ease(t) * curve->end[axis] + t * rest * (rest * leaving - t * arriving);
        along[axis] = 6.0f * t * rest * curve->end[axis] + rest * (1.0f - 3.0f * t) * leaving +
                      t * (3.0f * t - 2.0f) * arriving;
    }
    trn_heading(along[0], along[1], heading);
}

/* A reach while it is shaped. */
typedef struct draft {
    const terrain_world *world;
    const trn_river_plan *plan;
    const trn_reach_plan *wanted;
    trn_reach *reach;
    float length;                      /* from end to end */
    float across[TRN_REACH_POINTS][2]; /* the curve's normals */
} draft;

static void lay_curve(draft *self)
{
    const trn_reach_end *from = &self->wanted->from, *to = &self->wanted->to;
    const trn_curve curve = {{(float)(to->x - from->x) * self->plan->spacing,
                              (float)(to->z - from->z) * self->plan->spacing},
                             {from->heading[0], from->heading[1]},
                             {to->heading[0], to->heading[1]}};
    self->length = trn_max(length_of(&curve), 0.01f);
    for (int i = 0; i <= LAST; i++) {
        float point[2], heading[2];
        trn_curve_at(&curve, (float)i / LAST, point, heading);
        self->reach->x[i] = point[0];
        self->reach->z[i] = point[1];
        self->across[i][0] = -heading[1];
        self->across[i][1] = heading[0];
    }
}

static void add_point(const draft *self, float x, float z, trn_block *block)
{
    trn_block_add_clamped(block,
                          self->reach->origin_x + (int64_t)floorf(x / self->plan->spacing + 0.5f),
                          self->reach->origin_z + (int64_t)floorf(z / self->plan->spacing + 0.5f));
}

/* How far to the side the valley's floor lies at each section, with 0 for both ends. */
static void find_floor(const draft *self, float offsets[SECTIONS + 2])
{
    const float step = 2.0f * SEARCH_WIDTH * self->length / (SECTION_POINTS - 1);
    trn_block block = {.level = self->plan->course_level};
    for (int section = 1; section <= SECTIONS; section++) {
        const int i = section * LAST / (SECTIONS + 1);
        for (int side = -SECTION_POINTS / 2; side <= SECTION_POINTS / 2; side++)
            add_point(self, self->reach->x[i] + self->across[i][0] * step * (float)side,
                      self->reach->z[i] + self->across[i][1] * step * (float)side, &block);
    }
    float heights[TRN_BLOCK_SIZE];
    trn_world_land_heights(self->world, &block, heights);

    /* Ground at or under the river's level is as good as any, and higher ground counts for less. */
    offsets[0] = offsets[SECTIONS + 1] = 0.0f;
    for (int section = 1; section <= SECTIONS; section++) {
        const float level = trn_mix(self->wanted->from.level, self->wanted->to.level,
                                    (float)section / (SECTIONS + 1));
        float sum = 0.0f, total = 1e-30f;
        for (int i = 0; i < SECTION_POINTS; i++) {
            const float height = heights[(section - 1) * SECTION_POINTS + i];
            const float ease = 1.0f / (2.0f + trn_max(height - level, 0.0f));
            const float weight = ease * ease * ease * ease;
            const int side = i - SECTION_POINTS / 2;
            sum += weight * step * (float)side;
            total += weight;
        }
        offsets[section] = sum / total * (section == (SECTIONS + 1) / 2 ? 1.0f : 0.6f);
    }
}

static void smooth(float *values)
{
    float before = values[0];
    for (int i = 1; i < LAST; i++) {
        const float own = values[i];
        values[i] = 0.25f * (before + values[i + 1]) + 0.5f * own;
        before = own;
    }
}

static float distance(const trn_reach *reach, int from, int to)
{
    const float x = reach->x[to] - reach->x[from], z = reach->z[to] - reach->z[from];
    return sqrtf(x * x + z * z);
}

/* A push toward the inside of a bend can fold the line. */
static void round_kinks(trn_reach *reach)
{
    for (int pass = 0; pass < ROUNDING_PASSES; pass++) {
        for (int i = 1; i < LAST; i++) {
            if (distance(reach, i - 1, i + 1) >
                SHARPEST * (distance(reach, i - 1, i) + distance(reach, i, i + 1)))
                continue;
            reach->x[i] = trn_mix(reach->x[i], 0.5f * (reach->x[i - 1] + reach->x[i + 1]), 0.6f);
            reach->z[i] = trn_mix(reach->z[i], 0.5f * (reach->z[i - 1] + reach->z[i + 1]), 0.6f);
        }
    }
}

/* Bends are about twelve widths long (Leopold and Wolman, 1960), and die out on steep ground. */
static void wander(draft *self)
{
    const trn_reach_plan *wanted = self->wanted;
    float floors[SECTIONS + 2];
    find_floor(self, floors);
    const uint hash =
        trn_hash(trn_hash_cell((uint)wanted->from.x, (uint)wanted->from.z, self->plan->seed));
    const float slope = (wanted->from.level - wanted->to.level) / self->length;
    const float bend = trn_max(24.0f * wanted->to.half_width, 0.42f * self->length) *
                       (1.0f + 0.7f * trn_hash_unit(trn_hash(hash)));
    const float swing = self->plan->meander * trn_min(0.2f * bend, 0.13f * self->length) *
                        (0.3f + 0.7f / (1.0f + 30.0f * slope));
    for (int i = 1; i < LAST; i++) {
        const float t = (float)i / LAST, place = t * (SECTIONS + 1);
        const int section = (int)place;
        const float to_floor =
            trn_mix(floors[section], floors[section + 1], trn_ease(place - (float)section));
        const float meander = swing * trn_ease(4.0f * t) * trn_ease(4.0f - 4.0f * t) *
                              trn_sin_turns(trn_hash_unit(hash) + t * self->length / bend);
        self->reach->x[i] += self->across[i][0] * wanted->wander * (to_floor + meander);
        self->reach->z[i] += self->across[i][1] * wanted->wander * (to_floor + meander);
    }
    if (wanted->corridor)
        trn_corridor_confine(wanted->corridor, self->reach);
    smooth(self->reach->x);
    smooth(self->reach->z);
    round_kinks(self->reach);
}

static void confine(const draft *self)
{
    trn_reach *reach = self->reach;
    const trn_rect rect = self->wanted->confines;
    const float spacing = self->plan->spacing;
    for (int i = 1; i < LAST; i++) {
        reach->x[i] =
            trn_clamp(reach->x[i], (float)((int64_t)rect.min_x - reach->origin_x) * spacing,
                      (float)((int64_t)rect.max_x - reach->origin_x) * spacing);
        reach->z[i] =
            trn_clamp(reach->z[i], (float)((int64_t)rect.min_z - reach->origin_z) * spacing,
                      (float)((int64_t)rect.max_z - reach->origin_z) * spacing);
    }
}

/* The segments from point `first` on, in steps of `step`, that lie in an end's lake or sea. */
static int count_standing(const trn_reach *reach, const trn_reach_end *end, int first, int step)
{
    int count = 0;
    for (; count < LAST; count++) {
        const float x = reach->x[first + count * step] - reach->x[first] - end->dug.x;
        const float z = reach->z[first + count * step] - reach->z[first] - end->dug.z;
        if (x * x + z * z >= end->dug.radius * end->dug.radius)
            break;
    }
    return !end->standing ? 0 : count > LEAST_STANDING ? count : LEAST_STANDING;
}

/* `grounds` is the land under each point, and then beside each, on alternate sides. */
static void find_levels(const draft *self, const float *grounds)
{
    const trn_reach_plan *wanted = self->wanted;
    float *level = self->reach->level;
    const float top = wanted->from.level, bottom = wanted->to.level;

    /* It falls only between these points, since outside them it lies in other water. */
    int start = count_standing(self->reach, &wanted->from, 0, 1);
    int mouth = count_standing(self->reach, &wanted->to, LAST, -1);
    if (wanted->corridor)
        trn_corridor_overlaps(wanted->corridor, self->reach, &start, &mouth);
    start = start < LAST - LEAST_FALLING ? start : LAST - LEAST_FALLING;
    const int end = LAST - mouth > start + LEAST_FALLING ? LAST - mouth : start + LEAST_FALLING;

    /* A shore is wherever the land dips, so the way down to one must follow the land alone. */
    const float even_share = wanted->to.standing ? 0.0f : LEAST_FALL;
    float lowest = top;
    for (int i = 1; i <= LAST; i++) {
        const float left = trn_saturate((float)(end - i) / (float)(end - start)) * (top - bottom);
        lowest = trn_clamp(trn_min(grounds[i] - BANK_HEIGHT, grounds[TRN_REACH_POINTS + i]), bottom,
                           lowest);
        const float followed = trn_clamp(lowest, top - STEEPEST_START * (top - bottom - left),
                                         bottom + STEEPEST_END * left);
        level[i] = trn_mix(followed, trn_min(bottom + left, followed), even_share);
    }
    level[0] = top;
    level[LAST] = bottom;
    smooth(level);
    for (int i = 1; i < LAST; i++) /* rounding must not undo the order */
        level[i] = i <= start ? top : i >= end ? bottom : trn_clamp(level[i], bottom, level[i - 1]);
}

static void find_paces(const draft *self)
{
    trn_reach *reach = self->reach;
    const trn_reach_plan *wanted = self->wanted;
    for (int i = 0; i < LAST; i++) {
        const float length = trn_max(distance(reach, i, i + 1), 0.01f);
        const float slope = (reach->level[i] - reach->level[i + 1]) / length;
        const float speed = trn_min(SLOWEST + SPEED_BY_SLOPE * sqrtf(slope), FASTEST);
        const float slowing = wanted->to.standing ? trn_ease((float)(LAST - 1 - i) / 5.0f) : 1.0f;
        reach->pace[i] = trn_reach_is_still(reach) ? 0.0f : speed * slowing / length;
    }
}

/* The deeper the cut or the higher the fill, the wider the valley that hides it. */
static void find_extent(const draft *self, const float *grounds)
{
    trn_reach *reach = self->reach;
    float change = 0.0f;
    for (int i = 0; i <= LAST; i++) {
        const float above = grounds[i] - reach->level[i];
        change = trn_max(change, trn_reach_is_still(reach) ? above : trn_max(above, -1.5f * above));
    }
    const float widest = trn_max(reach->half_width, self->wanted->to.half_width);
    reach->valley = trn_min(34.0f + 4.0f * widest + 6.0f * change, self->wanted->widest_valley);

    const float margin = reach->valley + widest;
    float low[2] = {0.0f, 0.0f}, high[2] = {0.0f, 0.0f};
    for (int i = 0; i <= LAST; i++) {
        low[0] = trn_min(low[0], reach->x[i]);
        low[1] = trn_min(low[1], reach->z[i]);
        high[0] = trn_max(high[0], reach->x[i]);
        high[1] = trn_max(high[1], reach->z[i]);
    }
    const float spacing = self->plan->spacing;
    reach->rect = (trn_rect){reach->origin_x + (int32_t)((low[0] - margin) / spacing),
                             reach->origin_z + (int32_t)((low[1] - margin) / spacing),
                             reach->origin_x + (int32_t)((high[0] + margin) / spacing),
                             reach->origin_z + (int32_t)((high[1] + margin) / spacing)};
}

static void find_outline(const draft *self)
{
    trn_reach *reach = self->reach;
    reach->outlined_from = trn_max(self->length / (1.5f * LAST),
                                   2.0f * trn_max(reach->half_width, self->wanted->to.half_width));
    for (int i = 0, point = 0; point <= LAST; i++, point += TRN_OUTLINE_STRIDE) {
        reach->outline.x[i] = reach->x[point];
        reach->outline.z[i] = reach->z[point];
        reach->outline.level[i] = reach->level[point];
    }
}

void trn_reach_shape(const terrain_world *world, const trn_river_plan *plan,
                     const trn_reach_plan *wanted, trn_reach *reach)
{
    const trn_reach_end *from = &wanted->from, *to = &wanted->to;
    *reach = (trn_reach){.origin_x = from->x,
                         .origin_z = from->z,
                         .half_width = from->half_width,
                         .widening = (to->half_width - from->half_width) / LAST};
    reach->standing[0] = from->standing ? from->level : TRN_NO_WATER;
    reach->standing[1] = to->standing ? to->level : TRN_NO_WATER;
    draft self = {.world = world, .plan = plan, .wanted = wanted, .reach = reach};
    lay_curve(&self);
    reach->per_area = 2.0f * LAST / (self.length * (from->half_width + to->half_width));
    if (wanted->wander > 0.0f)
        wander(&self);
    confine(&self);

    trn_block block = {.level = plan->course_level};
    for (int i = 0; i <= LAST; i++)
        add_point(&self, reach->x[i], reach->z[i], &block);
    for (int i = 0; i <= LAST; i++) {
        const float out = (i % 2 ? 1.0f : -1.0f) * (to->half_width + BANK_WIDTH);
        add_point(&self, reach->x[i] + self.across[i][0] * out,
                  reach->z[i] + self.across[i][1] * out, &block);
    }
    float grounds[TRN_BLOCK_SIZE];
    trn_world_land_heights(world, &block, grounds);
    find_levels(&self, grounds);
    find_paces(&self);
    find_extent(&self, grounds);
    find_outline(&self);
}
