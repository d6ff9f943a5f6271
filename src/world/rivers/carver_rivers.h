/* A part of carver_body.h: boils the rivers near each vertex down to a few numbers. */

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

/* A segment weighs nothing from this share of its valley on, so it can be skipped wherever the
 * valley's end is, despite rounding. Where none is nearer than the second, weights might underflow.
 */
#define WEIGHTLESS 0.999f
#define UNTOUCHED 0.998f

typedef struct river_site {
    float away; /* 0 at the water's edge and 1 where its valley ends, or more if there is none */
    float edge; /* metres to the nearest water; negative in the channel */
    float rounded_edge; /* the same, but like `away` without a crease inside each bend */
    float level, half_width, flow_x, flow_z;
} river_site;

/* While segments are added, all but the first two are weighted sums. */
typedef struct lane_rivers {
    lane_floats away, edge;
    lane_floats rounded_edge, level, half_width, flow_x, flow_z;
    lane_floats mean_away, weight;
    lane_floats
        datum; /* the first segment's level. Measured from it, levels keep their precision */
} lane_rivers;

/* A reach's segments, or its outline's. */
typedef struct polyline {
    const float *x, *z, *level, *pace;
    int count;
    float half_width, widening, per_area, valley;
} polyline;

/* `x` and `z` are in metres from the reach's origin. */
TRN_KERNEL void add_segment(const polyline *line, int index, int lanes, const float *restrict x,
                            const float *restrict z, lane_rivers *restrict sums)
{
    const float from_x = line->x[index], along_x = line->x[index + 1] - from_x;
    const float from_z = line->z[index], along_z = line->z[index + 1] - from_z;
    const float top = line->level[index], rise = line->level[index + 1] - top;
    const float scale = 1.0f / (along_x * along_x + along_z * along_z + 1e-6f);
    const float per_x = along_x * scale, per_z = along_z * scale;
    const float widening = line->widening, narrowest = line->half_width + widening * (float)index;
    const float flow_x = line->pace[index] * along_x, flow_z = line->pace[index] * along_z;
    const float turn_x = CONVERGENCE * line->per_area * along_x;
    const float turn_z = CONVERGENCE * line->per_area * along_z;
    const float per_valley = 1.0f / line->valley;
    EACH_LANE (i) {
        const float own_x = x[i] - from_x, own_z = z[i] - from_z;
        const float share = trn_saturate(own_x * per_x + own_z * per_z);
        const float off_x = own_x - share * along_x, off_z = own_z - share * along_z;
        const float squared = off_x * off_x + off_z * off_z;
        const float half_width = narrowest + widening * share;
        const float edge = sqrtf(squared) - half_width, away = edge * per_valley;
        const float outside = trn_max(edge, 0.0f), width_squared = half_width * half_width;
        const float near =
            trn_max(WEIGHTLESS - away, 0.0f) * width_squared /
            ((outside * outside + SOFTENING) * width_squared + BANK_SOFTENING * squared);
        const float weight = near * near * near;
        const float turn = off_z * turn_x - off_x * turn_z;
        const float held = sums->datum[i], datum = sums->weight[i] > 0.0f ? held : top;
        sums->datum[i] = datum;
        sums->weight[i] += weight;
        sums->level[i] += weight * (top - datum + share * rise);
        sums->half_width[i] += weight * half_width;
        sums->flow_x[i] += weight * (flow_x + turn * flow_z);
        sums->flow_z[i] += weight * (flow_z - turn * flow_x);
        sums->rounded_edge[i] += weight * edge;
        sums->mean_away[i] += weight * away;
        sums->edge[i] = trn_min(sums->edge[i], away < WEIGHTLESS ? edge : 1e6f);
        sums->away[i] = trn_min(sums->away[i], away);
    }
}

/* Where a cell is longer than a segment and holds no channel, a third of the segments will do. */
static polyline line_of(const trn_reach *reach, float cell)
{
    static const float no_pace[TRN_OUTLINE_SEGMENTS];
    if (cell < reach->outlined_from)
        return (polyline){reach->x,        reach->z,           reach->level,
                          reach->pace,     TRN_REACH_SEGMENTS, reach->half_width,
                          reach->widening, reach->per_area,    reach->valley};
    return (polyline){reach->outline.x,
                      reach->outline.z,
                      reach->outline.level,
                      no_pace,
                      TRN_OUTLINE_SEGMENTS,
                      reach->half_width,
                      reach->widening * TRN_OUTLINE_STRIDE,
                      0.0f,
                      reach->valley};
}

