#include "objects/tiles.h"

#include "field/pages.h"
#include "world/channels.h"
#include "gpu/lazy.h"

#include <stdlib.h>

enum {
    MOST_PAGES =
        TRN_DATA_WIDTH * 2048 / TRN_PAGE_OBJECTS, /* as tall a texture as ES 3.1 promises */
    ALWAYS_IN_VIEW = 2, /* tiles from the focus: they shade what is seen */
    SIZE_CLASSES = 4
};

typedef struct streamer {
    trn_object_tiles *tiles;
    const trn_context *context;
    trn_budget *budget;
    trn_object_tile *scratch;
    trn_tile_watcher watcher;
    float ahead[2]; /* x and z of the view's direction */

    uint32_t count; /* in the batch */
    int32_t x[TRN_MOST_PIECES], z[TRN_MOST_PIECES];
    terrain_result results[TRN_MOST_PIECES];
} streamer;

typedef enum urgency {
    MISSING_IN_VIEW,
    STALE,
    MISSING,
    WHOLE
} urgency;

int trn_object_tiles_radius(float distance)
{
    return (int)ceilf(distance / TRN_OBJECT_TILE + 1.5f);
}

static float sown_density(const terrain_object_kind *kind)
{
    return kind->density * (1.0f - 0.4f * kind->grouping) * (1.0f - 0.6f * kind->below_cliffs);
}

/* A candidate stands if no stronger one has it within its clearance. Half of each kind's claims are
 * left out of that, since kinds share only part of their ground. */
float trn_object_density(const terrain_world *world, uint32_t index)
{
    const terrain_world_config *config = &world->state->config;
    const trn_kind_rules *kinds = world->state->objects.kinds;
    float rivals = 0.0f;
    for (uint32_t i = 0; i < config->object_count && !kinds[index].likes_shade; i++)
        if (kinds[i].clearance >= kinds[index].clearance)
            rivals += (i == index ? 0.3f : 0.5f) * 1e-4f * TRN_PI * kinds[i].clearance *
                      kinds[i].clearance * sown_density(&config->objects[i]) *
                      config->objects[i].in_woods;
    return sown_density(&config->objects[index]) / (1.0f + rivals);
}

/* Within this, tiles are whole. */
static int small_radius(int radius)
{
    return trn_object_tiles_radius((float)((radius - 1) * TRN_OBJECT_TILE) *
                                   trn_object_range(TRN_SMALL_OBJECT));
}

int trn_object_tiles_need(const terrain_world *source, int radius)
{
    const terrain_world_config *world = &source->state->config;
    const float whole = trn_min((float)(small_radius(radius) + 1) / (float)radius, 1.0f);
    float in_woods = 0.0f, at_edges = 0.0f, in_open = 0.0f;
    for (uint32_t i = 0; i < world->object_count; i++) {
        const terrain_object_kind *kind = &world->objects[i];
        const float density = trn_object_density(source, i) *
                              (source->state->objects.kinds[i].minor ? whole * whole : 1.0f);
        in_woods += density * kind->in_woods;
        at_edges += density * kind->at_edges;
        in_open += density * kind->in_open;
    }
    /* A view has at most a little more than its share of woods, and is mostly not edges. */
    in_woods = trn_mix(in_open, in_woods, trn_saturate(world->woods.coverage + 0.2f));
    const float body = trn_max(in_woods, in_open),
                most = trn_max(body, 0.7f * body + 0.3f * at_edges);
    const float per_tile = most * 1e-4f * TRN_OBJECT_TILE * TRN_OBJECT_TILE / TRN_PAGE_OBJECTS;
    return (int)trn_min(TRN_BEARING_SHARE * (per_tile + 0.6f) * TRN_PI * (float)(radius * radius),
                        MOST_PAGES);
}

static int compare_offsets(const void *a, const void *b)
{
    const trn_tile_offset *first = a, *second = b;
    return first->x * first->x + first->z * first->z - second->x * second->x -
           second->z * second->z;
}

static bool is_within(int64_t x, int64_t z, int radius)
{
    return x * x + z * z <= (int64_t)radius * radius;
}

