/* A spruce: one straight trunk with whorls of boughs, which hang at its foot and rise at its top.
 * From near by a bough is a tip, pairs of sprays to each side, and sprays that hang below it. From
 * afar the tip alone is left, grown back toward the trunk, so the outline stays where it was. */
#include "objects/forms/grower.h"

#define SPRAY 0.072f /* a card's length */

typedef struct bough {
    vec3s root, out;
    float length;
    float rise, curl; /* its slope at the trunk, and how far its tip turns up from that */
    float light;
} bough;

static vec3s point_on(const bough *own, float share)
{
    vec3s point = trn_step(own->root, own->out, own->length * share);
    point.y += own->length * share * (own->rise + own->curl * share);
    return point;
}

static void add_tip(trn_grower *self, const bough *own)
{
    const vec3s tip = point_on(own, 1.0f), direction = trn_toward(point_on(own, 0.2f), tip);
    const float whole = 1.1f * glms_vec3_distance(own->root, tip), length = trn_min(whole, SPRAY);
    trn_card card = {.base = trn_step(tip, direction, -length),
                     .direction = direction,
                     .length = length,
                     .width = 0.72f * length,
                     .roll = trn_random(self, -0.45f, 0.45f),
                     .fold = 0.24f,
                     .anchor = 1.0f,
                     .growth = trn_saturate((whole / length - 1.0f) / TRN_MOST_GROWTH),
                     .until = 1.0f,
                     .light = 1.08f * own->light};
    trn_add_card(self, card);
}

static void add_sprays(trn_grower *self, const bough *own)
{
    const int count = (int)((own->length / (0.27f * SPRAY) + 0.8f) * self->kind->foliage);
    const vec3s side = trn_vector(-own->out.z, 0.0f, own->out.x);
    for (int i = 0; i < count; i++) {
        const float share = trn_mix(0.0f, 0.72f, ((float)i + 0.5f) / (float)count);
        const bool hangs = i % 3 == 2;
        const float hand = i % 3 == 1 ? 1.0f : -1.0f;
        vec3s direction = trn_step(own->out, side, hangs ? 0.0f : hand * 0.85f);
        direction.y = own->rise - (hangs ? 0.5f : 0.1f);
        direction = glms_vec3_normalize(trn_step(direction, trn_random_vector(self), 0.2f));
        const float length = trn_min(SPRAY, own->length) * trn_random(self, 0.8f, 1.1f);
        trn_card card = {.base = point_on(own, share),
                         .direction = direction,
                         .length = length,
                         .width = 0.85f * length,
                         .fold = 0.22f,
                         .anchor = 0.5f,
                         .growth = hangs ? 0.25f : 0.45f}; /* or they would close the tiers */
        card.roll = (hangs ? 1.4f : -0.35f * hand) + trn_random(self, -0.4f, 0.4f);
        card.until = i == (count > 2 ? 2 : 0) ? 1.0f : trn_random_until(self);
        card.light = own->light * trn_random(self, 0.88f, 1.05f) * (hangs ? 0.94f : 1.0f);
        trn_add_card(self, card);
    }
}

static void add_bough(trn_grower *self, const bough *own, bool shows_wood)
{
    if (self->kind->foliage > 0.0f) {
        add_tip(self, own);
        add_sprays(self, own);
    }
    const float end = self->kind->foliage < 0.25f ? 0.8f : 0.5f; /* sprays have their own stems */
    if (shows_wood || self->kind->foliage < 0.25f)
        trn_add_limb(self, &(trn_limb){{own->root, point_on(own, 0.5f * end), point_on(own, end)},
                                       {0.0014f, 0.0009f, 0.0002f},
                                       3});
}

static void add_leader(trn_grower *self, vec3s top)
{
    for (int i = 0; i < 2 && self->kind->foliage > 0.0f; i++)
        trn_add_card(self, (trn_card){.base = trn_vector(top.x, 1.0f - 1.2f * SPRAY, top.z),
                                      .direction = glms_vec3_normalize(trn_vector(0.02f, 1, 0)),
                                      .length = 1.2f * SPRAY,
                                      .width = 0.5f * SPRAY,
                                      .roll = 0.5f * TRN_PI * (float)i,
                                      .until = 1.0f,
                                      .light = 1.08f});
}

void trn_grow_conifer(trn_grower *self)
{
    /* One that grew in the open keeps its lowest boughs; in a crowd they die. */
    static const float crown_bases[] = {0.1f, 0.2f, 0.34f, 0.43f};
    const float base = crown_bases[self->variant];
    const float spread = self->spread * (1.24f - 0.1f * (float)self->variant);

    trn_limb trunk = {.count = 6};
    const vec3s lean = glms_vec3_scale(trn_random_vector(self), 0.012f);
    for (int i = 0; i < trunk.count; i++) {
        const float height = i ? 0.196f * (float)i : -0.05f;
        trunk.points[i] = trn_vector(lean.x * height, height, lean.z * height * height);
        trunk.radii[i] = self->girth * (1.02f - height);
    }
    trn_add_trunk(self, &trunk);
    trn_add_stubs(self, &trunk, base + 0.02f, 6 + 3 * self->variant);

    const int boughs = self->kind->foliage < 0.8f ? 4 : 5; /* in a whorl */
    float angle = 0.0f;
    for (int whorl = 0, whorls = 26 - 3 * self->variant; whorl < whorls; whorl++) {
        const float up = 1.0f - powf(1.0f - (float)whorl / (float)whorls, 1.15f);
        const float swell = trn_random(self, 0.85f, 1.12f) * trn_min(0.88f + 2.5f * up, 1.0f);
        for (int i = 0; i < boughs; i++) {
            float radius;
            angle += 2.0f * TRN_PI / (float)boughs + trn_random(self, -0.2f, 0.45f);
            const float height = trn_mix(base, 0.97f, up) + trn_random(self, -0.01f, 0.01f);
            bough own = {trn_limb_at(&trunk, height, &radius), trn_outward(angle), .curl = 0.24f};
            own.length =
                (spread * powf(1.0f - up, 0.88f) + 0.02f) * swell * trn_random(self, 0.75f, 1.12f);
            own.rise = trn_mix(-0.5f, 0.3f, up * up) + trn_random(self, -0.12f, 0.12f);
            own.light = trn_random(self, 0.9f, 1.1f);
            add_bough(self, &own, whorl < boughs);
        }
        angle += 0.6f;
    }
    add_leader(self, trunk.points[trunk.count - 1]);
}
