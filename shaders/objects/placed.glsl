/* An object that has survived culling, as compute writes it and vertex shaders read it. All that is
 * the same over an object is worked out once, in compute. Its four texels hold:
 *
 *        a mesh                               an impostor
 *     0  foot; height, reach                  middle; half its width, half its height
 *     1  haze; light; tint, biome             the same
 *     2  cosine, sine; bend; the ground's     side, row; lean, mip level; base, top, layer,
 *        slope; stir, phase, sun, radius      translucency; its lean at the update before,
 *                                             and the lowest and highest part that is drawn
 *     3  bend and stir at the update before   the sky's light and the sun's; its wrap
 *
 * Only positions are whole floats. NVIDIA's driver misread a uintBitsToFloat that went straight
 * into a mediump varying. */
#include "common/daylight.glsl"

#include "common/crowns.glsl"
#include "objects/layout.h"

#define TRN_CLIP_WHOLE 128.0 /* an impostor's height, in the bytes that clip it */

ivec2 trn_placed_texel(int index)
{
    return ivec2(trn_data_column(index, TRN_PLACED_TEXELS), trn_data_row(index, TRN_PLACED_TEXELS));
}

/* Which way an impostor faces. From below it stays upright. `eye` is homogeneous, so that a view
 * with no perspective has one too. */
vec3 trn_impostor_facing(vec4 eye, vec3 position)
{
    vec3 to_eye = eye.xyz - position * eye.w;
    return normalize(vec3(to_eye.x + 1e-4, max(to_eye.y, 0.0), to_eye.z));
}

vec3 trn_impostor_right(vec3 facing)
{
    return vec3(facing.z, 0.0, -facing.x) * inversesqrt(dot(facing.xz, facing.xz) + 1e-20);
}

/* The v of a point `up` a frame of a row: as trn_row_start, which is too costly for each pixel. */
mediump float trn_frame_v(mediump float row, mediump float up)
{
    return row * (0.5 - 0.0625 * row) + up * (0.4375 - row * (0.15625 - 0.03125 * row));
}

/* Where a point's shadow falls on the plane of the ground at the foot (xy), and how far up the ray
 * from there an obstacle must be to shade the point (z). The object itself is in the map of crowns
 * too, as a sheet `behind` metres nearer the sun than the point. */
vec3 trn_sun_ray(vec3 position, vec3 foot, mediump vec2 slope, float behind)
{
    vec3 sun = trn_light_sun;
    float rise = position.y - foot.y - dot(slope, position.xz - foot.xz);
    float along = rise / max(sun.y - dot(slope, sun.xz), 0.1);
    return vec3(position.xz - sun.xz * along, along + behind);
}

mediump float trn_sun_past(mediump vec3 crowns, mediump float along)
{
    return mix(1.0, crowns.r, smoothstep(0.5, 3.0, crowns.b * TRN_CROWN_DEPTH - along));
}

/* The share of the sun that other objects leave to that point. */
mediump float trn_sun_past_crowns(vec3 ray, float least)
{
    return trn_sun_past(trn_fetch_crowns(ray.xy, least), ray.z);
}
