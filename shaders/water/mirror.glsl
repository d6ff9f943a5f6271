/* The table of mirrored hills, by bearing and distance from the eye.
 *
 * A ray that level water reflects keeps its bearing. So the water at one bearing and distance can
 * mirror only the land further out on that bearing, whatever its level. A texel has that land's
 * light (rgb), and the sine of its skyline (a), which keeps the outline crisp though the table is
 * coarse. */
#include "common/frame.glsl"
#include "water/layout.h"

/* Grows by 1 in a turn, as an angle would, for one division. */
mediump float trn_mirror_bearing(mediump vec2 direction)
{
    mediump float quarter =
        0.25 - 0.25 * direction.x / (abs(direction.x) + abs(direction.y) + 1e-4);
    return direction.y < 0.0 ? -quarter : quarter;
}

vec2 trn_mirror_direction(float bearing)
{
    bearing -= round(bearing);
    float x = 1.0 - 4.0 * abs(bearing);
    return normalize(vec2(x, bearing < 0.0 ? abs(x) - 1.0 : 1.0 - abs(x)));
}

/* Rows step by a constant factor. */
float trn_mirror_row(vec2 position)
{
    return log2(dot(position, position) + 0.01) * trn_water_mirror_rows.x + trn_water_mirror_rows.y;
}

float trn_mirror_distance(float row)
{
    return exp2(0.5 * (row - trn_water_mirror_rows.y) / trn_water_mirror_rows.x);
}

layout(binding = TRN_UNIT_MIRROR) uniform mediump sampler2D trn_mirror_texture;

mediump vec4 trn_fetch_hills(mediump vec2 direction, mediump float row)
{
    /* The table repeats, which only bearings should. */
    return textureLod(trn_mirror_texture,
                      vec2(trn_mirror_bearing(direction), clamp(row, 0.016, 0.984)), 0.0);
}
