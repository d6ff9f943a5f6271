/* A .tiles file: the pyramid of world/heightmap/tiles.h, laid out so that any tile is one read.
 * All numbers are little-endian.
 *
 *     signature
 *     the tiles' samples, in any order
 *     the index: an entry for each tile, in the order of their numbers
 *     the footer: numbers about the whole map, as doubles; then a hash of them and the index
 */
#ifndef TRN_IO_TILES_LAYOUT_H
#define TRN_IO_TILES_LAYOUT_H

#include "world/digest.h"
#include "world/heightmap/facts.h"
#include "world/heightmap/tiles.h"

#define TRN_TILES_SIGNATURE "\x89TILES\r\n"

enum {
    TRN_TILES_VERSION = 1,
    TRN_TILES_SIGNATURE_SIZE = 8,
    TRN_TILE_ENTRY_SIZE = 36
};

/* The footer's numbers. The version is last, so that any later layout can be told by it. */
enum {
    TRN_FOOTER_COLUMNS,
    TRN_FOOTER_ROWS,
    TRN_FOOTER_IN_LEVELS,
    TRN_FOOTER_WHITE,
    TRN_FOOTER_ONE,
    TRN_FOOTER_METRES,
    TRN_FOOTER_PROJECTION,
    TRN_FOOTER_ZONE,
    TRN_FOOTER_EAST,
    TRN_FOOTER_NORTH,
    TRN_FOOTER_STEP_EAST,
    TRN_FOOTER_STEP_SOUTH,
    TRN_FOOTER_HAS_SEA,
    TRN_FOOTER_IS_ISLAND,
    TRN_FOOTER_SURROUNDINGS,
    TRN_FOOTER_VERSION,
    TRN_FOOTER_NUMBERS,
    TRN_FOOTER_SIZE = 8 * TRN_FOOTER_NUMBERS + 8
};

/* What the footer says beside the size. */
typedef struct trn_tiles_summary {
    trn_map_facts facts;
    bool has_sea, is_island;
    float surroundings;
} trn_tiles_summary;

typedef struct trn_tile_entry {
    uint64_t offset, hash; /* of its samples */
    trn_interval range;    /* of the first level's samples under it */
    float base, step;
    uint32_t width; /* of a sample: 4 for floats, 2 for steps above `base`, 0 if all are `base` */
} trn_tile_entry;

static inline uint64_t trn_get_bytes(const unsigned char *bytes, int count)
{
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline void trn_put_bytes(unsigned char *bytes, uint64_t value, int count)
{
    for (int i = 0; i < count; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
}

static inline float trn_get_float(const unsigned char *bytes)
{
    const uint32_t bits = (uint32_t)trn_get_bytes(bytes, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void trn_put_float(unsigned char *bytes, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    trn_put_bytes(bytes, bits, 4);
}

static inline trn_tile_entry trn_get_tile_entry(const unsigned char *bytes)
{
    return (trn_tile_entry){trn_get_bytes(bytes, 8),
                            trn_get_bytes(bytes + 8, 8),
                            {trn_get_float(bytes + 16), trn_get_float(bytes + 20)},
                            trn_get_float(bytes + 24),
                            trn_get_float(bytes + 28),
                            (uint32_t)trn_get_bytes(bytes + 32, 4)};
}

static inline void trn_put_tile_entry(unsigned char *bytes, const trn_tile_entry *entry)
{
    trn_put_bytes(bytes, entry->offset, 8);
    trn_put_bytes(bytes + 8, entry->hash, 8);
    trn_put_float(bytes + 16, entry->range.low);
    trn_put_float(bytes + 20, entry->range.high);
    trn_put_float(bytes + 24, entry->base);
    trn_put_float(bytes + 28, entry->step);
    trn_put_bytes(bytes + 32, entry->width, 4);
}

static inline uint64_t trn_digest_bytes(uint64_t digest, const unsigned char *bytes, size_t count)
{
    for (; count >= 8; bytes += 8, count -= 8)
        digest = trn_digest(digest, trn_get_bytes(bytes, 8));
    return trn_digest(digest, trn_get_bytes(bytes, (int)count));
}

#endif
