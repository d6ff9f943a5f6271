/* A patch of ferns: a few rosettes of fronds, which rise steeply and arch over. A frond is a strip
 * of quads that follows the outline of the painted one. */
#include "objects/forms/grower.h"

enum {
    ROSETTES = 3,
    SEGMENTS = 3
};

typedef struct frond {
    vec3s root, out;
    float length;
    float rise, arch; /* in radians: its slope at the root, and how far that falls by the tip */
    float roll, light, redness, until;
} frond;

static void add_frond(trn_grower *self, const frond *own)
{
    static const float alongs[SEGMENTS + 1] = {0.0f, 0.34f, 0.68f, 1.0f};
    static const float half_widths[SEGMENTS + 1] = {0.07f, 0.19f, 0.14f, 0.02f};
    static const float lights[SEGMENTS + 1] = {0.2f, 0.62f, 1.15f, 1.4f}; /* its heart is dark */
    const vec3s side =
        glms_vec3_rotate(trn_vector(-own->out.z, 0.0f, own->out.x), own->roll, own->out);
    const float *color = self->kind->leaf_color;
    trn_corner edges[SEGMENTS + 1][2];
    vec3s point = own->root;
    for (int i = 0; i <= SEGMENTS; i++) {
        const float slope = own->rise - own->arch * alongs[i];
        vec3s heading = glms_vec3_scale(own->out, cosf(slope));
        heading.y = sinf(slope);
        const float light = own->light * lights[i];
        for (int hand = 0; hand < 2; hand++) {
            const float across = hand ? half_widths[i] : -half_widths[i];
            edges[i][hand] = (trn_corner){
                .position = trn_step(point, side, across * own->length),
                .anchor = own->root,
                .normal = glms_vec3_cross(side, heading),
                .color =
                    trn_vector(color[0] * light * own->redness, color[1] * light, color[2] * light),
                .u = 0.5f + across,
                .v = alongs[i],
                .open = i ? 1.0f : 0.4f,
            };
        }
        point = trn_step(point, heading, own->length / SEGMENTS);
    }
    for (int i = 0; i < SEGMENTS; i++)
        trn_add_quad(self, &(trn_quad){{edges[i][0], edges[i][1], edges[i + 1][1], edges[i + 1][0]},
                                       .until = own->until,
                                       .size = 0.5f * own->length,
                                       .translucency = 0.9f,
                                       .layer = self->leaf_layer,
                                       .cut_out = true});
}

void trn_grow_fern(trn_grower *self)
{
    const int fronds = (int)(4.0f + 4.0f * self->kind->foliage);
    for (int rosette = 0; rosette < ROSETTES; rosette++) {
        const vec3s away = trn_outward(2.1f * (float)rosette + trn_random(self, -0.5f, 0.5f));
        const vec3s root = glms_vec3_scale(away, self->spread * trn_random(self, 0.25f, 0.5f));
        const float size = 1.0f - 0.17f * (float)rosette;
        for (int i = 0; i < fronds; i++) {
            /* The old ones lie outermost, and the young stand up pale in the middle. */
            const float young = (float)i / (float)fronds;
            frond own = {root, trn_outward(2.4f * (float)i + (float)rosette), .until = 1.0f};
            own.length = 1.5f * size * trn_random(self, 0.85f, 1.1f);
            own.rise = trn_mix(0.95f, 1.3f, young);
            own.arch = trn_random(self, 1.3f, 1.9f);
            own.roll = trn_random(self, -0.4f, 0.4f);
            own.light = trn_random(self, 0.6f, 1.05f) + 0.35f * young;
            own.redness = i == 0 && rosette ? 1.8f : trn_random(self, 0.8f, 1.15f);
            add_frond(self, &own);
        }
    }
}