terrain_result trn_object_tiles_create(trn_object_tiles *tiles, trn_gpu *gpu, int radius,
                                       int page_count, terrain_error *error)
{
    *tiles = (trn_object_tiles){.radius = radius,
                                .side = 8,
                                .page_count = page_count < MOST_PAGES ? page_count : MOST_PAGES};
    while (tiles->side <= 2 * radius)
        tiles->side *= 2;
    const size_t across = 2 * (size_t)radius + 1, side = (size_t)tiles->side;
    tiles->grid = trn_allocate(&gpu->allocator, side * side, sizeof *tiles->grid, error);
    tiles->offsets = trn_allocate(&gpu->allocator, across * across, sizeof *tiles->offsets, error);
    tiles->pages =
        trn_allocate(&gpu->allocator, (size_t)tiles->page_count, sizeof *tiles->pages, error);
    if (!tiles->grid || !tiles->offsets || !tiles->pages)
        return TERRAIN_ERROR_MEMORY;

    for (int z = -radius; z <= radius; z++)
        for (int x = -radius; x <= radius; x++)
            if (is_within(x, z, radius))
                tiles->offsets[tiles->offset_count++] = (trn_tile_offset){(int16_t)x, (int16_t)z};
    qsort(tiles->offsets, (size_t)tiles->offset_count, sizeof *tiles->offsets, compare_offsets);
    for (int i = 0; i < tiles->page_count; i++)
        tiles->pages[i].next = i + 1;
    tiles->free_count = tiles->page_count;
    const trn_texture_plan plan =
        trn_data_plan("the objects' places", GL_RG32UI, tiles->page_count, TRN_PAGE_OBJECTS);
    return trn_texture_create(gpu, plan, &tiles->pool, error);
}

void trn_object_tiles_destroy(trn_object_tiles *tiles, trn_gpu *gpu)
{
    trn_free(&gpu->allocator, tiles->grid);
    trn_free(&gpu->allocator, tiles->offsets);
    trn_free(&gpu->allocator, tiles->pages);
    trn_texture_destroy(gpu, &tiles->pool);
    *tiles = (trn_object_tiles){0};
}

bool trn_object_tiles_want(const trn_object_tiles *tiles, int32_t x, int32_t z)
{
    return is_within((int64_t)x - tiles->x, (int64_t)z - tiles->z, tiles->wanted_radius);
}

trn_page_job trn_object_tiles_job(const trn_object_tiles *tiles, const trn_held_tile *tile,
                                  int page, const trn_camera *camera)
{
    return (trn_page_job){
        .x = (float)((double)tile->x * TRN_OBJECT_TILE - camera->eye[0]),
        .z = (float)((double)tile->z * TRN_OBJECT_TILE - camera->eye[2]),
        .grown = trn_ease((float)(tiles->update - tile->arrival + 1) / TRN_GROWING_UPDATES),
        .page = page,
        .count = tiles->pages[page].count,
    };
}

static bool is_near(const trn_object_tiles *tiles, int32_t x, int32_t z, int margin)
{
    return is_within((int64_t)x - tiles->x, (int64_t)z - tiles->z,
                     small_radius(tiles->wanted_radius) + margin);
}

/* Those of a tile's pages that hold nothing as tall as `height`. */
static void free_pages(trn_object_tiles *tiles, trn_held_tile *tile, float height)
{
    for (int *link = &tile->first_page; tile->held && *link != TRN_NO_PAGE;) {
        const int page = *link;
        if (tiles->pages[page].tallest >= height) {
            link = &tiles->pages[page].next;
            continue;
        }
        *link = tiles->pages[page].next;
        tiles->pages[page].next = tiles->free_page;
        tiles->free_page = page;
        tiles->free_count++;
    }
}

