#include "grass/tiles.h"

#include "grass/budget.h"

/* Tiles are made as small as this many all round the eye allow, since small ones cull best. */
#define TILES_WANTED 2400.0f
#define CANDIDATES_PER_BLADE 3.0f

typedef struct chooser {
    trn_tiles *tiles;
    const terrain_renderer_config *config;
    const trn_selection *selection;
    trn_slack slack;
    int64_t eye_x, eye_z; /* on the blades' lattice */
    const trn_sowing *sowing;
    vec3 focus;
    float near, end; /* of the grass, in real metres from the focus */
    float split_distances[TRN_BLADE_TOP_LEVEL + 1]; /* a nearer tile of each level is too sparse */
    float longest;
    float widest; /* half of the widest blade, before it widens with distance */
} chooser;

float trn_longest_blade(const terrain_world_config *world)
{
    float longest = 0.0f;
    for (uint32_t i = 0; i < world->grass_count; i++)
        longest =
            trn_max(longest, world->grass[i].height * (1.22f + 0.61f * world->grass[i].clumping));
    return longest;
}

/* The factors are the largest of sowing.glsl and growth.glsl: by chance, and turned to the eye. */
static float widest_blade(const terrain_world_config *world)
{
    float widest = 0.0f;
    for (uint32_t i = 0; i < world->grass_count; i++)
        widest = trn_max(widest, world->grass[i].width * trn_max(world->grass[i].head_size, 1.0f));
    return 0.63f * 1.3f * (1.0f + TRN_STRAIGHT_WIDENING) * (1.0f + TRN_AERIAL_WIDENING) * widest;
}

static float distance_to(const chooser *self, const trn_box *box)
{
    vec3 gaps;
    for (int axis = 0; axis < 3; axis++)
        gaps[axis] = trn_gap(self->focus[axis], box->low[axis], box->high[axis]);
    return trn_max(glm_vec3_norm(gaps) - 1.5f * self->slack.across, 0.0f);
}

/* Half the width of the widest blade whose root is in the box. */
static float widest_in(const chooser *self, trn_box box, float away)
{
    const float farthest =
        trn_min(away + glm_vec3_distance(box.low, box.high), self->end) + 3.0f * self->slack.across;
    return self->widest * self->sowing->widening * trn_max(farthest / self->near, 1.0f);
}

/* The box of all blades whose roots are in `box`, and which are up to `width` from their spines. */
static trn_box reach_of(const chooser *self, trn_box box, float width)
{
    for (int axis = 0; axis < 3; axis += 2) {
        box.low[axis] -= self->longest + width;
        box.high[axis] += self->longest + width;
    }
    box.high[1] += self->longest + width;
    return trn_slack_spread(self->slack, box, 1.0f);
}

static bool is_too_sparse(const chooser *self, int level, float away)
{
    return level > 0 && away < self->split_distances[level];
}

/* What a tile learns from its parent. */
typedef struct bounds {
    trn_interval heights;
    bool exact; /* the heights are of the drawn ground, not of the whole world */
} bounds;

/* A tile's roots. (x, z) counts tiles of `level`. */
static trn_box make_box(const chooser *self, int64_t x, int64_t z, int level, trn_interval heights)
{
    const int64_t cells = (int64_t)self->tiles->side << level;
    const float size = (float)cells / TRN_BLADE_CELLS_PER_METER;
    const float *inside = self->sowing->eye_in_cell;
    const float left = ((float)(x * cells - self->eye_x) - inside[0]) / TRN_BLADE_CELLS_PER_METER;
    const float top = ((float)(z * cells - self->eye_z) - inside[1]) / TRN_BLADE_CELLS_PER_METER;
    return (trn_box){{left, heights.low, top}, {left + size, heights.high, top + size}};
}

static bool is_in_frustum(const chooser *self, const trn_box *reach)
{
    return !self->config->frustum_culling ||
           trn_slack_sees(self->slack, &self->selection->camera, reach);
}

