#include "grass/tiles.h"

#include "grass/budget.h"

/* Tiles are made as small as this many all round the eye allow, since small ones cull best. */
#define TILES_WANTED 2400.0f
#define CANDIDATES_PER_BLADE 3.0f

typedef struct chooser {
    trn_tiles *tiles;
    const trn_field *field;
    const trn_selection *selection;
    const trn_trails *trails;
    int64_t eye_x, eye_z; /* on the blades' lattice */
    const trn_sowing *sowing;
    vec3 focus;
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

static float widest_blade(const terrain_world_config *world)
{
    float widest = 0.0f;
    for (uint32_t i = 0; i < world->grass_count; i++)
        widest = trn_max(widest, world->grass[i].width * trn_max(world->grass[i].head_size, 1.0f));
    return 0.63f * widest;
}

static float distance_to(const chooser *self, const trn_box *box)
{
    vec3 gaps;
    for (int axis = 0; axis < 3; axis++)
        gaps[axis] = trn_gap(self->focus[axis], box->low[axis], box->high[axis]);
    return glm_vec3_norm(gaps);
}

/* Half the width of the widest blade whose root is in the box. */
static float widest_in(const chooser *self, trn_box box, float away)
{
    const terrain_renderer_config *config = self->field->config;
    const float farthest =
        trn_min(away + glm_vec3_distance(box.low, box.high), config->grass_distance);
    return self->widest * self->sowing->density[1] * trn_max(farthest / config->grass_near, 1.0f);
}

/* The box of all blades whose roots are in `box`, and which are up to `width` from their spines. */
static trn_box reach_of(const chooser *self, trn_box box, float width)
{
    for (int axis = 0; axis < 3; axis += 2) {
        box.low[axis] -= self->longest + width;
        box.high[axis] += self->longest + width;
    }
    box.high[1] += self->longest;
    return box;
}

/* A tile has every blade that appears at up to its own density of candidates. */
static bool is_too_sparse(const chooser *self, int level, float away)
{
    const float thinning = trn_min(self->field->config->grass_near / (away + 1e-3f), 1.0f);
    const float per_meter = TRN_BLADE_CELLS_PER_METER / (float)(1 << level);
    return self->sowing->density[0] * thinning * thinning > per_meter * per_meter;
}

/* What a tile learns from its parent. */
typedef struct bounds {
    trn_interval heights;
    bool exact; /* the heights are of the drawn ground, not of the whole world */
} bounds;

/* (x, z) counts tiles of `level`. */
static void choose(chooser *self, int64_t x, int64_t z, int level, bounds known)
{
    const terrain_renderer_config *config = self->field->config;
    const int64_t cells = (int64_t)self->tiles->side << level;
    const float size = (float)cells / TRN_BLADE_CELLS_PER_METER;
    const float *inside = self->sowing->eye_in_cell;
    const float left = ((float)(x * cells - self->eye_x) - inside[0]) / TRN_BLADE_CELLS_PER_METER;
    const float top = ((float)(z * cells - self->eye_z) - inside[1]) / TRN_BLADE_CELLS_PER_METER;
    trn_box box = {{left, known.heights.low, top}, {left + size, known.heights.high, top + size}};
    float away = distance_to(self, &box);
    if (away >= config->grass_distance)
        return;

    /* Heights are looked up once on the way down, where a tile is about the size of the ground's
     * patches: a larger one would search many, and a smaller one learn little. */
    const trn_focus *focus = &self->selection->focus;
    const float spacing = self->field->spacing;
    const float cell = trn_max(trn_max(away, focus->clearance * spacing) / focus->reach, spacing);
    const bool small = size <= cell * (float)self->field->tree.cells;
    if (!known.exact && (small || level == 0 || !is_too_sparse(self, level, away))) {
        known = (bounds){trn_selection_heights(self->selection, self->field, &box), true};
        box.low[1] = known.heights.low;
        box.high[1] = known.heights.high;
        away = distance_to(self, &box);
    }
    const float width = widest_in(self, box, away);
    const trn_box reach = reach_of(self, box, width);
    if (away >= config->grass_distance ||
        (config->frustum_culling && !trn_camera_sees(&self->selection->camera, &reach)) ||
        (known.exact && trn_horizon_hides(&self->selection->horizon, &reach)))
        return;

    trn_tiles *tiles = self->tiles;
    if (level > 0 && is_too_sparse(self, level, away)) {
        const int nearest = (left + 0.5f * size < 0.0f) + 2 * (top + 0.5f * size < 0.0f);
        for (int i = 0; i < 4; i++)
            choose(self, 2 * x + ((nearest ^ i) & 1), 2 * z + ((nearest ^ i) >> 1), level - 1,
                   known);
    } else if (tiles->count < TRN_MOST_TILES) {
        /* The lattice wraps at 2^32 cells, as the shader's arithmetic does. */
        const float half = 0.5f * (box.high[1] - box.low[1]);
        tiles->list[tiles->count++] =
            (trn_tile){{(int)(uint32_t)(x * tiles->side), (int)(uint32_t)(z * tiles->side), level,
                        (int)trn_trails_touching(self->trails, &box)},
                       {box.low[1] + half, half + self->longest + width,
                        trn_gap(self->focus[1], box.low[1], box.high[1])}};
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

void trn_tiles_choose(trn_tiles *tiles, const trn_field *field, const trn_selection *selection,
                      const trn_trails *trails, trn_sowing *sowing)
{
    const terrain_world_config *world = &field->world->state->config;
    const double *eye = selection->camera.eye, *focus = selection->focus.position;
    chooser self = {tiles,
                    field,
                    selection,
                    trails,
                    locate(eye[0], &sowing->eye_cell[0], &sowing->eye_in_cell[0]),
                    locate(eye[2], &sowing->eye_cell[1], &sowing->eye_in_cell[1]),
                    sowing,
                    .longest = trn_longest_blade(world),
                    .widest = widest_blade(world)};
    for (int axis = 0; axis < 3; axis++)
        self.focus[axis] = (float)(focus[axis] - eye[axis]);

    const float candidates = CANDIDATES_PER_BLADE * trn_grass_all_round(field->config);
    tiles->count = 0;
    tiles->side = 8;
    while (candidates > TILES_WANTED * (float)(tiles->side * tiles->side))
        tiles->side *= 2;

    const double distance = field->config->grass_distance;
    int level = 0;
    while (level < TRN_BLADE_TOP_LEVEL &&
           (tiles->side << level) < distance * TRN_BLADE_CELLS_PER_METER)
        level++;
    const double size = (tiles->side << level) / (double)TRN_BLADE_CELLS_PER_METER;
    const int rings = (int)ceil(distance / size);
    const int64_t x = (int64_t)floor(focus[0] / size), z = (int64_t)floor(focus[2] / size);
    for (int ring = 0; ring <= rings; ring++)
        for (int row = -ring; row <= ring; row++)
            for (int column = -ring; column <= ring; column += abs(row) == ring ? 1 : 2 * ring)
                choose(&self, x + column, z + row, level, (bounds){{-1e9f, 1e9f}, false});
}
