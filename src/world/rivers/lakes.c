#include "world/rivers/lakes.h"

#include "kernels/hash.h"
#include "world/rivers/frontier.h"

enum {
    LARGEST_SINK = 44, /* flooded nodes */
    LARGEST_ON_RIVER = 18,
    SHALLOWEST_HOLLOW = 4 /* metres under its pass, for a lake on a river's way */
};

#define FREEBOARD 1.0f  /* metres under the pass, which the land's fine detail may notch */
#define SHALLOWEST 1.5f /* any less would be a marsh of puddles */
#define DEEPEST 30.0f

/* The nodes that a rising lake reaches, in order. */
typedef struct basin {
    int count;
    trn_cell cells[LARGEST_SINK];
    float grounds[LARGEST_SINK];
    float brim; /* the level at which it would take in one more, or spill */
} basin;

static bool flood(trn_drainage *drainage, trn_cell pit, int largest, basin *found)
{
    const float floor = trn_node_placed(drainage, pit)->ground;
    trn_frontier frontier;
    trn_frontier_begin(&frontier, pit);
    found->count = 0;
    found->brim = floor;
    trn_cell cell = pit;
    do {
        const trn_node *node = trn_node_linked(drainage, cell);
        if (!node)
            return false;
        found->brim = trn_max(found->brim, node->ground);
        if (found->count == largest || node->sea || node->ground < floor - SHALLOWEST ||
            node->ground > floor + DEEPEST || trn_cells_apart(cell, pit) > TRN_LAKE_RADIUS - 2)
            break;
        found->cells[found->count] = cell;
        found->grounds[found->count++] = node->ground;
        for (int way = 0; way < TRN_NEIGHBORS; way++) {
            const trn_cell next = trn_neighbor(cell, way);
            if (!(node->links >> way & 1) || !trn_frontier_admits(&frontier, next))
                continue;
            const trn_node *other = trn_node_placed(drainage, next);
            if (!other)
                return false;
            const float rise = other->ground - floor;
            trn_frontier_add(&frontier, next, way,
                             (int32_t)(trn_clamp(rise, -1e5f, 1e5f) / TRN_LEVEL_UNIT));
        }
    } while (trn_frontier_take(&frontier, &cell));
    found->brim = trn_min(found->brim, floor + DEEPEST);
    return true;
}

typedef struct raising {
    trn_drainage *drainage;
    trn_cell pit;
    trn_lake *lake;
    int32_t limit; /* the lowest level of a node that should rise, but lies too far off */
} raising;

static uint8_t *part_of(const raising *self, trn_cell cell)
{
    return &self->lake->parts[cell.z - self->pit.z + TRN_LAKE_RADIUS]
                             [cell.x - self->pit.x + TRN_LAKE_RADIUS];
}

static bool raise_upstream(raising *self, trn_cell cell)
{
    const trn_node *node = trn_node_drained(self->drainage, cell);
    if (!node)
        return false;
    if (node->level >= self->lake->level || node->sea)
        return true;
    if (trn_cells_apart(cell, self->pit) > TRN_LAKE_RADIUS) {
        self->limit = node->level < self->limit ? node->level : self->limit;
        return true;
    }
    if (*part_of(self, cell) != TRN_LAKE_UNTOUCHED)
        return true;
    /* Left dry, land under the lake's level would carry its river on a dyke. */
    const bool under = node->ground < (float)self->lake->level * TRN_LEVEL_UNIT;
    *part_of(self, cell) = under ? TRN_LAKE_FLOODED : TRN_LAKE_RAISED;
    for (int way = 0; way < TRN_NEIGHBORS; way++) {
        const trn_node *other = trn_node_drained(self->drainage, trn_neighbor(cell, way));
        if (!other || (other->drain == (way ^ 4) && !raise_upstream(self, trn_neighbor(cell, way))))
            return false;
    }
    return true;
}

/* Marks the parts of a lake at its present level. The node after each flooded one rises too, so
 * that an outflow starts to fall only once it is clear of the shore. */
static bool mark_parts(raising *self, const basin *hollow)
{
    memset(self->lake->parts, TRN_LAKE_UNTOUCHED, sizeof self->lake->parts);
    const float level = (float)self->lake->level * TRN_LEVEL_UNIT;
    int flooded = 1;
    while (flooded < hollow->count && hollow->grounds[flooded] < level)
        flooded++;
    for (int i = 0; i < flooded; i++) {
        if (!raise_upstream(self, hollow->cells[i]))
            return false;
        const int drain = trn_node_placed(self->drainage, hollow->cells[i])->drain;
        if (drain != TRN_NO_DRAIN && !raise_upstream(self, trn_neighbor(hollow->cells[i], drain)))
            return false;
    }
    for (int i = 0; i < flooded; i++)
        *part_of(self, hollow->cells[i]) = TRN_LAKE_FLOODED;
    return true;
}

/* Fills a basin as high as the rivers that enter it allow. */
static bool fill(trn_drainage *drainage, trn_cell pit, const basin *hollow, trn_lake *lake)
{
    const float lowest = hollow->grounds[0] + SHALLOWEST;
    const float brim = trn_clamp(hollow->brim - FREEBOARD, -1e6f, 1e6f);
    raising self = {drainage, pit, lake, (int32_t)floor((double)brim / TRN_LEVEL_UNIT)};
    while ((float)self.limit * TRN_LEVEL_UNIT >= lowest) {
        lake->level = self.limit;
        if (!mark_parts(&self, hollow))
            return false;
        if (self.limit == lake->level) {
            lake->exists = true;
            break;
        }
    }
    return true;
}

/* A sink too shallow to fill still needs a pond, if a river ends in it. */
static bool dig_pond(trn_drainage *drainage, trn_cell pit, trn_lake *lake)
{
    const trn_node *node = trn_node_sized(drainage, pit);
    if (!node)
        return false;
    *lake = (trn_lake){
        .exists = trn_node_size(node) >= TRN_SOURCE_NODES, .dug = true, .level = node->level};
    lake->parts[TRN_LAKE_RADIUS][TRN_LAKE_RADIUS] = TRN_LAKE_FLOODED;
    return true;
}

bool trn_lake_find(trn_drainage *drainage, trn_cell pit, trn_lake *lake)
{
    lake->exists = false;
    const trn_node *node = trn_node_linked(drainage, pit);
    if (!node || node->steepest != TRN_NO_DRAIN || node->sea)
        return node != NULL;
    const trn_escape *escape = trn_pit_escape(drainage, pit);
    if (!escape)
        return false;
    const uint hash = trn_hash(trn_hash_cell((uint)pit.x, (uint)pit.z, ~drainage->plan->seed));
    if (escape->length > 0 &&
        (escape->pass < SHALLOWEST_HOLLOW || trn_hash_unit(hash) >= drainage->plan->lake_share))
        return true;
    if (!trn_node_drained(drainage, pit))
        return false;
    lake->dug = node->drain == TRN_NO_DRAIN;

    const float most = lake->dug ? LARGEST_SINK : LARGEST_ON_RIVER;
    basin hollow = {0};
    if (!flood(drainage, pit, (int)(most * (0.3f + 0.7f * trn_hash_unit(trn_hash(hash)))),
               &hollow) ||
        !fill(drainage, pit, &hollow, lake))
        return false;
    drainage->allowance -= 2 * hollow.count;
    return lake->exists || !lake->dug || dig_pond(drainage, pit, lake);
}
