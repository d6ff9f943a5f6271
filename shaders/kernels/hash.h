/* Integer hashes: the only source of randomness. */
#ifndef TRN_KERNELS_HASH_H
#define TRN_KERNELS_HASH_H

/* Every bit of the result depends on every bit of `value`. */
TRN_KERNEL uint trn_hash(uint value)
{
    uint mixed = (value ^ (value >> 16)) * 0x7feb352du;
    mixed = (mixed ^ (mixed >> 15)) * 0x846ca68bu;
    return mixed ^ (mixed >> 16);
}

/* A cell's hash is linear in x and y up to its mix, with these factors, so that neighbouring cells
 * can share the two products. */
#define TRN_HASH_PER_X 0x8da6b343u
#define TRN_HASH_PER_Y 0xd8163841u

TRN_KERNEL uint trn_mix_cell(uint products)
{
    uint mixed = (products ^ (products >> 15)) * 0x2c1b3c6du;
    return mixed ^ (mixed >> 16);
}

/* A lattice cell's hash, best in its high bits. `seed` should itself be a hash. */
TRN_KERNEL uint trn_hash_cell(uint x, uint y, uint seed)
{
    return trn_mix_cell((x * TRN_HASH_PER_X + seed) ^ (y * TRN_HASH_PER_Y));
}

/* From 0 up to 1. */
TRN_KERNEL float trn_hash_unit(uint hash)
{
    return trn_float(trn_int(hash >> 8)) * (1.0f / 16777216.0f);
}

/* From -1 up to 1. */
TRN_KERNEL float trn_hash_signed(uint hash)
{
    return trn_float(trn_int(hash) >> 8) * (1.0f / 8388608.0f);
}

#endif
