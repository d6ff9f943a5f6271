/* Bodies that push blades aside. */
#include "grass/layout.h"

layout(std140, binding = TRN_BLOCK_TRAILS) uniform trn_trail_block
{
    trn_trail trn_trails[TRN_TRAILS];
};

/* xy: the way the blade is pushed, up to 1 long; z: how far it is trodden down. */
vec3 trn_push(uint trails, vec3 root, float height)
{
    vec3 push = vec3(0.0);
    for (; trails != 0u; trails &= trails - 1u) {
        int trail = findLSB(trails);
        float radius = trn_trails[trail].radius.x;
        for (int index = 1; index < TRN_TRAIL_POINTS; index++) {
            vec4 from = trn_trails[trail].points[index - 1];
            vec4 along = trn_trails[trail].points[index] - from;
            float share = dot(root.xz - from.xz, along.xz) / (dot(along.xz, along.xz) + 1e-6);
            vec4 nearest = from + along * clamp(share, 0.0, 1.0);
            vec2 away = root.xz - nearest.xz;
            float gap = max(abs(nearest.y - root.y) - radius, 0.0);
            float strength = smoothstep(0.0, 1.0, nearest.w) *
                             (1.0 - smoothstep(0.0, height, gap)) *
                             (1.0 - smoothstep(0.7 * radius, radius + 0.6 * height, length(away)));
            push.xy += away / (length(away) + 0.1 * radius) * strength * strength;
            push.z = max(push.z, strength);
        }
    }
    return vec3(push.xy / (length(push.xy) + 0.05) * push.z, push.z);
}
