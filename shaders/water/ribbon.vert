/* A river that is too narrow for the ground's cells is a ribbon, laid on the ground as that is
 * drawn. It fades in as the sheet loses the channel. */
#include "kernels/water.h"

#include "field/drawn.glsl"
#include "water/layout.h"
#include "water/stir.glsl"

#if !TRN_DIRECT
#include "water/glimpse.glsl"
#endif

/* x and z from the eye, the level's world y, and the half width, which is negative on the left. */
layout(location = 0) in vec4 point;
layout(location = 1) in mediump vec4 course; /* the heading, the speed, and 1 at a lake's level */

/* Of a cell: more than the ground bulges between two of a ribbon's points. */
#define LIFT 0.05

#define THINNEST 0.65 /* pixels from the middle to a bank */

/* The share of a river that shows between the crowns, where those are only painted on the ground.
 * `steepness` is the sine of the angle at which the eye looks down on it. */
float past_woods(trn_place place, float half_width, float steepness)
{
#if TRN_DIRECT
    return 1.0;
#else
    int flags;
    trn_ground ground = trn_glimpse_ground(place, flags);
    float roofed = (ground.loose & 15) == TRN_FINISH_CROWNS ? trn_glimpse_woods(ground) : 0.0;
    return 1.0 - roofed * clamp(1.25 - 0.14 * half_width - 0.8 * steepness, 0.0, 0.9);
#endif
}

void main()
{
    float half_width = abs(point.w);
    vec2 side = vec2(-course.y, course.x) * sign(point.w);
    vec3 middle = vec3(point.x, point.y - trn_camera_offset.y, point.z);

    /* It is a pixel wider than the river, for a smooth edge. */
    vec3 ray = middle * inversesqrt(dot(middle, middle) + 1e-6);
    float facing = dot(side, ray.xz);
    float pixel = exp2(trn_camera_pixel_log) * abs((trn_camera_clip * vec4(middle, 1.0)).w) *
                  inversesqrt(max(1.0 - facing * facing, 0.04));
    pixel = max(pixel, 1e-3 * half_width); /* beside the eye, `cover` would overflow mediump */

    /* A stream that is thinner than a pixel would break up. It keeps that width, and fades. */
    float outer_pixels = max(half_width / pixel, THINNEST) + 1.0;
    vec2 across = middle.xz + side * (outer_pixels * pixel);

    trn_place ground = trn_find_place(across);
    float cell = trn_camera_spacing * float(1 << ground.chunk.level);
    float shown = mix(ground.chunk.level > 0 ? trn_channel_shown(half_width, cell) : 1.0,
                      trn_channel_shown(half_width, 2.0 * cell), ground.morph);
    cell *= 1.0 + ground.morph;

    /* The sheet has the lake, and a game's dam or road hides the river. */
    float buried = ground.height - point.y;
    float opacity = clamp(5.0 - 5.0 * shown, 0.0, 1.0) * clamp(1.0 + course.w * buried, 0.0, 1.0) *
                    clamp(2.0 - buried / (2.0 + 0.5 * cell + pixel), 0.0, 1.0);
    float height = ground.chunk.slot < 0 ? point.y : max(ground.height, point.y - 0.1 * cell);
    vec3 place = vec3(across.x, height + LIFT * cell - trn_camera_offset.y, across.y);
    /* Where the sheet has the whole channel, the ribbon narrows to nothing, and costs no pixel. */
    gl_Position = trn_camera_clip * vec4(shown < 1.0 ? place : middle, 1.0);

    if (ground.chunk.slot < 0)
        opacity = 0.0; /* and not a product: with no chunk, its height may be no number */
    else
        opacity *= min(0.15 + 0.15 * trn_aloft(place) + 1.8 * half_width / pixel, 1.0) *
                   max(past_woods(ground, half_width, -ray.y), 0.85 * trn_aloft(place));
    cover = vec3(sign(point.w) * outer_pixels, outer_pixels, opacity);
    trn_stir(place, trn_water_channel_depth * sqrt(half_width),
             course.xy * (0.8 * course.z * TRN_RIBBON_FASTEST), cell, 0.0);
}
