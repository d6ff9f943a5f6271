#include "field/shadows.h"

#include "world/channels.h"

#include <stdlib.h>

static const trn_shader heights_shader = {.compute = "field/shadow_heights.comp",
                                          .reads_recipe = true};
static const trn_shader light_shader = {.compute = "field/shadow_light.comp", .standalone = true};
const trn_shader *const trn_shadow_shaders[] = {&heights_shader, &light_shader, NULL};

const trn_uniform_group trn_shadow_uniforms = TRN_UNIFORM_GROUP("trn_shadow_", TRN_SHADOW_UNIFORMS);

enum {
    /* The light's bearing counts in this many steps to a turn, so that a slow sun seldom outdates a
     * tile. One step moves the tip of a kilometre's shadow by 6 m, which is under a texel. */
    BEARING_STEPS = 1024,
    ELEVATION_STEPS = 128, /* of its sine */
    STALE_SHARE = 4 /* stale tiles take 1 / this of the budget: all that a moving sun may cost */
};

typedef struct planner {
    trn_shadows *shadows;
    trn_field *field;
    const trn_focus *focus;
    trn_budget *time;
    int jobs_left;
} planner;

terrain_result trn_shadows_create(trn_shadows *shadows, trn_gpu *gpu, int size, bool crowns,
                                  terrain_error *error)
{
    shadows->tiles_across = size / TRN_SHADOW_TILE;
    if (size == 0)
        return TERRAIN_OK;
    trn_texture_plan plan = {"the shadow map", GL_R32F, size, size, .layers = TRN_HEIGHT_CASCADES};
    TRN_TRY(trn_texture_create(gpu, plan, &shadows->heights, error));
    plan.format = GL_RGBA8;
    plan.layers = TRN_FIRST_CROWN_LAYER + (crowns ? TRN_CROWN_LAYERS : 0);
    plan.filtered = plan.repeats = true;
    TRN_TRY(trn_texture_create(gpu, plan, &shadows->light, error));
    TRN_TRY(trn_jobs_create(gpu, &shadows->height_jobs, error));
    return trn_jobs_create(gpu, &shadows->light_jobs, error);
}

void trn_shadows_destroy(trn_shadows *shadows, trn_gpu *gpu)
{
    trn_texture_destroy(gpu, &shadows->heights);
    trn_texture_destroy(gpu, &shadows->light);
    trn_stream_destroy(gpu, &shadows->height_jobs.stream);
    trn_stream_destroy(gpu, &shadows->light_jobs.stream);
}

static int level_of(const trn_shadows *shadows, int cascade)
{
    return shadows->first_level + cascade * TRN_CASCADE_SHIFT;
}

static int32_t tile_size(const trn_shadows *shadows, int cascade)
{
    return TRN_SHADOW_TILE << level_of(shadows, cascade);
}

static trn_rect tile_rect(const trn_shadows *shadows, int cascade, int32_t x, int32_t z)
{
    const int32_t size = tile_size(shadows, cascade);
    return (trn_rect){x * size, z * size, x * size + size - 1, z * size + size - 1};
}

static trn_shadow_tile *tile_at(const trn_shadows *shadows, trn_shadow_tile *tiles, int32_t x,
                                int32_t z)
{
    const int mask = shadows->tiles_across - 1;
    return &tiles[(z & mask) * shadows->tiles_across + (x & mask)];
}

static bool holds(const trn_shadow_tile *tile, int32_t x, int32_t z)
{
    return tile->filled && tile->x == x && tile->z == z;
}

/* In tiles. A light tile reads the heights of its neighbours, which must fit the texture too. */
static float light_radius(const trn_shadows *shadows)
{
    return 0.5f * (float)(shadows->tiles_across - 3);
}

static void outdate(const planner *self, trn_shadow_tile *tiles, int cascade, trn_rect rect,
                    int32_t margin)
{
    const trn_shadows *shadows = self->shadows;
    for (int i = 0; i < shadows->tiles_across * shadows->tiles_across; i++) {
        trn_shadow_tile *tile = &tiles[i];
        if (!tile->filled || tile->stale_since)
            continue;
        const trn_rect around =
            trn_rect_union(tile_rect(shadows, cascade, tile->x - margin, tile->z - margin),
                           tile_rect(shadows, cascade, tile->x + margin, tile->z + margin));
        if (trn_rects_overlap(trn_rect_influence(around, level_of(shadows, cascade)), rect))
            tile->stale_since = self->field->update;
    }
}

/* A change casts its shadow about as far as it is wide, or one tile. */
static void outdate_heights(const planner *self, trn_rect rect)
{
    trn_shadows *shadows = self->shadows;
    const int64_t width = (int64_t)rect.max_x - rect.min_x + rect.max_z - rect.min_z;
    for (int cascade = 0; cascade < TRN_HEIGHT_CASCADES; cascade++) {
        outdate(self, shadows->height_tiles[cascade], cascade, rect, 0);
        const int64_t tiles = 1 + width / tile_size(shadows, cascade);
        if (cascade < TRN_LIGHT_CASCADES)
            outdate(self, shadows->light_tiles[cascade], cascade, rect,
                    tiles < 8 ? (int32_t)tiles : 8);
    }
}