/* Two words, which shaders/objects/standing.glsl unpacks. The height is a half. */
static void pack(const trn_standing *object, const trn_held_tile *tile, uint32_t words[2])
{
    const uint32_t x =
        (uint32_t)((object->x - (double)tile->x * TRN_OBJECT_TILE) * TRN_STEPS_PER_METER);
    const uint32_t z =
        (uint32_t)((object->z - (double)tile->z * TRN_OBJECT_TILE) * TRN_STEPS_PER_METER);
    const uint32_t shape = (uint32_t)object->kind * TRN_OBJECT_VARIANTS + object->variant;
    const uint32_t turn = (uint32_t)(object->rotation * (256.0f / 360.0f) + 0.5f) & 0xff;
    words[0] = (x & 0xfff) | (z & 0xfff) << 12 | shape << 24;
    words[1] = trn_to_half(object->height) | turn << 16 | (uint32_t)object->tint << 24;
}

/* From 0, for those that are drawn furthest. */
static int size_class(float height)
{
    return (height < 6.0f) + (height < 3.0f) + (height < TRN_SMALL_OBJECT);
}

/* Links the objects by size, and within a size along a Hilbert curve. Returns the first. */
static uint32_t sort_objects(const trn_held_tile *tile, trn_object_tile *placed)
{
    static const uint8_t curve[4][4] = {
        {0, 1, 14, 15}, {3, 2, 13, 12}, {4, 7, 8, 11}, {5, 6, 9, 10}};
    uint32_t firsts[16 * SIZE_CLASSES] = {0}, *lasts[16 * SIZE_CLASSES] = {0};
    for (uint32_t i = 0; i < placed->count; i++) {
        trn_standing *object = &placed->objects[i];
        const int x = (int)(object->x - (double)tile->x * TRN_OBJECT_TILE) * 4 / TRN_OBJECT_TILE;
        const int z = (int)(object->z - (double)tile->z * TRN_OBJECT_TILE) * 4 / TRN_OBJECT_TILE;
        const int bucket = 16 * size_class(object->height) + curve[z & 3][x & 3];
        *(lasts[bucket] ? lasts[bucket] : &firsts[bucket]) = i;
        lasts[bucket] = &object->next;
    }
    uint32_t first = 0;
    for (int bucket = 16 * SIZE_CLASSES - 1; bucket >= 0; bucket--) {
        if (lasts[bucket]) {
            *lasts[bucket] = first;
            first = firsts[bucket];
        }
    }
    return first;
}

static void enter(trn_object_page *page, const uint32_t words[2])
{
    for (int axis = 0; axis < 2; axis++) {
        const uint8_t meters = (uint8_t)((words[0] >> 12 * axis & 0xfff) / TRN_STEPS_PER_METER);
        page->low[axis] = page->count && page->low[axis] < meters ? page->low[axis] : meters;
        page->high[axis] = page->high[axis] > meters ? page->high[axis] : (uint8_t)(meters + 1);
    }
    page->count++;
}

static void write_pages(const streamer *self, trn_held_tile *tile, trn_object_tile *placed)
{
    trn_object_tiles *tiles = self->tiles;
    uint32_t words[TRN_PAGE_OBJECTS][2] = {0};
    int *link = &tile->first_page, page = TRN_NO_PAGE;
    size_t done = 0;
    for (uint32_t i = sort_objects(tile, placed); done < placed->count;
         i = placed->objects[i].next) {
        const trn_standing *object = &placed->objects[i];
        if (done % TRN_PAGE_OBJECTS == 0) {
            *link = page = tiles->free_page;
            tiles->free_page = tiles->pages[page].next;
            tiles->free_count--;
            tiles->pages[page] = (trn_object_page){.next = TRN_NO_PAGE};
            link = &tiles->pages[page].next;
        }
        trn_object_page *own = &tiles->pages[page];
        own->tallest = trn_max(own->tallest, object->height);
        tile->tallest = trn_max(tile->tallest, object->height);
        tiles->tallest[object->kind] = trn_max(tiles->tallest[object->kind], object->height);
        pack(object, tile, words[own->count]);
        enter(own, words[own->count]);
        if (++done == placed->count || own->count == TRN_PAGE_OBJECTS)
            trn_texture_update(self->context->gpu, &tiles->pool,
                               trn_data_column(page, TRN_PAGE_OBJECTS),
                               trn_data_row(page, TRN_PAGE_OBJECTS),
                               TRN_PAGE_OBJECTS / TRN_DATA_ROWS, TRN_DATA_ROWS, words);
    }
}

