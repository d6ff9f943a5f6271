/* From linear light to what the framebuffer wants. */
#include "common/layout.h"

mediump vec3 trn_decode_srgb(mediump vec3 encoded)
{
    mediump vec3 curve = pow(max(encoded + 0.055, 0.0) / 1.055, vec3(2.4));
    return mix(curve, encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

/* For a colour that should reach the screen as it is. */
mediump vec3 trn_from_display(mediump vec3 display)
{
    return TRN_OUTPUT == TRN_OUTPUT_SRGB_FRAMEBUFFER ? trn_decode_srgb(display) : display;
}

/* Hejl and Burgess-Dawson's filmic curve has the sRGB encoding built in, so it needs no pow. It is
 * written as what it lacks of white, so a denominator that overflows mediump gives white, and the
 * input needs no upper bound. `dither` is in steps of an 8-bit channel. */
mediump vec3 trn_encode(mediump vec3 light, mediump float dither)
{
    mediump vec3 x = max(light, 0.0); /* MSAA extrapolates varyings, to below zero */
    if (TRN_OUTPUT == TRN_OUTPUT_LINEAR_HDR)
        return x;
    mediump vec3 display = 1.0 - (1.08 * x + 0.06) / (x * (6.2 * x + 1.5) + 0.06);
    return trn_from_display(display + dither / 255.0);
}

/* -0.5 to 0.5. Roberts's R2 sequence dithers evenly. */
mediump float trn_dither(vec2 pixel)
{
    return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
}
