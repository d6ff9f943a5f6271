#include "world/edits/distant.h"

#include "base/assert.h"
#include "world/edits/lookup.h"
#include "world/world.h"

enum {
    SUBCELL_SHIFT = 3,
    CORNERS = 4, /* of a cell: bit 0 of the index is the step along x, and bit 1 along z */
    BATCH = 32,  /* cells whose corners' heights are found together */

    /* A bed wider than this many cells has vertices enough of its own. */
    WIDEST_BED = 16,

    /* Under a deeper pile of wide strokes, looking at each cell 64 times would cost too much. */
    DEEPEST_PILE = 24
};

_Static_assert(TRN_SUBCELLS == 1 << SUBCELL_SHIFT && TRN_SUBCELLS * TRN_SUBCELLS == TRN_BLOCK_SIZE,
               "a cell's subcells are one block, and one mask");

/* A corner above a bed goes first, but by no more than this many times the bed's cover: on a
 * hillside it would otherwise drop to the road, and notch the skyline. */
#define CUT_PER_COVER 3.0f

/* A cell that holds some of a bed. */
typedef struct bedded_cell {
    int32_t x, z;
    int corners[CORNERS];       /* places in the surveyor's block of them */
    float beds[TRN_BLOCK_SIZE]; /* each subcell's height; infinite where it is no bed */
} bedded_cell;

typedef struct surveyor {
    const terrain_world *world;
    const trn_block *block;
    int shift; /* a cell has 2^shift subcells each way: fewer than 8 at the finest levels */
    float sinks[TRN_BLOCK_SIZE];
    trn_mark_mean marks[TRN_BLOCK_SIZE];
    trn_block corners; /* of `cells`, each once: a height is the dearest thing here */
    int cell_count;
    bedded_cell cells[BATCH];
} surveyor;

static int subcell_shift(int level)
{
    return level < SUBCELL_SHIFT ? level : SUBCELL_SHIFT;
}

static trn_rect grown(trn_rect rect, int level)
{
    const int32_t by = (1 << level) - 1;
    return (trn_rect){rect.min_x - by, rect.min_z - by, rect.max_x + by, rect.max_z + by};
}

static trn_rect rect_of(const trn_block *block)
{
    trn_rect rect = {block->x[0], block->z[0], block->x[0], block->z[0]};
    for (int i = 1; i < block->count; i++)
        rect = trn_rect_union(rect, (trn_rect){block->x[i], block->z[i], block->x[i], block->z[i]});
    return rect;
}

static trn_rect cell_rect(int32_t x, int32_t z, int level)
{
    return (trn_rect){x, z, x + (1 << level) - 1, z + (1 << level) - 1};
}

/* Bits 0, 2 and 4 of a place along the Z-order curve. */
static int even_bits(int place)
{
    return (place & 1) | (place >> 1 & 2) | (place >> 2 & 4);
}

/* The texels of a cell's subcells, in rows, at their corners or else their middles. The tree is
 * asked in Z order, which visits each of its leaves once. */
static void sample_subcells(const terrain_world *world, int32_t x, int32_t z, int level,
                            bool middles, unsigned kinds, trn_edit_texel *texels)
{
    const int shift = subcell_shift(level);
    const int32_t step = 1 << (level - shift), inset = middles ? step / 2 : 0;
    trn_block fine;
    fine.count = 1 << 2 * shift;
    for (int i = 0; i < fine.count; i++) {
        fine.x[i] = x + inset + even_bits(i) * step;
        fine.z[i] = z + inset + even_bits(i >> 1) * step;
    }
    trn_edit_texel found[TRN_BLOCK_SIZE];
    trn_edit_tree_texels(world->edits.tree, trn_spacing(world), &fine, kinds, found);
    for (int i = 0; i < fine.count; i++)
        texels[(even_bits(i >> 1) << shift) + even_bits(i)] = found[i];
}

unsigned trn_distant_edited(const terrain_world *world, trn_rect rect, int level)
{
    return trn_world_edited(world, grown(rect, level), 0);
}

static uint64_t hole_mask(const terrain_world *world, int32_t x, int32_t z, int level)
{
    trn_edit_texel texels[TRN_BLOCK_SIZE];
    sample_subcells(world, x, z, level, true, TRN_EDITED_HOLES, texels);
    const int shift = subcell_shift(level), spare = SUBCELL_SHIFT - shift;
    uint64_t mask = 0;
    for (int bit = 0; bit < TRN_BLOCK_SIZE; bit++) {
        const int column = bit % TRN_SUBCELLS >> spare, row = bit / TRN_SUBCELLS >> spare;
        mask |= (uint64_t)trn_edit_hole(texels[(row << shift) + column]) << bit;
    }
    return mask;
}

