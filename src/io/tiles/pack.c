/* A tile is held in memory from the first piece that touches it until the last. It is then written,
 * and becomes a piece of its parent, so the whole pyramid is made in one pass and nothing is read
 * back. */
#include "io/tiles/pack.h"

#include "io/disk.h"

enum {
    HALF_SIDE = TRN_TILE_SIDE / 2
};

typedef struct pending_tile {
    float *values;    /* NULL until a piece touches it, and once it is written */
    uint32_t awaited; /* pieces */
    trn_interval range;
    bool written;
} pending_tile;

struct trn_packer {
    const terrain_allocator *allocator;
    int file;
    uint64_t size; /* so far */
    trn_tile_layout layout;
    pending_tile *tiles;
    int gaps_done;        /* rows of tiles */
    unsigned char *index; /* with the footer */
    unsigned char bytes[4 * TRN_TILE_SAMPLES];
};

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

static terrain_result append(trn_packer *packer, const void *bytes, size_t count,
                             terrain_error *error)
{
    packer->size += count;
    return trn_disk_write(packer->file, bytes, count, error);
}

static void count_awaited(trn_packer *packer, const trn_rect *pieces, size_t piece_count)
{
    const trn_tile_level *level = packer->layout.levels;
    for (const trn_rect *piece = pieces; piece < pieces + piece_count; piece++)
        for (int z = piece->min_z >> TRN_TILE_SHIFT; z <= piece->max_z >> TRN_TILE_SHIFT; z++)
            for (int x = piece->min_x >> TRN_TILE_SHIFT; x <= piece->max_x >> TRN_TILE_SHIFT; x++)
                packer->tiles[trn_tile_number(level, x, z)].awaited++;
    for (; level + 1 < packer->layout.levels + packer->layout.level_count; level++)
        for (int z = 0; z < level->down; z++)
            for (int x = 0; x < level->across; x++)
                packer->tiles[trn_tile_number(level + 1, x / 2, z / 2)].awaited++;
    for (uint32_t i = 0; i < packer->layout.count; i++)
        packer->tiles[i].range = TRN_EMPTY_RANGE;
}

