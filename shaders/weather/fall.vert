/* One triangle for each drop or flake, around an ellipse that is drawn out along its way. */
#include "common/corners.glsl"
#include "common/frame.glsl"
#include "common/output.glsl"
#include "kernels/hash.h"
#include "weather/layout.h"

out mediump vec2 offset; /* from its middle, in radii */
flat out mediump vec4 color;

/* In pixels. A thinner particle would flicker, so it is drawn this wide and fainter. */
#define LEAST_RADIUS 0.8

/* The middle of each box lies this share of its width ahead, so that few fall behind the eye. */
#define BOX_LEAD 0.45

void main()
{
    int index = gl_VertexID / 3;
    uint bits = trn_hash(uint(index) * 0x9e3779b9u + floatBitsToUint(trn_fall_flutter));
    vec4 random = unpackUnorm4x8(trn_hash(bits));
    float scale = exp2(float(index & 3)), box = scale * (TRN_WIDEST_FALL_BOX / 8.0);

    float pace = (TRN_FALL_SPEEDS - 2.0 + float(bits >> 30)) / TRN_FALL_SPEEDS;
    vec3 moved = trn_fall_shift - vec3(0.0, trn_fall_descent * pace, 0.0);
    vec3 home = vec3((uvec3(bits) >> uvec3(0, 10, 20)) & 1023u) / 1024.0;
    vec3 in_box = fract(home + moved / box - BOX_LEAD * trn_fall_ahead) - 0.5;
    vec3 position = (in_box + BOX_LEAD * trn_fall_ahead) * box;

    /* Rates of whole sixteenths divide the period of the time. */
    vec2 swing = fract(trn_camera_time * floor(3.0 + 6.0 * random.xy) / 16.0 + random.zw);
    position.xz += trn_fall_flutter * (2.0 * smoothstep(0.0, 1.0, abs(2.0 * swing - 1.0)) - 1.0);

    /* One in a wider box stands for several. */
    float away = length(position) + 1e-4;
    float radius = trn_fall_radius * (0.6 + 0.6 * random.z) * (0.85 + 0.15 * scale);
    float drawn = max(radius, LEAST_RADIUS * trn_fall_pixel_size * away);
    vec3 ray = position / away, smear = trn_fall_smear * pace;
    smear -= ray * dot(smear, ray);
    vec3 along = normalize(smear + 1e-6);
    offset = trn_disc_corner(gl_VertexID - 3 * index);
    position += offset.x * drawn * cross(along, ray) - offset.y * (smear + along * drawn);
    gl_Position = trn_fall_clip * vec4(position, 1.0);

    /* It fades before it wraps, and before it fills the picture. */
    vec3 walls = 0.5 - abs(in_box);
    mediump float shown = min(min(min(walls.x, walls.y), walls.z) * 12.0, 3.0 * away - 1.0);
    shown = clamp(min(shown, 0.05 * (trn_fall_count - float(index))), 0.0, 1.0);
    shown *= min(0.065 * away / (length(smear) + 1e-4), 1.0); /* a long streak would be a rod */
    mediump vec3 light =
        trn_light_ambient * trn_fall_whiteness.x + trn_light_sun_color * trn_fall_whiteness.y;
    color = vec4(trn_encode(light, 0.0), trn_fall_opacity * shown * radius / drawn);
}