void trn_distant_holes(const terrain_world *world, const trn_block *block, uint64_t *masks)
{
    for (int i = 0; i < block->count; i++) {
        const int32_t x = block->x[i], z = block->z[i];
        const bool holed =
            trn_edit_tree_kinds(world->edits.tree, trn_spacing(world),
                                cell_rect(x, z, block->level), TRN_EDITED_HOLES, TRN_NO_INTERVAL);
        masks[i] = holed ? hole_mask(world, x, z, block->level) : 0;
    }
}

/* Whether `rect` may hold a bed that a level would miss, and that its subcells would not. */
static bool hides_bed(const terrain_world *world, trn_rect rect, int level)
{
    const float cell = (float)trn_spacing(world) * (float)(1 << level);
    return trn_edit_tree_kinds(world->edits.tree, trn_spacing(world), rect, TRN_EDITED_BEDS,
                               (trn_interval){0.5f * cell / TRN_SUBCELLS, WIDEST_BED * cell});
}

/* Which corner of the cell at (x, z) the block's vertex is, or -1. */
static int corner_of(const trn_block *block, int vertex, int32_t x, int32_t z)
{
    const int64_t column = (int64_t)block->x[vertex] - x, row = (int64_t)block->z[vertex] - z;
    if ((column | row) & ~((int64_t)1 << block->level))
        return -1;
    return (column != 0) + 2 * (row != 0);
}

/* The surface over a subcell's corner, from values at the cell's corners. */
static float on_triangle(const float corners[CORNERS], int subcell, int shift)
{
    const float scale = 1.0f / (float)(1 << shift);
    const float u = (float)(subcell & ((1 << shift) - 1)) * scale;
    const float v = (float)(subcell >> shift) * scale;
    const float most = trn_max(u, v), least = trn_min(u, v);
    return corners[0] * (1.0f - most) + corners[u > v ? 1 : 2] * (most - least) +
           corners[3] * least;
}

/* How far the cell's triangles lie above its bed, at worst. */
static float cover_of(const bedded_cell *cell, int shift, const float heights[CORNERS])
{
    float cover = 0.0f;
    for (int i = 0; i < 1 << 2 * shift; i++)
        cover = trn_max(cover, on_triangle(heights, i, shift) - cell->beds[i]);
    return cover;
}

/* Lowers the corners that stand above the bed as little as will do, and all four by what is left.
 */
static void find_sinks(const bedded_cell *cell, int shift, const float heights[CORNERS],
                       float sinks[CORNERS])
{
    const float cover = cover_of(cell, shift, heights);
    float lowest = INFINITY, room[CORNERS], lowered[CORNERS], share = 0.0f;
    for (int i = 0; i < 1 << 2 * shift; i++)
        lowest = trn_min(lowest, cell->beds[i]);
    for (int i = 0; i < CORNERS; i++)
        room[i] = trn_clamp(heights[i] - lowest, 0.0f, CUT_PER_COVER * cover);
    for (int i = 0; i < 1 << 2 * shift; i++) {
        const float over = on_triangle(heights, i, shift) - cell->beds[i];
        if (over > 0.0f)
            share = trn_max(share, over / trn_max(on_triangle(room, i, shift), over));
    }
    for (int i = 0; i < CORNERS; i++)
        lowered[i] = heights[i] - share * room[i];
    const float rest = cover_of(cell, shift, lowered);
    for (int i = 0; i < CORNERS; i++)
        sinks[i] = share * room[i] + rest;
}

/* A vertex sinks by the most that any of its cells asks, which can only uncover the others more. */
static void sink_cells(surveyor *self)
{
    const trn_block *block = self->block;
    float found[TRN_BLOCK_SIZE];
    trn_world_heights(self->world, &self->corners, found);
    for (int i = 0; i < self->cell_count; i++) {
        float heights[CORNERS], sinks[CORNERS];
        for (int corner = 0; corner < CORNERS; corner++)
            heights[corner] = found[self->cells[i].corners[corner]];
        find_sinks(&self->cells[i], self->shift, heights, sinks);
        for (int vertex = 0; vertex < block->count; vertex++) {
            const int corner = corner_of(block, vertex, self->cells[i].x, self->cells[i].z);
            if (corner >= 0)
                self->sinks[vertex] = trn_max(self->sinks[vertex], sinks[corner]);
        }
    }
    self->cell_count = self->corners.count = 0;
}

/* Returns the vertex's place in `block`, and adds it if it is new. */
static int find_or_add(trn_block *block, int32_t x, int32_t z)
{
    int place = 0;
    while (place < block->count && (block->x[place] != x || block->z[place] != z))
        place++;
    block->x[place] = x;
    block->z[place] = z;
    block->count += place == block->count;
    return place;
}

