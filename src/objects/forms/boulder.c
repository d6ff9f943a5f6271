/* A boulder: a ball cut by planes, with its edges worn round and moss on its top. It is meshed as a
 * blown-up cube, twice: from near by a fine shell lies over the coarse one, and shrinks into it. */
#include "objects/forms/grower.h"

enum {
    CUTS = 22,
    WAVES = 8,
    FINE_CELLS = 10, /* along a face of the cube */
    COARSE_CELLS = 4
};

/* Its centre's height. Higher, it would seem to hover; lower, only a pyramid would show. */
#define MIDDLE 0.02f

typedef struct boulder {
    trn_grower *grower;
    vec3s cuts[CUTS]; /* each plane's normal over its distance */
    vec3s waves[WAVES];
    vec3s size;
} boulder;

/* About -1 to 1. */
static float ripple(const boulder *self, vec3s direction)
{
    float sum = 0.0f;
    for (int i = 0; i < WAVES; i++)
        sum += trn_sin_turns(glms_vec3_dot(direction, self->waves[i]) + 0.37f * (float)i);
    return sum * (2.0f / WAVES);
}

/* From its centre. The sum of 64th powers is a soft choice of the nearest plane. */
static vec3s surface_at(const boulder *self, vec3s toward)
{
    const vec3s direction = glms_vec3_normalize(toward);
    float sum = 0.5f;
    for (int i = 0; i < CUTS; i++) {
        float nearness = trn_max(glms_vec3_dot(direction, self->cuts[i]), 0.3f);
        for (int k = 0; k < 6; k++)
            nearness *= nearness;
        sum += nearness;
    }
    const float radius = powf(sum, -1.0f / 64.0f) * (1.0f + 0.02f * ripple(self, direction));
    vec3s point = glms_vec3_mul(glms_vec3_scale(direction, radius), self->size);
    point.y *= point.y < 0.0f ? 0.32f : 1.0f; /* most of the lower half is buried */
    return point;
}

/* Each facet broke off at a time of its own, and has weathered more or less. */
static float facet_tone(const boulder *self, vec3s toward)
{
    int nearest = 0;
    for (int i = 1; i < CUTS; i++)
        if (glms_vec3_dot(toward, self->cuts[i]) > glms_vec3_dot(toward, self->cuts[nearest]))
            nearest = i;
    return 0.7f + 0.08f * (float)(nearest * 3 % 7);
}

static vec3s on_cube(int face, float u, float v)
{
    const float side = face & 1 ? -1.0f : 1.0f;
    vec3s point;
    point.raw[face / 2] = side;
    point.raw[(face / 2 + 1) % 3] = side * tanf(0.5f * TRN_PI * (u - 0.5f));
    point.raw[(face / 2 + 2) % 3] = tanf(0.5f * TRN_PI * (v - 0.5f));
    return point;
}

static trn_corner corner_at(const boulder *self, int face, float u, float v, bool fine)
{
    const terrain_object_kind *kind = self->grower->kind;
    const vec3s point = surface_at(self, on_cube(face, u, v)), middle = trn_vector(0, MIDDLE, 0);
    const vec3s normal = glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_sub(surface_at(self, on_cube(face, u + 0.02f, v)), point),
                        glms_vec3_sub(surface_at(self, on_cube(face, u, v + 0.02f)), point)));
    const float patch = ripple(self, glms_vec3_scale(point, 1.3f));
    const float tone = facet_tone(self, on_cube(face, u, v));
    const float moss = trn_saturate(1.4f * normal.y + 1.3f * patch - 1.7f + 0.6f * kind->foliage);
    trn_corner corner = {
        .position = trn_step(middle, point, fine ? 1.0f : 0.95f),
        .anchor = trn_step(middle, point, fine ? 0.75f : 0.0f),
        .normal = normal,
        .u = 0.75f * u + 0.31f * (float)face,
        .v = 0.75f * v + 0.23f * (float)self->grower->variant,
        .open = trn_clamp(0.6f + 1.2f * (MIDDLE + point.y), 0.5f, 1.0f),
    };
    for (int i = 0; i < 3; i++)
        corner.color.raw[i] =
            trn_mix(kind->bark_color[i] * tone * (0.85f + 0.25f * point.y - 0.12f * patch),
                    kind->leaf_color[i], moss * trn_min(kind->foliage, 0.85f));
    return corner;
}

static void add_face(const boulder *self, int face, bool fine)
{
    const int cells = fine ? FINE_CELLS : COARSE_CELLS;
    trn_corner rows[2][FINE_CELLS + 1];
    for (int row = 0; row <= cells; row++) {
        trn_corner *upper = rows[row & 1], *lower = rows[~row & 1];
        for (int i = 0; i <= cells; i++)
            upper[i] =
                corner_at(self, face, (float)i / (float)cells, (float)row / (float)cells, fine);
        for (int i = 0; row && i < cells; i++)
            trn_add_quad(self->grower, &(trn_quad){{lower[i], lower[i + 1], upper[i + 1], upper[i]},
                                                   .until = fine ? 0.7f : 1.0f,
                                                   .layer = self->grower->bark_layer});
    }
}

void trn_grow_boulder(trn_grower *self)
{
    const float stretch = 1.0f + 0.08f * (float)self->variant;
    boulder own = {self, .size = {{self->spread * stretch, 1.1f, self->spread / stretch}}};
    for (int i = 0; i < CUTS; i++) {
        /* All round, along a golden spiral. The deeper cuts leave broad faces. */
        const float up = 1.0f - 2.0f * ((float)i + 0.5f) / CUTS;
        vec3s normal = glms_vec3_scale(trn_outward(2.4f * (float)i), sqrtf(1.0f - up * up));
        normal.y = up;
        normal = glms_vec3_normalize(trn_step(normal, trn_random_vector(self), 0.3f));
        const float depth = trn_random(self, 1.2f, 1.6f); /* never below, where it would overhang */
        own.cuts[i] = glms_vec3_scale(normal, i % 2 && normal.y > 0.0f ? depth : 1.05f);
    }
    own.cuts[0] = glms_vec3_mul(own.cuts[0], trn_vector(0.9f, 1.45f, 0.9f)); /* a broad top */
    for (int i = 0; i < WAVES; i++)
        own.waves[i] = glms_vec3_scale(trn_random_vector(self), 0.5f + 0.2f * (float)i);
    for (int face = 0; face < 6; face++) {
        add_face(&own, face, true);
        add_face(&own, face, false);
    }
}
