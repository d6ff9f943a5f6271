/* The water at a vertex, be it the sea, a lake or a river. Whatever depends on water asks for one
 * of these: trn_world_waters in C, and trn_water_at in GLSL. */
#ifndef TRN_KERNELS_WATER_H
#define TRN_KERNELS_WATER_H

#include "kernels/math.h"

/* A level far below any ground. */
#define TRN_NO_WATER (-1e9f)

TRN_STRUCT(trn_water)
{
    /* Ground below this is under water. It carries on under the banks, and then sinks away, so
     * the ground's height above it tells a shore from dry land. */
    float level;
    float flow_x, flow_z; /* m/s */
    float moisture;       /* 1 at the edge of a river or a lake, and 0 some tens of metres off */
};

/* Where there is neither river nor lake. `sea_level` may be TRN_NO_WATER. */
TRN_KERNEL trn_water trn_sea_water(float sea_level)
{
    trn_water water;
    water.level = sea_level;
    water.flow_x = 0.0f;
    water.flow_z = 0.0f;
    water.moisture = 0.0f;
    return water;
}

/* What rivers and lakes do at a vertex. The CPU works it out, and the GPU gets it in pages. It says
 * nothing of the land's own height, and only confines that: so a shore can follow the real contour,
 * and no detail of the land can dam a bed or open a bank. An untouched vertex is
 * {TRN_NO_WATER, TRN_NO_WATER, 0, 0}. */
TRN_STRUCT(trn_water_texel)
{
    float floor; /* the ground is raised to this */
    float level;
    uint cut; /* 18 bits: how far above the floor the ground is cut off; 14: the share that goes */
    uint motion; /* 12 bits each: the flow along x and z; 8: the moisture */
};

#define TRN_HEADROOM_UNIT (1.0f / 512.0f) /* metres */
#define TRN_MOST_HEADROOM 0x3ffffu
#define TRN_WHOLE_CUT 0x3fffu
#define TRN_FLOW_UNIT (1.0f / 256.0f) /* m/s */

/* Floor and cut meet the land in a curve at most this many metres high, and not in a crease. */
#define TRN_CARVE_ROUNDING 3.0f

/* At least the greater of the two, and at most a quarter of `width` more. */
TRN_KERNEL float trn_rounded_max(float a, float b, float width)
{
    float overlap = trn_max(width - trn_abs(a - b), 0.0f);
    return trn_max(a, b) + 0.25f * overlap * overlap / (width + 1e-6f);
}

/* The land's height, with beds, banks and valleys. It never falls as `height` rises. */
TRN_KERNEL float trn_carved_height(trn_water_texel texel, float height)
{
    float headroom = trn_float(trn_int(texel.cut & TRN_MOST_HEADROOM)) * TRN_HEADROOM_UNIT;
    float share = trn_float(trn_int(texel.cut >> 18)) / trn_float(TRN_WHOLE_CUT);
    float rounding = trn_min(headroom, TRN_CARVE_ROUNDING);
    height -= share * trn_rounded_max(height - (texel.floor + headroom), 0.0f, rounding);
    return trn_rounded_max(height, texel.floor, rounding);
}

/* How much of a channel a level with cells of `cell` metres holds, from 0 to 1. One that is too
 * coarse would show a string of puddles: it gets a dry bed, and a ribbon is drawn over that. */
TRN_KERNEL float trn_channel_shown(float half_width, float cell)
{
    return trn_saturate(2.0f * half_width / (cell + 1e-6f) - 1.0f);
}

TRN_KERNEL bool trn_texel_is_still(trn_water_texel texel)
{
    return texel.motion << 8 == 0u;
}

TRN_KERNEL trn_water trn_texel_water(trn_water_texel texel, float sea_level)
{
    trn_water water;
    water.level = trn_max(texel.level, sea_level);
    water.flow_x = trn_float(trn_int(texel.motion << 20) >> 20) * TRN_FLOW_UNIT;
    water.flow_z = trn_float(trn_int(texel.motion << 8) >> 20) * TRN_FLOW_UNIT;
    water.moisture = trn_float(trn_int(texel.motion >> 24)) * (1.0f / 255.0f);
    return water;
}

#endif