/* Counts all of a tile's blades, as dense as at its nearest, for each detail that it may hold. */
static void count_needs(const chooser *self, trn_box box)
{
    const float nearest = distance_to(self, &box), zoom = self->selection->focus.zoom;
    const float farthest = nearest + glm_vec3_distance(box.low, box.high);
    const float side = (box.high[0] - box.low[0]) * trn_min(self->near / (nearest + 1e-3f), 1.0f);
    const float *ends = self->sowing->detail_ends;
    for (int detail = 0; detail < TRN_BLADE_DETAILS; detail++)
        if (nearest < ends[detail] * zoom && (detail == 0 || farthest >= ends[detail - 1] * zoom))
            self->tiles->needs[detail] += side * side * self->config->grass_density;
}

static void add_tile(chooser *self, int64_t x, int64_t z, int level, const trn_box *box,
                     float width)
{
    trn_tiles *tiles = self->tiles;
    if (tiles->count == TRN_MOST_TILES)
        return;
    if (self->selection->focus.zoom > 1.0f)
        count_needs(self, *box);
    /* The lattice wraps at 2^32 cells, as the shader's arithmetic does. */
    const float half = 0.5f * (box->high[1] - box->low[1]);
    tiles->list[tiles->count++] = (trn_tile){
        {(int)(uint32_t)(x * tiles->side), (int)(uint32_t)(z * tiles->side), level, 0},
        {box->low[1] + half, half + self->longest + width,
         trn_gap(self->focus[1], box->low[1] - self->slack.up, box->high[1] + self->slack.up)}};
}

/* Heights are looked up once on the way down, where a tile is about the size of the ground's
 * patches: a larger one would search many, and a smaller one learn little. */
static bool is_time_to_bound(const chooser *self, const trn_box *box, int level, float away)
{
    const trn_focus *focus = &self->selection->focus;
    const float spacing = focus->spacing;
    const float cell = trn_max(trn_max(away, focus->clearance * spacing) / focus->reach, spacing);
    return box->high[0] - box->low[0] <= cell * (float)self->config->chunk_cells ||
           !is_too_sparse(self, level - 1, away);
}

static void choose(chooser *self, int64_t x, int64_t z, int level, bounds known)
{
    trn_box box = make_box(self, x, z, level, known.heights);
    float away = distance_to(self, &box);
    if (away >= self->end)
        return;
    const float width = widest_in(self, box, away);
    trn_box reach = reach_of(self, box, width);
    if (!is_in_frustum(self, &reach))
        return;
    if (!known.exact && is_time_to_bound(self, &box, level, away)) {
        const trn_interval heights = trn_selection_heights(self->selection, &box);
        if (heights.low <= heights.high)
            choose(self, x, z, level, (bounds){heights, true});
        return;
    }
    if (known.exact &&
        trn_horizon_hides(&self->selection->horizon, trn_footprint_of(&reach), reach.high[1]))
        return;
    if (!is_too_sparse(self, level, away)) {
        add_tile(self, x, z, level, &box, width);
        return;
    }

    /* Children that will not split again are most of all tiles, and get the frustum's
     * test alone. */
    const bool last_split = !is_too_sparse(self, level - 1, away);
    const int nearest = (box.low[0] + box.high[0] < 0.0f) + 2 * (box.low[2] + box.high[2] < 0.0f);
    for (int i = 0; i < 4; i++) {
        const int64_t child_x = 2 * x + ((nearest ^ i) & 1), child_z = 2 * z + ((nearest ^ i) >> 1);
        if (!last_split) {
            choose(self, child_x, child_z, level - 1, known);
            continue;
        }
        box = make_box(self, child_x, child_z, level - 1, known.heights);
        reach = reach_of(self, box, width);
        if (is_in_frustum(self, &reach))
            add_tile(self, child_x, child_z, level - 1, &box, width);
    }
}

static int64_t locate(double position, int *wrapped, float *inside)
{
    const double cells = position * TRN_BLADE_CELLS_PER_METER;
    const int64_t cell = (int64_t)floor(cells);
    *wrapped = (int)(uint32_t)cell;
    *inside = (float)(cells - (double)cell);
    return cell;
}

