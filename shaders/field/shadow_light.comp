/* A tile of the shadow map: how high the horizon stands toward the sun, and how open the sky is.
 * Storing the horizon rather than the shadow keeps the ground right as the sun rises and sets,
 * however old the tile is. For what stands above the ground, it also holds where the shadow ends.
 */
#include "common/frame.glsl"
#include "field/jobs.glsl"

layout(binding = TRN_UNIT_OWN_0) uniform highp sampler2DArray heights;
layout(rgba8, binding = 0) writeonly uniform mediump image2DArray shadows;

#define CASCADES 3
#define SKY_BEARINGS 6

float height_at(ivec2 texel, int cascade)
{
    return texelFetch(heights, ivec3(texel & (textureSize(heights, 0).x - 1), cascade), 0).r;
}

/* 32-bit floats do not filter on every phone. */
float height_near(ivec2 texel, vec2 offset, int cascade)
{
    texel += ivec2(floor(offset));
    vec2 share = fract(offset);
    vec2 first = vec2(height_at(texel, cascade), height_at(texel + ivec2(0, 1), cascade));
    vec2 second = vec2(height_at(texel + ivec2(1, 0), cascade), height_at(texel + 1, cascade));
    vec2 across = mix(first, second, share.x);
    return mix(across.x, across.y, share.y);
}

vec2 bearing(float turns)
{
    return vec2(trn_sin_turns(turns), -trn_sin_turns(turns + 0.25));
}

/* The slope of the horizon (x), and how far above `height` its shadow reaches (y). It walks less
 * than a tile in each cascade, and then goes on in the next. */
vec2 look_sunward(trn_job job, ivec2 vertex, float height)
{
    vec2 direction = bearing(float(job.option) / 65536.0);
    float sun_slope = max(trn_light_sun.y, 0.0) / (length(trn_light_sun.xz) + 1e-3);
    vec2 most = vec2(0.0);
    for (int cascade = job.target; cascade < CASCADES; cascade++) {
        int level = job.level + (cascade - job.target) * TRN_CASCADE_SHIFT;
        vec2 inside = vec2(vertex & ((1 << level) - 1)) / float(1 << level);
        float run = trn_camera_spacing * float(1 << level);
        for (float away = cascade == job.target ? 1.5 : 4.0; away < 30.0; away = away * 1.1 + 0.7) {
            float rise = height_near(vertex >> level, inside + direction * away, cascade) - height;
            most = max(most, vec2(rise / (away * run), rise - sun_slope * away * run));
        }
    }
    return most;
}

float open_sky(trn_job job, ivec2 texel, float height)
{
    float run = trn_camera_spacing * float(1 << job.level);
    float open = 0.0;
    for (int index = 0; index < SKY_BEARINGS; index++) {
        vec2 direction = bearing(float(index) / float(SKY_BEARINGS));
        float slope = 0.0;
        for (float away = 2.0; away < 30.0; away *= 2.4) {
            vec2 offset = round(direction * away);
            float rise = height_at(texel + ivec2(offset), job.target) - height;
            slope = max(slope, rise / (length(offset) * run));
        }
        open += 1.0 - slope * inversesqrt(1.0 + slope * slope);
    }
    return open / float(SKY_BEARINGS);
}

void main()
{
    trn_job job = trn_own_job();
    ivec2 texel = (job.corner >> job.level) + ivec2(gl_GlobalInvocationID.xy);
    float height = height_at(texel, job.target);
    vec2 sunward = look_sunward(job, texel * (1 << job.level), height);
    float sine = sunward.x * inversesqrt(1.0 + sunward.x * sunward.x);
    uint ceiling = uint(int(ceil(height + sunward.y)));
    imageStore(shadows, ivec3(texel & (imageSize(shadows).x - 1), job.target),
               vec4(sqrt(sine), open_sky(job, texel, height), unpackUnorm4x8(ceiling).xy));
}