int trn_shadows_first_level(const terrain_renderer_config *config, float spacing)
{
    const float radius = 0.5f * ((float)config->shadow_size / TRN_SHADOW_TILE - 3.0f);
    int level = 0;
    while (config->shadow_size && level < TRN_MAX_LEVEL - 2 * TRN_CASCADE_SHIFT &&
           radius * (float)(TRN_SHADOW_TILE << (level + TRN_CASCADE_SHIFT)) <
               0.6f * config->view_distance / spacing)
        level++;
    return level;
}

static void follow(const planner *self)
{
    trn_shadows *shadows = self->shadows;
    const int level = trn_shadows_first_level(self->field->config, self->field->spacing);
    if (level != shadows->first_level) {
        shadows->first_level = level;
        memset(shadows->height_tiles, 0, sizeof shadows->height_tiles);
        memset(shadows->light_tiles, 0, sizeof shadows->light_tiles);
    }

    for (trn_change change; trn_changes_next(&self->field->changes, &shadows->revision, &change);)
        if (trn_change_touches(change, TRN_CHANGE_HEIGHTS))
            outdate_heights(self, change.rect);

    const float azimuth = self->field->world->state->daylight.azimuth;
    const int steps = (int)(trn_wrap(azimuth, 360.0) / 360.0f * BEARING_STEPS + 0.5f);
    const int bearing = steps % BEARING_STEPS * (65536 / BEARING_STEPS);
    /* The ground's own shadow holds at any elevation, but not the height at which it ends. */
    const int elevation = (int)(self->field->world->state->daylight.direction[1] * ELEVATION_STEPS);
    const bool moved = bearing != shadows->bearing || elevation != shadows->elevation;
    for (int cascade = 0; moved && cascade < TRN_LIGHT_CASCADES; cascade++)
        outdate(self, shadows->light_tiles[cascade], cascade, TRN_RECT_ALL, 0);
    shadows->bearing = bearing;
    shadows->elevation = elevation;
}

/* Queues the heights around a light tile, in its own cascade and the coarser ones. Returns false if
 * the budget ran out first. Heights that were outdated after the tile are used as they are, so that
 * a world that changes in every frame still gets shadows; `stale_since` then says when that was. */
static bool require_heights(planner *self, const trn_tile_request *wanted, uint64_t *stale_since)
{
    trn_shadows *shadows = self->shadows;
    for (int cascade = wanted->cascade; cascade < TRN_HEIGHT_CASCADES; cascade++) {
        const int shift = (cascade - wanted->cascade) * TRN_CASCADE_SHIFT;
        for (int i = 0; i < 9; i++) {
            const int32_t x = (wanted->x >> shift) + i % 3 - 1,
                          z = (wanted->z >> shift) + i / 3 - 1;
            trn_shadow_tile *tile = tile_at(shadows, shadows->height_tiles[cascade], x, z);
            if (holds(tile, x, z) && (!tile->stale_since || tile->stale_since > wanted->since)) {
                *stale_since = tile->stale_since > *stale_since ? tile->stale_since : *stale_since;
                continue;
            }
            const trn_rect rect = tile_rect(shadows, cascade, x, z);
            const int level = level_of(shadows, cascade);
            const trn_page_span span = {~(1u << TRN_CHANNEL_HOLES | 1u << TRN_CHANNEL_MAPS), rect,
                                        level};
            if (self->jobs_left <= 0 ||
                trn_pages_require(&self->field->pages, span, self->time) != TRN_PAGES_READY)
                return false;
            trn_jobs_add(&shadows->height_jobs, rect.min_x, rect.min_z, level, 0, cascade);
            *tile = (trn_shadow_tile){x, z, true, 0};
            self->jobs_left--;
        }
    }
    return true;
}

/* The oldest first, so that none starves; then the nearest. */
static int compare_requests(const void *first, const void *second)
{
    const trn_tile_request *a = first, *b = second;
    if (a->since != b->since)
        return a->since < b->since ? -1 : 1;
    if (a->gap_squared != b->gap_squared)
        return a->gap_squared < b->gap_squared ? -1 : 1;
    return a->cascade != b->cascade ? a->cascade - b->cascade
           : a->z != b->z           ? a->z - b->z
                                    : a->x - b->x;
}