/* From the largest tiles, in rings around the focus. */
static void choose_all(chooser *self)
{
    /* A tile has every blade that appears at up to its own density of candidates. */
    for (int level = 1; level <= TRN_BLADE_TOP_LEVEL; level++) {
        const float excess =
            sqrtf(self->sowing->density) * (float)(1 << level) / TRN_BLADE_CELLS_PER_METER;
        self->split_distances[level] = excess > 1.0f ? self->near * excess : 0.0f;
    }

    trn_tiles *tiles = self->tiles;
    tiles->count = 0;
    memset(tiles->needs, 0, sizeof tiles->needs);
    tiles->side = 8;
    while (CANDIDATES_PER_BLADE * tiles->key.all_round >
           TILES_WANTED * (float)(tiles->side * tiles->side))
        tiles->side *= 2;

    const float end = self->end + self->slack.across;
    int level = 0;
    while (level < TRN_BLADE_TOP_LEVEL &&
           (float)(tiles->side << level) < end * TRN_BLADE_CELLS_PER_METER)
        level++;
    const double size = (tiles->side << level) / (double)TRN_BLADE_CELLS_PER_METER;
    const double *focus = self->selection->focus.position;
    const int rings = (int)ceil(end / size);
    const int64_t x = (int64_t)floor(focus[0] / size), z = (int64_t)floor(focus[2] / size);
    const bounds anywhere = {{self->focus[1] - end, self->focus[1] + end}, false};
    for (int ring = 0; ring <= rings; ring++)
        for (int row = -ring; row <= ring; row++)
            for (int column = -ring; column <= ring; column += abs(row) == ring ? 1 : 2 * ring)
                choose(self, x + column, z + row, level, anywhere);
}

/* Trails move while tiles are kept, so they are looked for in every update. */
static void mark_trails(trn_tiles *tiles, const trn_trails *trails, const trn_sowing *sowing)
{
    for (trn_tile *tile = tiles->list; tile < tiles->list + tiles->count; tile++) {
        const int level = tile->place[2];
        trn_box box = {0};
        for (int i = 0; i < 2; i++) {
            const int32_t cells =
                (int32_t)(((uint32_t)tile->place[i] << level) - (uint32_t)sowing->eye_cell[i]);
            const int axis = 2 * i;
            box.low[axis] = ((float)cells - sowing->eye_in_cell[i]) / TRN_BLADE_CELLS_PER_METER;
            box.high[axis] =
                box.low[axis] + (float)(tiles->side << level) / TRN_BLADE_CELLS_PER_METER;
        }
        tile->place[3] = (int)trn_trails_touching(trails, &box);
    }
}

bool trn_tiles_choose(trn_tiles *tiles, const trn_context *context, const trn_selection *selection,
                      const trn_trails *trails, float range, trn_sowing *sowing)
{
    const terrain_renderer_config *config = context->config;
    const terrain_world_config *world = &context->world->state->config;
    const double *eye = selection->camera.eye, *focus = selection->focus.position;
    chooser self = {tiles,
                    config,
                    selection,
                    selection->culling.slack,
                    locate(eye[0], &sowing->eye_cell[0], &sowing->eye_in_cell[0]),
                    locate(eye[2], &sowing->eye_cell[1], &sowing->eye_in_cell[1]),
                    sowing,
                    .near = config->grass_near * range * selection->focus.zoom,
                    .end = config->grass_distance * range * selection->focus.zoom,
                    .longest = trn_longest_blade(world),
                    .widest = widest_blade(world)};
    for (int axis = 0; axis < 3; axis++)
        self.focus[axis] = (float)(focus[axis] - eye[axis]);

    const trn_tiles_key key = {
        selection->culling.update,  self.near, self.end, sowing->density, self.longest, self.widest,
        trn_grass_all_round(config)};
    const bool kept = memcmp((const char *)&key, (const char *)&tiles->key, sizeof key) == 0;
    if (!kept) {
        tiles->key = key;
        tiles->key.culled = selection->culling.is_new ? key.culled : 0;
        tiles->eye_height = eye[1];
        choose_all(&self);
    }
    sowing->rise = (float)(eye[1] - tiles->eye_height);
    const bool marks = trails->active || tiles->have_trails;
    if (marks)
        mark_trails(tiles, trails, sowing);
    tiles->have_trails = trails->active != 0;
    return !kept || marks;
}
