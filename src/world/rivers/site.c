#include "world/rivers/site.h"

#include "kernels/noise.h"

/* Segments are weighted by an inverse power of their distance (Shepard, 1968), which is smooth over
 * a valley and yet gives a channel its own level. The distance is to their water, so that a brook
 * has no say in a river beside it; in the water it is this many square metres in the middle, and
 * the second many more at a bank. */
#define SOFTENING 1.0f
#define BANK_SOFTENING 4.0f

/* Metres from the water over which the nearest segment's distance gives way to the mean. */
#define ROUNDING 14.0f

/* The flow turns toward the middle by this much at a bank, as a river's surface does, so that what
 * floats is carried round the bends. */
#define CONVERGENCE 0.3f

/* The root of the flooded nodes' share at a lake's rim. That lies about at the dry nodes around. */
#define RIM 0.4f

#define POND_RADIUS 1.0f /* in cells, of all that is dug; the inner 40% is dug right down */

/* Eight segments of a reach, or all of it in eight. */
typedef struct run {
    const float *x, *z, *level, *pace;
    float half_width, widening, per_area;
} run;

static void add_run(trn_river_sums *restrict sums, const run *line, float valley, float x, float z)
{
    const float *restrict from_x = line->x, *restrict from_z = line->z;
    const float *restrict level = line->level, *restrict pace = line->pace;
    const float narrowest = line->half_width, widening = line->widening, per_area = line->per_area;
    const float per_valley = 1.0f / valley, datum = sums->datum;
    for (int i = 0; i < TRN_RUN_SEGMENTS; i++) {
        const float along_x = from_x[i + 1] - from_x[i], along_z = from_z[i + 1] - from_z[i];
        const float own_x = x - from_x[i], own_z = z - from_z[i];
        const float share = trn_saturate((own_x * along_x + own_z * along_z) /
                                         (along_x * along_x + along_z * along_z + 1e-6f));
        const float off_x = own_x - share * along_x, off_z = own_z - share * along_z;
        const float squared = off_x * off_x + off_z * off_z;
        const float half_width = narrowest + widening * ((float)i + share);
        const float edge = sqrtf(squared) - half_width, away = edge * per_valley;
        const float outside = trn_max(edge, 0.0f), width_squared = half_width * half_width;
        const float near =
            trn_max(1.0f - away, 0.0f) * width_squared /
            ((outside * outside + SOFTENING) * width_squared + BANK_SOFTENING * squared);
        const float weight = near * near * near;
        const float turn = CONVERGENCE * (off_z * along_x - off_x * along_z) * per_area;
        sums->weight[i] += weight;
        sums->level[i] += weight * (level[i] - datum + share * (level[i + 1] - level[i]));
        sums->half_width[i] += weight * half_width;
        sums->flow_x[i] += weight * pace[i] * (along_x + turn * along_z);
        sums->flow_z[i] += weight * pace[i] * (along_z - turn * along_x);
        sums->mean_edge[i] += weight * edge;
        sums->mean_away[i] += weight * away;
        sums->edge[i] = trn_min(sums->edge[i], away < 1.0f ? edge : 1e6f);
        sums->away[i] = trn_min(sums->away[i], away);
    }
}

static void begin_sums(trn_river_sums *sums, float datum)
{
    *sums = (trn_river_sums){.any = true, .datum = datum};
    for (int i = 0; i < TRN_RUN_SEGMENTS; i++)
        sums->edge[i] = sums->away[i] = 1e6f;
}

static bool is_within(trn_circle circle, float x, float z)
{
    return (x - circle.x) * (x - circle.x) + (z - circle.z) * (z - circle.z) <
           circle.radius * circle.radius;
}

/* Where a cell is longer than a segment and holds no channel, a third of the segments will do. */
static bool add_outline(trn_river_sums *sums, const trn_reach *reach, float cell, float x, float z)
{
    static const float no_pace[TRN_RUN_SEGMENTS];
    if (cell < reach->outlined_from)
        return false;
    const run line = {reach->outline.x,
                      reach->outline.z,
                      reach->outline.level,
                      no_pace,
                      reach->half_width,
                      reach->widening * TRN_REACH_RUNS,
                      0.0f};
    add_run(sums, &line, reach->valley, x, z);
    return true;
}

