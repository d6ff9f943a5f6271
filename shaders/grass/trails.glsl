/* Bodies that push blades aside. */
#include "grass/layout.h"

layout(std140, binding = TRN_BLOCK_TRAILS) uniform trn_trail_block
{
    trn_trail trn_trails[TRN_TRAILS];
};

/* Adds one point of a trail to a push. `weight` is its say in the direction. */
void trn_tread(inout vec3 push, vec4 point, float weight, float radius, vec3 root, float height)
{
    vec2 away = root.xz - point.xz;
    float gap = max(abs(point.y - root.y) - radius, 0.0);
    float strength = smoothstep(0.0, 1.0, point.w) * (1.0 - smoothstep(0.0, height, gap)) *
                     (1.0 - smoothstep(0.7 * radius, radius + 0.6 * height, length(away)));
    push.xy += away / (length(away) + 0.1 * radius) * (strength * strength * weight);
    push.z = max(push.z, strength);
}

/* xy: the way the blade is pushed, up to 1 long; z: how far it is trodden down.
 *
 * A trail gains a segment now and then. The body itself always counts, and a segment counts by how
 * long it lasted, so a new one changes nothing until it has grown. */
vec3 trn_push(uint trails, vec3 root, float height)
{
    vec3 push = vec3(0.0);
    for (; trails != 0u; trails &= trails - 1u) {
        int trail = findLSB(trails);
        float radius = trn_trails[trail].radius.x;
        for (int index = 0; index < TRN_TRAIL_POINTS; index++) {
            vec4 from = trn_trails[trail].points[max(index - 1, 0)];
            vec4 along = trn_trails[trail].points[index] - from;
            float share = dot(root.xz - from.xz, along.xz) / (dot(along.xz, along.xz) + 1e-6);
            float weight = index == 0 ? 1.0 : -along.w * float(TRN_TRAIL_POINTS - 3);
            trn_tread(push, from + along * clamp(share, 0.0, 1.0), weight, radius, root, height);
        }
    }
    return vec3(push.xy / (length(push.xy) + 0.05) * push.z, push.z);
}