/* The square of the distance from the box around each segment to the box around the vertices. */
static void find_gaps(const polyline *line, const float low[2], const float high[2],
                      float *restrict gaps)
{
    const float *restrict x = line->x, *restrict z = line->z;
    const int lanes = line->count;
    EACH_LANE (i) {
        const float across = trn_max(
            trn_max(low[0] - trn_max(x[i], x[i + 1]), trn_min(x[i], x[i + 1]) - high[0]), 0.0f);
        const float down = trn_max(
            trn_max(low[1] - trn_max(z[i], z[i + 1]), trn_min(z[i], z[i + 1]) - high[1]), 0.0f);
        gaps[i] = across * across + down * down;
    }
}

static void begin_sums(int lanes, lane_rivers *sums)
{
    EACH_LANE (i) {
        sums->away[i] = sums->edge[i] = 1e6f;
        sums->rounded_edge[i] = sums->level[i] = sums->half_width[i] = 0.0f;
        sums->flow_x[i] = sums->flow_z[i] = 0.0f;
        sums->mean_away[i] = sums->weight[i] = sums->datum[i] = 0.0f;
    }
}

/* Returns whether any of its segments was near enough to add. */
static bool add_reach(const trn_vicinity *near, const trn_reach *reach,
                      const trn_block *restrict block, lane_rivers *restrict sums)
{
    const int lanes = trn_block_lanes(block);
    const float spacing = near->plan->spacing;
    const int32_t origin_x = reach->origin_x, origin_z = reach->origin_z;
    const polyline line = line_of(reach, trn_level_cell(near->plan, block->level));
    float gaps[TRN_REACH_SEGMENTS];
    find_gaps(&line,
              (float[2]){(float)(near->rect.min_x - origin_x) * spacing,
                         (float)(near->rect.min_z - origin_z) * spacing},
              (float[2]){(float)(near->rect.max_x - origin_x) * spacing,
                         (float)(near->rect.max_z - origin_z) * spacing},
              gaps);
    lane_floats x, z;
    EACH_LANE (i) {
        x[i] = (float)(block->x[i] - origin_x) * spacing;
        z[i] = (float)(block->z[i] - origin_z) * spacing;
    }
    const float margin = reach->valley + trn_reach_widest(reach);
    bool added = false;
    for (int index = 0; index < line.count; index++) {
        if (gaps[index] >= margin * margin)
            continue;
        add_segment(&line, index, lanes, x, z, sums);
        added = true;
    }
    return added;
}

/* Returns false if no river is near any vertex. Where none is, `away` is 1. */
static bool find_rivers(const trn_vicinity *near, const trn_block *block, lane_rivers *rivers)
{
    const int lanes = trn_block_lanes(block);
    begin_sums(lanes, rivers);
    bool any = false;
    for (size_t i = 0; i < near->routed_count + near->placed_count; i++) {
        const trn_reach *reach =
            i < near->routed_count ? near->routed[i] : &near->placed[i - near->routed_count];
        if (trn_rects_overlap(reach->rect, near->rect))
            any |= add_reach(near, reach, block, rivers);
    }
    EACH_LANE (i) {
        const float away = rivers->away[i], edge = rivers->edge[i], weight = rivers->weight[i];
        const bool touched = away < UNTOUCHED;
        const float scale = 1.0f / (touched ? weight : 1.0f), rounded = trn_ease(edge / ROUNDING);
        const float mean_away = trn_mix(away, rivers->mean_away[i] * scale, rounded);
        const float half_width = rivers->half_width[i] * scale;
        rivers->away[i] = touched ? mean_away : 1.0f;
        rivers->rounded_edge[i] = trn_mix(edge, rivers->rounded_edge[i] * scale, rounded);
        rivers->level[i] = rivers->datum[i] + rivers->level[i] * scale;
        rivers->half_width[i] = touched ? half_width : 1.0f;
        rivers->flow_x[i] *= scale;
        rivers->flow_z[i] *= scale;
    }
    return any;
}

TRN_KERNEL river_site river_of(const lane_rivers *rivers, int i)
{
    return (river_site){rivers->away[i],  rivers->edge[i],       rivers->rounded_edge[i],
                        rivers->level[i], rivers->half_width[i], rivers->flow_x[i],
                        rivers->flow_z[i]};
}
