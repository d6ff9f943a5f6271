/* Takes what the rules place in a tile, and applies what has happened since: objects go where the
 * game felled them, or where there is now water, a hole, a path or cleared ground, and come where
 * it added them. Nothing moves and no ID changes, since the rules never see an edit. A tile with no
 * edit and no water near needs none of the surface's own heights. */
#include "world/objects/tile.h"

#include <terrain/query.h>

#include "base/error.h"
#include "world/digest.h"
#include "world/query/triangle.h"
#include "world/water/water.h"
#include "world/world.h"

#include <stdlib.h>

/* Set in the ID of each object that the rules place, and in no edit's. */
#define PLACED_BIT ((uint64_t)1 << 62)

/* How tall the weakest object is beside a strong one. */
#define STUNTED 0.45f

#define GROWN_TREE 12.0f /* metres */

enum {
    DOUBTS = TRN_BLOCK_SIZE / 3 /* objects whose triangles fill a block */
};

typedef struct filler {
    trn_object_tile *tile;
    const terrain_world *world;
    const terrain_allocator *allocator;
    int32_t x, z;
    terrain_result result;
    terrain_error *error;
} filler;

int32_t trn_object_tile_at(double coordinate)
{
    return (int32_t)fmin(fmax(floor(coordinate / TRN_OBJECT_TILE), -TRN_OBJECT_TILE_LIMIT),
                         TRN_OBJECT_TILE_LIMIT - 1);
}

trn_rect trn_object_tile_rect(const terrain_world *world, int32_t x, int32_t z)
{
    return trn_grid_cover(trn_spacing(world),
                          (terrain_region){(double)x * TRN_OBJECT_TILE, (double)z * TRN_OBJECT_TILE,
                                           TRN_OBJECT_TILE, TRN_OBJECT_TILE});
}

void trn_object_tile_release(trn_object_tile *tile, const terrain_allocator *allocator)
{
    trn_free(allocator, tile->objects);
    trn_free(allocator, tile->candidates);
    *tile = (trn_object_tile){0};
}

static terrain_result reserve_objects(const filler *self, size_t wanted)
{
    trn_object_tile *tile = self->tile;
    if (wanted <= tile->capacity)
        return TERRAIN_OK;
    const size_t capacity = wanted > 2 * tile->capacity ? wanted : 2 * tile->capacity;
    trn_standing *objects = trn_allocate(self->allocator, capacity, sizeof *objects, self->error);
    if (!objects)
        return TERRAIN_ERROR_MEMORY;
    if (tile->count)
        memcpy(objects, tile->objects, tile->count * sizeof *objects);
    trn_free(self->allocator, tile->objects);
    tile->objects = objects;
    tile->capacity = capacity;
    return TERRAIN_OK;
}

static terrain_result reserve_candidates(const filler *self)
{
    trn_object_tile *tile = self->tile;
    const size_t most = trn_most_candidates(&self->world->state->objects) + 1;
    if (most > tile->candidate_capacity) {
        trn_seedling *candidates =
            trn_allocate(self->allocator, most, sizeof *candidates, self->error);
        if (!candidates)
            return TERRAIN_ERROR_MEMORY;
        trn_free(self->allocator, tile->candidates);
        tile->candidates = candidates;
        tile->candidate_capacity = most;
    }
    return reserve_objects(self, most);
}

/* A tree's later variants have longer bare trunks. In the shade of a wood a tree sheds its lowest
 * boughs as it grows, and at the edge it keeps them. */
static uint8_t choose_variant(const trn_kind_rules *rules, const trn_seedling *candidate)
{
    const float random = (float)(candidate->hash >> 8 & 0xff) / 256.0f;
    const float shed = candidate->shelter * trn_saturate(rules->height / GROWN_TREE);
    return (uint8_t)(rules->is_tree ? 1.75f * shed + 2.25f * random : TRN_OBJECT_VARIANTS * random);
}