terrain_result trn_packer_create(const terrain_allocator *allocator, int file,
                                 const trn_tile_layout *layout, const trn_rect *pieces,
                                 size_t piece_count, trn_packer **packer, terrain_error *error)
{
    trn_packer *made = *packer = trn_allocate(allocator, 1, sizeof *made, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    made->allocator = allocator;
    made->file = file;
    made->layout = *layout;
    made->tiles = trn_allocate(allocator, layout->count, sizeof *made->tiles, error);
    made->index = trn_allocate(
        allocator, (size_t)layout->count * TRN_TILE_ENTRY_SIZE + TRN_FOOTER_SIZE, 1, error);
    if (!made->tiles || !made->index)
        return TERRAIN_ERROR_MEMORY;
    count_awaited(made, pieces, piece_count);
    return append(made, TRN_TILES_SIGNATURE, TRN_TILES_SIGNATURE_SIZE, error);
}

void trn_packer_destroy(trn_packer *packer)
{
    if (!packer)
        return;
    for (uint32_t i = 0; packer->tiles && i < packer->layout.count; i++)
        trn_free(packer->allocator, packer->tiles[i].values);
    trn_free(packer->allocator, packer->tiles);
    trn_free(packer->allocator, packer->index);
    trn_free(packer->allocator, packer);
}

/* The step is a power of two and the base a multiple of it, so whole metres and a sea's 0 come back
 * exactly. Returns whether everything does. */
static bool encode_steps(const float *values, trn_interval range, trn_tile_entry *entry,
                         unsigned char *bytes)
{
    int exponent;
    frexp(((double)range.high - range.low) / (UINT16_MAX - 1), &exponent);
    const double step = ldexp(1.0, greater(exponent, -60)), per_step = 1.0 / step;
    entry->step = (float)step;
    entry->base = (float)(floor(range.low * per_step) * step);
    bool exact = true;
    for (size_t i = 0; i < TRN_TILE_SAMPLES; i++) {
        const uint16_t steps = (uint16_t)(((double)values[i] - entry->base) * per_step + 0.5);
        exact &= entry->base + entry->step * (float)steps == values[i];
        trn_put_bytes(bytes + 2 * i, steps, 2);
    }
    return exact;
}

/* The first level is the surface, and loses nothing. The others are only seen from afar. */
static void encode(const float *values, trn_interval range, bool may_round, trn_tile_entry *entry,
                   unsigned char *bytes)
{
    entry->base = range.low;
    if (range.low < range.high)
        entry->width = encode_steps(values, range, entry, bytes) || may_round ? 2 : 4;
    for (size_t i = 0; entry->width == 4 && i < TRN_TILE_SAMPLES; i++)
        trn_put_float(bytes + 4 * i, values[i]);
    entry->hash = trn_digest_bytes(0, bytes, (size_t)entry->width * TRN_TILE_SAMPLES);
}

/* Past the map's edge, a tile repeats its last column and row. */
static void pad(float *values, int columns, int rows)
{
    for (int row = 0; row < TRN_TILE_SIDE; row++)
        for (int column = row < rows ? columns : 0; column < TRN_TILE_SIDE; column++)
            values[row * TRN_TILE_SIDE + column] =
                values[lesser(row, rows - 1) * TRN_TILE_SIDE + lesser(column, columns - 1)];
}

static void reduce(const float *fine, float *quarter)
{
    for (size_t row = 0; row < HALF_SIDE; row++) {
        const float *above = fine + 2 * row * TRN_TILE_SIDE, *below = above + TRN_TILE_SIDE;
        for (size_t column = 0; column < HALF_SIDE; column++)
            quarter[row * TRN_TILE_SIDE + column] =
                0.25f * ((above[2 * column] + above[2 * column + 1]) +
                         (below[2 * column] + below[2 * column + 1]));
    }
}

static terrain_result hold(const trn_packer *packer, pending_tile *tile, terrain_error *error)
{
    if (!tile->values)
        tile->values = trn_allocate(packer->allocator, TRN_TILE_SAMPLES, sizeof(float), error);
    return tile->values ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

static terrain_result write_tile(trn_packer *packer, const trn_tile_level *level, int x, int z,
                                 terrain_error *error)
{
    const uint32_t number = trn_tile_number(level, x, z);
    pending_tile *tile = &packer->tiles[number];
    TRN_TRY(hold(packer, tile, error));
    pad(tile->values, level->columns - x * TRN_TILE_SIDE, level->rows - z * TRN_TILE_SIDE);
    const trn_interval range =
        trn_plane_range(&(trn_plane){TRN_TILE_SIDE, TRN_TILE_SIDE, tile->values});
    const bool is_first = level == packer->layout.levels;
    tile->range = is_first ? range : tile->range;
    tile->written = true;
    trn_tile_entry entry = {.offset = packer->size, .range = tile->range};
    encode(tile->values, range, !is_first, &entry, packer->bytes);
    trn_put_tile_entry(packer->index + (size_t)number * TRN_TILE_ENTRY_SIZE, &entry);
    return append(packer, packer->bytes, (size_t)entry.width * TRN_TILE_SAMPLES, error);
}

/* Writes a tile of the first level, and each ancestor that this completes. */
static terrain_result complete(trn_packer *packer, int x, int z, terrain_error *error)
{
    for (const trn_tile_level *level = packer->layout.levels;; level++, x /= 2, z /= 2) {
        TRN_TRY(write_tile(packer, level, x, z, error));
        if (level->across * level->down == 1)
            return TERRAIN_OK;
        pending_tile *tile = &packer->tiles[trn_tile_number(level, x, z)];
        pending_tile *parent = &packer->tiles[trn_tile_number(level + 1, x / 2, z / 2)];
        TRN_TRY(hold(packer, parent, error));
        reduce(tile->values, &parent->values[(z % 2 * TRN_TILE_SIDE + x % 2) * HALF_SIDE]);
        parent->range = trn_interval_union(parent->range, tile->range);
        trn_free(packer->allocator, tile->values);
        tile->values = NULL;
        if (--parent->awaited)
            return TERRAIN_OK;
    }
}

static void copy_piece(trn_rect piece, const trn_plane *plane, int left, int top, float *values)
{
    const int first = greater(piece.min_x, left),
              last = lesser(piece.max_x, left + TRN_TILE_SIDE - 1);
    for (int z = greater(piece.min_z, top); z <= lesser(piece.max_z, top + TRN_TILE_SIDE - 1); z++)
        memcpy(&values[(z - top) * TRN_TILE_SIDE + first - left],
               &trn_plane_row(plane, z - piece.min_z)[first - piece.min_x],
               (size_t)(last - first + 1) * sizeof *values);
}

/* Tiles that no piece touches are written as the pieces pass them, or their parents would all wait
 * in memory. */
static terrain_result complete_gaps(trn_packer *packer, int above, terrain_error *error)
{
    const trn_tile_level *level = packer->layout.levels;
    for (; packer->gaps_done < above; packer->gaps_done++) {
        for (int x = 0; x < level->across; x++) {
            const pending_tile *tile = &packer->tiles[trn_tile_number(level, x, packer->gaps_done)];
            if (!tile->written && !tile->awaited)
                TRN_TRY(complete(packer, x, packer->gaps_done, error));
        }
    }
    return TERRAIN_OK;
}

terrain_result trn_packer_add(trn_packer *packer, trn_rect piece, const trn_plane *plane,
                              terrain_error *error)
{
    TRN_TRY(complete_gaps(packer, piece.min_z >> TRN_TILE_SHIFT, error));
    for (int z = piece.min_z >> TRN_TILE_SHIFT; z <= piece.max_z >> TRN_TILE_SHIFT; z++) {
        for (int x = piece.min_x >> TRN_TILE_SHIFT; x <= piece.max_x >> TRN_TILE_SHIFT; x++) {
            pending_tile *tile = &packer->tiles[trn_tile_number(packer->layout.levels, x, z)];
            TRN_TRY(hold(packer, tile, error));
            copy_piece(piece, plane, x * TRN_TILE_SIDE, z * TRN_TILE_SIDE, tile->values);
            if (--tile->awaited == 0)
                TRN_TRY(complete(packer, x, z, error));
        }
    }
    return TERRAIN_OK;
}

terrain_result trn_packer_finish(trn_packer *packer, const trn_tiles_summary *summary,
                                 uint64_t *size, terrain_error *error)
{
    TRN_TRY(complete_gaps(packer, packer->layout.levels[0].down, error));
    const trn_map_facts *facts = &summary->facts;
    const double numbers[TRN_FOOTER_NUMBERS] = {
        [TRN_FOOTER_COLUMNS] = packer->layout.levels[0].columns,
        [TRN_FOOTER_ROWS] = packer->layout.levels[0].rows,
        [TRN_FOOTER_IN_LEVELS] = facts->in_levels,
        [TRN_FOOTER_WHITE] = facts->white,
        [TRN_FOOTER_ONE] = facts->one,
        [TRN_FOOTER_METRES] = facts->metres,
        [TRN_FOOTER_PROJECTION] = facts->place.projection,
        [TRN_FOOTER_ZONE] = facts->place.zone,
        [TRN_FOOTER_EAST] = facts->place.east,
        [TRN_FOOTER_NORTH] = facts->place.north,
        [TRN_FOOTER_STEP_EAST] = facts->place.step_east,
        [TRN_FOOTER_STEP_SOUTH] = facts->place.step_south,
        [TRN_FOOTER_HAS_SEA] = summary->has_sea,
        [TRN_FOOTER_IS_ISLAND] = summary->is_island,
        [TRN_FOOTER_SURROUNDINGS] = summary->surroundings,
        [TRN_FOOTER_VERSION] = TRN_TILES_VERSION,
    };
    size_t length = (size_t)packer->layout.count * TRN_TILE_ENTRY_SIZE;
    for (size_t i = 0; i < TRN_FOOTER_NUMBERS; i++, length += 8) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        trn_put_bytes(packer->index + length, bits, 8);
    }
    trn_put_bytes(packer->index + length, trn_digest_bytes(0, packer->index, length), 8);
    TRN_TRY(append(packer, packer->index, length + 8, error));
    *size = packer->size;
    return TERRAIN_OK;
}
