/* How chunks are found in a view's table: see src/field/table.h. `x` and `z` count chunks. */
#ifndef TRN_KERNELS_CHUNK_TABLE_H
#define TRN_KERNELS_CHUNK_TABLE_H

#define TRN_CHUNK_TABLE_WIDTH 64

/* Between probes. It is odd, so that they reach every entry, and long, so that they leave a
 * crowded square at once. */
#define TRN_CHUNK_TABLE_STRIDE 1567

/* It repeats every 8,192 chunks, which is more than any level reaches. */
TRN_KERNEL uint trn_chunk_key(int x, int z, int level)
{
    return trn_uint((x & 0x1fff) | (z & 0x1fff) << 13 | level << 26);
}

/* The first probe, before it is wrapped to the table's size. */
TRN_KERNEL int trn_chunk_home(int x, int z, int level, int side)
{
    return (level * side + (z & (side - 1))) * side + (x & (side - 1));
}

#endif