void trn_river_add(trn_river_sums *sums, const trn_reach *reach, float spacing, float cell,
                   int32_t x, int32_t z)
{
    if (!trn_rects_overlap(reach->rect, (trn_rect){x, z, x, z}))
        return;
    const float own_x = (float)(x - reach->origin_x) * spacing;
    const float own_z = (float)(z - reach->origin_z) * spacing;
    for (int i = 0; i < TRN_REACH_RUNS; i++) {
        if (!is_within(reach->runs[i], own_x, own_z))
            continue;
        if (!sums->any)
            begin_sums(sums, reach->level[0]);
        if (add_outline(sums, reach, cell, own_x, own_z))
            return;
        const int first = i * TRN_RUN_SEGMENTS;
        const run line = {reach->x + first,
                          reach->z + first,
                          reach->level + first,
                          reach->pace + first,
                          reach->half_width + reach->widening * (float)first,
                          reach->widening,
                          reach->per_area};
        add_run(sums, &line, reach->valley, own_x, own_z);
    }
}

static float sum_of(const float lanes[TRN_RUN_SEGMENTS])
{
    return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
           ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

static float least_of(const float lanes[TRN_RUN_SEGMENTS])
{
    return trn_min(trn_min(trn_min(lanes[0], lanes[4]), trn_min(lanes[1], lanes[5])),
                   trn_min(trn_min(lanes[2], lanes[6]), trn_min(lanes[3], lanes[7])));
}

trn_river_site trn_river_site_of(const trn_river_sums *sums)
{
    const float away = sums->any ? least_of(sums->away) : 1.0f;
    if (away > 0.999f) /* any nearer, and no weight underflows */
        return (trn_river_site){.away = 1.0f};
    const float scale = 1.0f / sum_of(sums->weight);
    const float edge = least_of(sums->edge), rounded = trn_ease(edge / ROUNDING);
    return (trn_river_site){.away = trn_mix(away, sum_of(sums->mean_away) * scale, rounded),
                            .edge = edge,
                            .rounded_edge = trn_mix(edge, sum_of(sums->mean_edge) * scale, rounded),
                            .level = sums->datum + sum_of(sums->level) * scale,
                            .half_width = sum_of(sums->half_width) * scale,
                            .flow_x = sum_of(sums->flow_x) * scale,
                            .flow_z = sum_of(sums->flow_z) * scale};
}

/* The flooded nodes near a vertex, by lake. */
typedef struct lake_weights {
    int count;
    float levels[TRN_NEAR_SIDE * TRN_NEAR_SIDE], weights[TRN_NEAR_SIDE * TRN_NEAR_SIDE];
} lake_weights;

static void add_flooded(lake_weights *lakes, float level, float weight)
{
    int i = 0;
    while (i < lakes->count && lakes->levels[i] != level)
        i++;
    if (i == lakes->count) {
        lakes->levels[lakes->count] = level;
        lakes->weights[lakes->count++] = 0.0f;
    }
    lakes->weights[i] += weight;
}

static bool is_near_flooded(const trn_river_plan *plan, const trn_tile_node *nodes, int32_t x,
                            int32_t z)
{
    const float radius = (TRN_NODE_RADIUS + 1.5f * TRN_RIM_WARP) * (float)plan->pitch;
    for (int row = 0; row < TRN_NEAR_SIDE; row++, nodes += TRN_TILE_SIDE)
        for (const trn_tile_node *node = nodes; node < nodes + TRN_NEAR_SIDE; node++)
            if (node->lake_level != TRN_NO_WATER &&
                is_within((trn_circle){0.0f, 0.0f, radius}, (float)(x - node->x),
                          (float)(z - node->z)))
                return true;
    return false;
}

/* A lake reaches as far as its nodes outweigh the dry ones and those of other lakes. That is past
 * its shore, which is where the land itself rises out of the water. */
trn_lake_site trn_routed_lake_site(const trn_river_plan *plan, const trn_tile_node *nodes,
                                   int32_t x, int32_t z)
{
    if (!is_near_flooded(plan, nodes, x, z))
        return TRN_NO_LAKE;
    const float scale = 1.0f / (TRN_NODE_RADIUS * (float)plan->pitch);
    const trn_noise bays = trn_simplex(trn_locate(plan->bays, x, z, 0.0f, 0.0f), plan->bays.seed);
    const float warp = TRN_RIM_WARP / TRN_NODE_RADIUS;
    const float warp_u = warp * bays.slope_v / sqrtf(9.0f + bays.slope_v * bays.slope_v);
    const float warp_v = warp * bays.slope_u / sqrtf(9.0f + bays.slope_u * bays.slope_u);
    lake_weights lakes;
    lakes.count = 0;
    float total = 0.0f, flooded = 0.0f, to_pond = 1.0f;
    for (int row = 0; row < TRN_NEAR_SIDE; row++, nodes += TRN_TILE_SIDE) {
        for (const trn_tile_node *node = nodes; node < nodes + TRN_NEAR_SIDE; node++) {
            const float u = (float)(x - node->x) * scale + warp_u;
            const float v = (float)(z - node->z) * scale + warp_v;
            const float squared = u * u + v * v, near = trn_max(1.0f - squared, 0.0f);
            const float weight = (near * near) * (near * near);
            total += weight;
            if (node->lake_level == TRN_NO_WATER || weight == 0.0f)
                continue;
            add_flooded(&lakes, node->lake_level, weight);
            flooded += weight;
            to_pond = node->dug ? trn_min(to_pond, squared) : to_pond;
        }
    }
    for (int i = 0; i < lakes.count; i++) {
        const float lead = 2.0f * lakes.weights[i] - flooded;
        if (lead <= 0.0f)
            continue;
        const float away = 1.0f - sqrtf(lead / total) / RIM;
        return (trn_lake_site){
            .away = away,
            .level = lakes.levels[i],
            .bowl = lakes.levels[i] + TRN_POND_DEPTH * (4.0f * trn_max(away + 0.5f, 0.0f) - 1.0f),
            .cut = trn_ease((1.0f - sqrtf(to_pond) * (TRN_NODE_RADIUS / POND_RADIUS)) / 0.6f) *
                   trn_ease(1.0f - away)};
    }
    return TRN_NO_LAKE;
}

trn_lake_site trn_placed_lake_site(const trn_river_plan *plan, const trn_placed_lake *lake,
                                   int32_t x, int32_t z)
{
    if (!trn_rects_overlap(lake->rect, (trn_rect){x, z, x, z}))
        return TRN_NO_LAKE;
    const float u = (float)((double)x * plan->spacing - lake->wanted.x);
    const float v = (float)((double)z * plan->spacing - lake->wanted.z);
    const float bays = trn_simplex(trn_locate(lake->bays, x, z, 0.0f, 0.0f), lake->bays.seed).value;
    const float radius = lake->wanted.radius, depth = lake->wanted.depth;

    /* Bays only ever take from the disc, so no water lies beyond the radius. */
    const float out =
        sqrtf(u * u + v * v) * (1.0f + TRN_BAY_DEPTH * trn_saturate(0.5f + 0.4f * bays));
    const float beyond = out - radius, inner = trn_min(out / radius, 1.0f);
    const float shore = trn_min(0.3f * radius, 2.0f * plan->spacing + 2.0f);
    const float past_rim = beyond - (depth > 0.0f ? shore : 0.0f);
    return (trn_lake_site){
        .away = trn_max(past_rim / (past_rim > 0.0f ? lake->margin : trn_min(0.4f * radius, 40.0f)),
                        TRN_LAKE_MIDDLE),
        .level = lake->wanted.level,
        .bowl = lake->wanted.level + depth * (inner * inner - 1.0f) + 0.15f * trn_max(beyond, 0.0f),
        .cut = depth > 0.0f ? trn_ease(1.0f - past_rim / lake->margin) : 0.0f};
}