/* Requests the light tiles that are missing or stale, and sets each cascade's filled radius. */
static void survey(const planner *self)
{
    trn_shadows *shadows = self->shadows;
    const float radius = light_radius(shadows);
    shadows->pending = shadows->missing = 0;
    for (int cascade = 0; cascade < TRN_LIGHT_CASCADES; cascade++) {
        const int32_t size = tile_size(shadows, cascade);
        const double focus_x = (self->focus->place.x + self->focus->place.u) / size;
        const double focus_z = (self->focus->place.z + self->focus->place.v) / size;
        const int32_t left = (int32_t)floor(focus_x - radius);
        float filled = radius * radius;
        for (int32_t z = (int32_t)floor(focus_z - radius); z < focus_z + radius; z++) {
            for (int32_t x = left; x < focus_x + radius; x++) {
                const trn_shadow_tile *tile = tile_at(shadows, shadows->light_tiles[cascade], x, z);
                const bool missing = !holds(tile, x, z);
                if (!missing && !tile->stale_since)
                    continue;
                const float gap_x = trn_gap((float)(focus_x - x), 0.0f, 1.0f);
                const float gap_z = trn_gap((float)(focus_z - z), 0.0f, 1.0f);
                const float gap_squared = gap_x * gap_x + gap_z * gap_z;
                if (gap_squared >= radius * radius)
                    continue;
                shadows->requests[shadows->pending++] =
                    (trn_tile_request){missing ? self->field->update : tile->stale_since,
                                       gap_squared,
                                       cascade,
                                       x,
                                       z,
                                       missing};
                shadows->missing += missing;
                filled = missing ? trn_min(filled, gap_squared) : filled;
            }
        }
        shadows->radii[cascade] = sqrtf(filled) * (float)size * self->field->spacing;
    }
}

/* Serves the missing or the stale tiles, in order, with up to `jobs`. */
static void serve(planner *self, bool missing, int jobs)
{
    trn_shadows *shadows = self->shadows;
    const int held = self->jobs_left - jobs;
    self->jobs_left = jobs;
    for (int i = 0; i < shadows->pending; i++) {
        const trn_tile_request *wanted = &shadows->requests[i];
        uint64_t stale_since = 0;
        if (wanted->missing != missing)
            continue;
        if (!require_heights(self, wanted, &stale_since) || self->jobs_left <= 0)
            break;
        const trn_rect rect = tile_rect(shadows, wanted->cascade, wanted->x, wanted->z);
        trn_jobs_add(&shadows->light_jobs, rect.min_x, rect.min_z,
                     level_of(shadows, wanted->cascade), shadows->bearing, wanted->cascade);
        *tile_at(shadows, shadows->light_tiles[wanted->cascade], wanted->x, wanted->z) =
            (trn_shadow_tile){wanted->x, wanted->z, true, stale_since};
        self->jobs_left--;
    }
    self->jobs_left += held;
}

void trn_shadows_plan(trn_shadows *shadows, trn_field *field, const trn_focus *focus,
                      trn_budget *budget)
{
    if (!shadows->tiles_across)
        return;
    planner self = {shadows, field, focus, budget, (int)field->config->chunk_budget};
    follow(&self);
    survey(&self);
    if (!shadows->pending)
        return;
    qsort(shadows->requests, (size_t)shadows->pending, sizeof *shadows->requests, compare_requests);
    /* With a budget of one, the two kinds take turns. */
    const int for_stale = (self.jobs_left + (int)(shadows->plans++ % STALE_SHARE)) / STALE_SHARE;
    const double for_missing = trn_budget_hold_back(budget, shadows->missing ? 0.75 : 0.0);
    serve(&self, false, for_stale);
    budget->left += for_missing;
    serve(&self, true, self.jobs_left);
    survey(&self);
}

static terrain_result run(trn_shaders *shaders, const trn_shader *shader, trn_jobs *jobs,
                          const trn_texture *target, terrain_error *error)
{
    if (jobs->count == 0)
        return TERRAIN_OK;
    trn_gpu *gpu = shaders->gpu;
    TRN_TRY(trn_shaders_use(shaders, shader, 0, error));
    trn_image_bind(gpu, 0, target, GL_WRITE_ONLY);
    trn_dispatch(gpu, TRN_SHADOW_TILE, TRN_SHADOW_TILE, trn_jobs_submit(gpu, jobs));
    gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    return TERRAIN_OK;
}

terrain_result trn_shadows_build(trn_shadows *shadows, trn_shaders *shaders, terrain_error *error)
{
    TRN_TRY(run(shaders, &heights_shader, &shadows->height_jobs, &shadows->heights, error));
    trn_texture_bind(shaders->gpu, TRN_UNIT_OWN_0, &shadows->heights);
    return run(shaders, &light_shader, &shadows->light_jobs, &shadows->light, error);
}

void trn_shadows_describe(const trn_shadows *shadows, const trn_camera *camera, float spacing,
                          trn_shadow_values *values)
{
    for (int cascade = 0; shadows->tiles_across && cascade < TRN_LIGHT_CASCADES; cascade++) {
        const double texel = ldexp(spacing, level_of(shadows, cascade));
        const double width = texel * shadows->light.width;
        values->origins[cascade][0] = trn_wrap((camera->eye[0] + texel / 2) / width, 1.0);
        values->origins[cascade][1] = trn_wrap((camera->eye[2] + texel / 2) / width, 1.0);
        values->scales[cascade] = (float)(1.0 / width);
        values->radii[cascade] = trn_max(shadows->radii[cascade] - (float)texel, 0.0f);
    }
}