static void hold(const streamer *self, int32_t x, int32_t z, trn_object_tile *placed)
{
    trn_object_tiles *tiles = self->tiles;
    trn_held_tile *tile =
        &tiles->grid[(z & (tiles->side - 1)) * tiles->side + (x & (tiles->side - 1))];
    const bool is_new = !trn_object_tiles_find(tiles, x, z);
    free_pages(tiles, tile, INFINITY);
    const size_t room = (size_t)tiles->free_count * TRN_PAGE_OBJECTS;
    if (placed->count > room) {
        placed->count = room;
        tiles->overflowed = tiles->page_count < MOST_PAGES;
    }
    *tile = (trn_held_tile){x,
                            z,
                            true,
                            false,
                            is_near(tiles, x, z, 0),
                            TRN_NO_PAGE,
                            is_new ? tiles->update : tile->arrival,
                            0.0f};
    if (is_new && placed->count)
        tiles->last_arrival = tiles->update;
    write_pages(self, tile, placed);
    tiles->waiting--;
    self->watcher.placed(x, z, self->watcher.user);
}

static void place(uint32_t index, void *data)
{
    streamer *self = data;
    const terrain_world *world = self->context->world;
    const int32_t x = self->x[index], z = self->z[index];
    self->results[index] = trn_object_tile_fill(&self->scratch[index], world, &world->allocator, x,
                                                z, is_near(self->tiles, x, z, 0), NULL);
}

/* A tile that found no memory stays as it is, and waits for another update. */
static void run_batch(streamer *self)
{
    if (self->count == 0)
        return;
    trn_budget_run(self->budget, place, self->count, self);
    const double start = trn_clock();
    for (uint32_t i = 0; i < self->count; i++)
        if (self->results[i] == TERRAIN_OK)
            hold(self, self->x[i], self->z[i], &self->scratch[i]);
    trn_budget_charge(self->budget, start);
    self->count = 0;
}

static urgency find_urgency(const streamer *self, trn_tile_offset offset)
{
    const trn_object_tiles *tiles = self->tiles;
    const trn_held_tile *tile =
        trn_object_tiles_find(tiles, tiles->x + offset.x, tiles->z + offset.z);
    if (tile)
        return tile->stale ? STALE : WHOLE;
    /* Within 55 degrees of a level view, and all round one that looks down. */
    const float x = offset.x, z = offset.z, away = sqrtf(x * x + z * z);
    const float level = self->ahead[0] * self->ahead[0] + self->ahead[1] * self->ahead[1];
    const bool ahead = x * self->ahead[0] + z * self->ahead[1] >= away * (0.9f * level - 0.33f);
    return ahead || away <= ALWAYS_IN_VIEW ? MISSING_IN_VIEW : MISSING;
}

/* Rivers may have to be routed first, or a heightmap read, and that comes in pieces of its own. */
static bool prepare_land(const streamer *self, int32_t x, int32_t z)
{
    const terrain_world *world = self->context->world;
    const trn_page_span span = {trn_channels_present(world), trn_object_tile_rect(world, x, z),
                                trn_rule_level(trn_spacing(world))};
    return trn_span_prepare(world, span, self->budget);
}

/* Places up to `most` tiles of one urgency, nearest first. */
static void place_all(streamer *self, urgency wanted, int most)
{
    const trn_object_tiles *tiles = self->tiles;
    for (int i = 0; i < tiles->offset_count && most > 0 && trn_budget_has_time(self->budget); i++) {
        const trn_tile_offset offset = tiles->offsets[i];
        if (!is_within(offset.x, offset.z, tiles->wanted_radius))
            break;
        if (find_urgency(self, offset) != wanted)
            continue;
        const int32_t x = tiles->x + offset.x, z = tiles->z + offset.z;
        /* With all of its small objects, a tile takes several times as long. */
        if (is_near(tiles, x, z, 0) && !trn_budget_has_long_time(self->budget))
            continue;
        if (!prepare_land(self, x, z))
            break;
        self->x[self->count] = x;
        self->z[self->count++] = z;
        most--;
        if (self->count >= trn_budget_batch(self->budget))
            run_batch(self);
    }
    run_batch(self);
}