static trn_standing grow(const filler *self, const trn_seedling *candidate)
{
    const trn_kind_rules *rules = &self->world->state->objects.kinds[candidate->kind];
    const uint64_t hash = candidate->hash, tile_mask = 2 * TRN_OBJECT_TILE_LIMIT - 1;
    const float size = 1.0f + rules->size_variation * trn_hash_signed((uint)(hash >> 32));
    return (trn_standing){
        .id = PLACED_BIT | ((uint64_t)self->z & tile_mask) << 38 |
              ((uint64_t)self->x & tile_mask) << 14 | (uint64_t)candidate->kind << 10 |
              candidate->cell,
        .x = (double)self->x * TRN_OBJECT_TILE + candidate->x / (double)TRN_STEPS_PER_METER,
        .z = (double)self->z * TRN_OBJECT_TILE + candidate->z / (double)TRN_STEPS_PER_METER,
        .height = rules->height * size * trn_mix(STUNTED, 1.0f, candidate->vigor),
        .rotation = (float)(hash & 0xff) * (360.0f / 256.0f),
        .kind = candidate->kind,
        .variant = choose_variant(rules, candidate),
        .tint = (uint8_t)(hash >> 16),
        .near_water = candidate->near_water,
    };
}

static void add_planted(const terrain_edit *edit, void *user)
{
    filler *self = user;
    const trn_object_rules *rules = &self->world->state->objects;
    if (edit->kind != TERRAIN_EDIT_ADD_OBJECT || self->result != TERRAIN_OK ||
        edit->object_kind >= (uint32_t)rules->woods.kind_count ||
        floor(edit->x / TRN_OBJECT_TILE) != self->x || floor(edit->z / TRN_OBJECT_TILE) != self->z)
        return;
    self->result = reserve_objects(self, self->tile->count + 1);
    if (self->result != TERRAIN_OK)
        return;
    /* Its looks come from its place, which every machine knows before the edit has an ID. */
    const uint64_t hash = trn_digest_number(trn_digest_number(0, edit->x), edit->z);
    const float rotation = edit->angle - 360.0f * floorf(edit->angle / 360.0f);
    self->tile->objects[self->tile->count++] = (trn_standing){
        .id = edit->id,
        .x = edit->x,
        .z = edit->z,
        .height =
            rules->kinds[edit->object_kind].height * (edit->scale > 0.0f ? edit->scale : 1.0f),
        .rotation = rotation < 360.0f ? rotation : 0.0f,
        .kind = (uint8_t)edit->object_kind,
        .variant = (uint8_t)(hash % TRN_OBJECT_VARIANTS),
        .tint = (uint8_t)(hash >> 8),
        .added = true,
    };
}

static int compare_ids(const void *a, const void *b)
{
    const uint64_t first = ((const trn_standing *)a)->id, second = ((const trn_standing *)b)->id;
    return (first > second) - (first < second);
}

/* An object that goes has its height set to 0, until `sweep` closes the gaps. */
static void mark_felled(const terrain_edit *edit, void *user)
{
    const trn_object_tile *tile = user;
    if (edit->kind != TERRAIN_EDIT_REMOVE_OBJECT)
        return;
    trn_standing *felled = bsearch(&(trn_standing){.id = edit->object}, tile->objects, tile->count,
                                   sizeof *felled, compare_ids);
    if (felled)
        felled->height = 0.0f;
}

/* What the game added stays on any ground that is there at all. */
static void mark_displaced(const terrain_world *world, trn_standing *objects, int count)
{
    trn_block block = {.count = count};
    for (int i = 0; i < count; i++) {
        block.x[i] = (int32_t)floor(objects[i].x / trn_spacing(world));
        block.z[i] = (int32_t)floor(objects[i].z / trn_spacing(world));
    }
    trn_block_pad(&block);
    trn_edit_texel texels[TRN_BLOCK_SIZE];
    trn_world_edit_texels(world, &block, texels);
    for (int i = 0; i < count; i++) {
        if (trn_edit_hole(texels[i]) || (trn_is_bared(texels[i]) && !objects[i].added))
            objects[i].height = 0.0f;
    }
}