/* Weights fall linearly with distance from the corner, and sum to 1 over its four cells. */
static void add_marks(trn_mark_mean *mean, int corner, int shift, const trn_edit_texel *texels)
{
    const int side = 1 << shift;
    for (int i = 0; i < side * side; i++) {
        const int column = i & (side - 1), row = i >> shift;
        const int weight = (corner & 1 ? column : side - column) * (corner & 2 ? row : side - row);
        trn_mark_mean_add(mean, texels[i], (float)weight / (float)(1 << 4 * shift));
    }
}

/* Returns false if there was nothing to look at. */
static bool survey_cell(surveyor *self, int32_t x, int32_t z)
{
    const trn_block *block = self->block;
    const trn_rect rect = cell_rect(x, z, block->level);
    if (trn_edit_tree_depth(self->world->edits.tree, rect) > DEEPEST_PILE ||
        !hides_bed(self->world, rect, block->level))
        return false;
    trn_edit_texel texels[TRN_BLOCK_SIZE] = {0};
    sample_subcells(self->world, x, z, block->level, false,
                    TRN_EDITED_HEIGHTS | TRN_EDITED_COVER | TRN_EDITED_BEDS, texels);
    for (int vertex = 0; vertex < block->count; vertex++) {
        const int corner = corner_of(block, vertex, x, z);
        if (corner >= 0)
            add_marks(&self->marks[vertex], corner, self->shift, texels);
    }

    bedded_cell *cell = &self->cells[self->cell_count];
    bool bedded = false;
    for (int i = 0; i < 1 << 2 * self->shift; i++) {
        cell->beds[i] = texels[i].keep == 0.0f ? texels[i].offset : INFINITY;
        bedded |= texels[i].keep == 0.0f;
    }
    if (!bedded)
        return true;
    cell->x = x;
    cell->z = z;
    for (int i = 0; i < CORNERS; i++)
        cell->corners[i] = find_or_add(&self->corners, x + ((i & 1) << block->level),
                                       z + ((i >> 1) << block->level));
    if (++self->cell_count == BATCH || self->corners.count > TRN_BLOCK_SIZE - CORNERS)
        sink_cells(self);
    return true;
}

/* Surveys each cell around the block's vertices once, for the first vertex that meets it. Returns
 * where to go on from if it was stopped, or else 0. */
static int survey_cells(surveyor *self, int next, bool (*goes_on)(void *user), void *user)
{
    const trn_block *block = self->block;
    const int end = block->count * CORNERS;
    for (bool stopped = false; next < end && !stopped; next++) {
        const int vertex = next / CORNERS, corner = next % CORNERS;
        const int32_t x = block->x[vertex] - ((corner & 1) << block->level);
        const int32_t z = block->z[vertex] - ((corner >> 1) << block->level);
        int earlier = vertex - 1;
        while (earlier >= 0 && corner_of(block, earlier, x, z) < 0)
            earlier--;
        stopped = earlier < 0 && survey_cell(self, x, z) && goes_on && !goes_on(user);
    }
    if (self->cell_count)
        sink_cells(self);
    return next < end ? next : 0;
}

/* `notes` and `goes_on` may both be NULL. */
static bool find_texels(const terrain_world *world, const trn_block *block,
                        trn_distant_notes *notes, bool (*goes_on)(void *user), void *user,
                        trn_edit_texel *texels)
{
    if (block->level == 0 ||
        !hides_bed(world, grown(rect_of(block), block->level + 1), block->level)) {
        trn_world_edit_texels(world, block, texels);
        return true;
    }
    surveyor self = {world, block, .shift = subcell_shift(block->level),
                     .corners.level = block->level};
    if (notes && notes->next) {
        memcpy(self.sinks, notes->sinks, sizeof notes->sinks);
        memcpy(self.marks, notes->marks, sizeof notes->marks);
    }
    const int next = survey_cells(&self, notes ? notes->next : 0, goes_on, user);
    if (notes && next) {
        notes->next = next;
        memcpy(notes->sinks, self.sinks, sizeof notes->sinks);
        memcpy(notes->marks, self.marks, sizeof notes->marks);
        return false;
    }
    trn_edit_tree_texels(world->edits.tree, trn_spacing(world), block, TRN_EDITED_GROUND, texels);
    for (int i = 0; i < block->count; i++) {
        texels[i].offset -= self.sinks[i];
        trn_mark_mean_apply(self.marks[i], &texels[i]);
    }
    trn_world_finish_texels(world, block, texels);
    return true;
}

void trn_distant_texels(const terrain_world *world, const trn_block *block, trn_edit_texel *texels)
{
    find_texels(world, block, NULL, NULL, NULL, texels);
}

bool trn_distant_resume(const terrain_world *world, const trn_block *block,
                        trn_distant_notes *notes, bool (*goes_on)(void *user), void *user,
                        trn_edit_texel *texels)
{
    TRN_ASSERT(block->count <= TRN_NOTED_VERTICES);
    const bool whole = find_texels(world, block, notes, goes_on, user, texels);
    notes->next = whole ? 0 : notes->next;
    return whole;
}