static void outdate(trn_object_tiles *tiles, trn_rect rect, double spacing)
{
    const int32_t low_x = trn_object_tile_at((rect.min_x - 1.0) * spacing);
    const int32_t low_z = trn_object_tile_at((rect.min_z - 1.0) * spacing);
    const int32_t high_x = trn_object_tile_at((rect.max_x + 1.0) * spacing);
    const int32_t high_z = trn_object_tile_at((rect.max_z + 1.0) * spacing);
    const int32_t mask = tiles->side - 1;
    for (int32_t z = low_z; z <= high_z && z <= low_z + mask; z++) {
        for (int32_t x = low_x; x <= high_x && x <= low_x + mask; x++) {
            trn_held_tile *tile = &tiles->grid[(z & mask) * tiles->side + (x & mask)];
            if (!tile->held || tile->stale || tile->x < low_x || tile->x > high_x ||
                tile->z < low_z || tile->z > high_z)
                continue;
            tile->stale = true;
            tiles->waiting++;
        }
    }
}

/* Lets go of what is out of range, and counts what is to do. */
static void move_to(trn_object_tiles *tiles, int32_t x, int32_t z, int radius)
{
    const int32_t old_x = tiles->x, old_z = tiles->z, mask = tiles->side - 1;
    tiles->x = x;
    tiles->z = z;
    tiles->wanted_radius = radius;
    tiles->waiting = 0;
    for (int i = 0; i < tiles->offset_count; i++) {
        const trn_tile_offset offset = tiles->offsets[i];
        trn_held_tile *old =
            &tiles->grid[((old_z + offset.z) & mask) * tiles->side + ((old_x + offset.x) & mask)];
        if (old->held && !trn_object_tiles_want(tiles, old->x, old->z)) {
            free_pages(tiles, old, INFINITY);
            old->held = false;
        } else if (old->held && old->whole && !is_near(tiles, old->x, old->z, 1)) {
            free_pages(tiles, old, TRN_SMALL_OBJECT);
            old->whole = false;
        } else if (old->held && !old->whole && is_near(tiles, old->x, old->z, 0)) {
            old->stale = true;
        }
    }
    for (int i = 0; i < tiles->offset_count; i++) {
        const trn_tile_offset offset = tiles->offsets[i];
        const trn_held_tile *tile = trn_object_tiles_find(tiles, x + offset.x, z + offset.z);
        tiles->waiting += is_within(offset.x, offset.z, radius) && (!tile || tile->stale);
    }
}

int trn_object_tiles_stream(trn_object_tiles *tiles, const trn_context *context,
                            const trn_frame *frame, trn_object_tile *scratch,
                            trn_tile_watcher watcher)
{
    const terrain_world *world = context->world;
    const double *focus = frame->ground->focus.position;
    const int32_t x = trn_object_tile_at(focus[0]), z = trn_object_tile_at(focus[2]);
    const int radius = trn_object_tiles_radius(trn_frame_object_distance(context, frame));
    tiles->update++;
    if (x != tiles->x || z != tiles->z || radius != tiles->wanted_radius)
        move_to(tiles, x, z, radius);
    for (trn_change change;
         trn_changes_next_of(&world->changes, TRN_OBJECTS_READ, &tiles->revision, &change);)
        outdate(tiles, change.rect, trn_spacing(world));

    /* The nearest stale tile comes first in every other update, so that a felled tree goes at once
     * and neither kind of work can starve the other. */
    streamer self = {tiles,   context, frame->budget,
                     scratch, watcher, .ahead = {-frame->view->view[2], -frame->view->view[10]}};
    if (tiles->waiting && tiles->update % 2)
        place_all(&self, STALE, 1);
    for (urgency wanted = MISSING_IN_VIEW; wanted < WHOLE && tiles->waiting; wanted++)
        place_all(&self, wanted, tiles->waiting);
    const bool growing =
        tiles->last_arrival && tiles->update - tiles->last_arrival + 1 < TRN_GROWING_UPDATES;
    return tiles->waiting + growing + tiles->overflowed;
}