/* Of at most DOUBTS objects, by the same water level as terrain_world_water. */
static void drown(const terrain_world *world, trn_standing *const *objects, size_t count)
{
    double points[2 * DOUBTS], heights[DOUBTS];
    trn_grid_point places[DOUBTS] = {0};
    trn_block block = {0};
    for (size_t i = 0; i < count; i++) {
        points[2 * i] = objects[i]->x;
        points[2 * i + 1] = objects[i]->z;
        trn_grid_locate(trn_spacing(world), objects[i]->x, objects[i]->z, &places[i]);
        trn_block_add_triangle(&block, places[i]);
    }
    if (count == 0 ||
        terrain_world_sample_points(world, points, count, &(terrain_samples){.heights = heights},
                                    NULL) != TERRAIN_OK)
        return;
    trn_water waters[TRN_BLOCK_SIZE];
    trn_world_waters(world, &block, waters);
    for (size_t i = 0; i < count; i++) {
        const trn_water *at = &waters[3 * i];
        if (heights[i] <=
            (float)trn_triangle_at(places[i].u, places[i].v, at[0].level, at[1].level, at[2].level)
                .height)
            objects[i]->height = 0.0f;
    }
}

static void mark_drowned(const trn_object_tile *tile, const terrain_world *world, bool sculpted)
{
    trn_standing *doubtful[DOUBTS];
    size_t count = 0;
    for (trn_standing *object = tile->objects; object < tile->objects + tile->count; object++) {
        if (!object->added && object->height > 0.0f && (object->near_water || sculpted))
            doubtful[count++] = object;
        if (count == DOUBTS) {
            drown(world, doubtful, count);
            count = 0;
        }
    }
    drown(world, doubtful, count);
}

static void sweep(trn_object_tile *tile, const terrain_world *world)
{
    const double edge = TERRAIN_WORLD_HALF_CELLS * trn_spacing(world);
    size_t kept = 0;
    for (size_t i = 0; i < tile->count; i++) {
        const trn_standing *object = &tile->objects[i];
        if (object->height > 0.0f && fabs(object->x) < edge && fabs(object->z) < edge)
            tile->objects[kept++] = *object;
    }
    tile->count = kept;
}

static void apply_edits(filler *self)
{
    trn_object_tile *tile = self->tile;
    const trn_rect rect = trn_object_tile_rect(self->world, self->x, self->z);
    const size_t placed = tile->count;
    trn_world_object_edits(self->world, rect, add_planted, self);
    if (tile->count > placed) /* the placed ones were in order already */
        qsort(tile->objects, tile->count, sizeof *tile->objects, compare_ids);
    trn_world_object_edits(self->world, rect, mark_felled, tile);

    const unsigned edited = trn_world_edited(self->world, rect, 0);
    for (size_t first = 0; edited && first < tile->count; first += TRN_BLOCK_SIZE) {
        const size_t left = tile->count - first;
        mark_displaced(self->world, &tile->objects[first],
                       left < TRN_BLOCK_SIZE ? (int)left : TRN_BLOCK_SIZE);
    }
    if (trn_world_water_ceiling(self->world, rect) > TRN_NO_WATER)
        mark_drowned(tile, self->world, edited & TRN_EDITED_HEIGHTS);
    sweep(tile, self->world);
}

terrain_result trn_object_tile_fill(trn_object_tile *tile, const terrain_world *world,
                                    const terrain_allocator *allocator, int32_t x, int32_t z,
                                    bool whole, terrain_error *error)
{
    filler self = {tile, world, allocator, x, z, TERRAIN_OK, error};
    tile->count = 0;
    const double edge = TERRAIN_WORLD_HALF_CELLS * trn_spacing(world) / TRN_OBJECT_TILE;
    if (fabs(x + 0.5) > edge + 1.0 || fabs(z + 0.5) > edge + 1.0)
        return TERRAIN_OK;
    TRN_TRY(reserve_candidates(&self));

    trn_sites sites;
    trn_sites_survey(world, x, z, &sites);
    tile->heights = sites.heights;
    const size_t count = trn_place_candidates(world, x, z, whole, &sites, tile->candidates);
    for (size_t i = 0; i < count; i++)
        if (tile->candidates[i].stands)
            tile->objects[tile->count++] = grow(&self, &tile->candidates[i]);
    apply_edits(&self);
    return self.result;
}
