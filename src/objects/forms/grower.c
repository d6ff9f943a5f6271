#include "objects/forms/grower.h"

#include "kernels/hash.h"

#define UP ((vec3s){{0.0f, 1.0f, 0.0f}})

#define TWIG_SIZE 0.075f /* it makes way for the eye together with the cards that it bears */

typedef struct tube {
    int sides;
    float until;
    float scale;  /* of its radii */
    float core;   /* the share of them that it shrinks to */
    float flare;  /* how far roots stand out at the ground */
    float repeat; /* of the bark, around it */
    float size;   /* as trn_quad's */
} tube;

float trn_random(trn_grower *self, float low, float high)
{
    return trn_mix(low, high, trn_hash_unit(trn_hash(++self->random)));
}

vec3s trn_random_vector(trn_grower *self)
{
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = trn_random(self, -1.0f, 1.0f);
    return vector;
}

/* Evenly in the logarithm of distance, and done by the time that leaves have grown in full. */
float trn_random_until(trn_grower *self)
{
    return 0.2f * powf(3.5f, trn_random(self, 0.0f, 1.0f));
}

vec3s trn_limb_at(const trn_limb *limb, float height, float *radius)
{
    int i = 0;
    while (i + 2 < limb->count && limb->points[i + 1].y < height)
        i++;
    const float share = (height - limb->points[i].y) / (limb->points[i + 1].y - limb->points[i].y);
    *radius = trn_mix(limb->radii[i], limb->radii[i + 1], share);
    return glms_vec3_lerp(limb->points[i], limb->points[i + 1], share);
}

void trn_add_quad(trn_grower *self, const trn_quad *quad)
{
    if (self->quads->count < self->quads->capacity)
        self->quads->list[self->quads->count++] = *quad;
}

static vec3s color_of(const float color[3])
{
    return trn_vector(color[0], color[1], color[2]);
}

void trn_add_card(trn_grower *self, trn_card card)
{
    const vec3s level = glms_vec3_normalize(glms_vec3_cross(UP, card.direction));
    const vec3s side = glms_vec3_rotate(level, card.roll, card.direction);
    const vec3s facing = glms_vec3_cross(card.direction, side);
    const vec3s waist = trn_step(trn_step(card.base, card.direction, 0.5f * card.length), facing,
                                 -card.fold * card.width);
    const vec3s positions[4] = {card.base, trn_step(waist, side, 0.5f * card.width),
                                trn_step(card.base, card.direction, card.length),
                                trn_step(waist, side, -0.5f * card.width)};
    static const float depths[4] = {0.7f, 1.05f, 1.25f, 1.05f}; /* its base is in others' shade */
    const vec3s tint = trn_vector(card.light * card.light, card.light, 1.0f);

    trn_quad quad = {.until = card.until,
                     .growth = card.growth,
                     .size = card.length,
                     .translucency = self->kind->form == TERRAIN_FORM_CONIFER ||
                                             self->kind->form == TERRAIN_FORM_PINE
                                         ? 0.5f
                                         : 0.9f,
                     .layer = self->leaf_layer,
                     .cut_out = true};
    for (int i = 0; i < 4; i++)
        quad.corners[i] = (trn_corner){
            .position = positions[i],
            .anchor = trn_step(card.base, card.direction, card.anchor * card.length),
            .normal = facing.y < 0.0f ? glms_vec3_negate(facing) : facing,
            .color =
                glms_vec3_scale(glms_vec3_mul(color_of(self->kind->leaf_color), tint), depths[i]),
            .u = i == 1 || i == 2 ? 1.0f : 0.0f,
            .v = i >= 2 ? 1.0f : 0.0f,
            .open = i == 0 ? 0.6f : 1.0f,
        };
    trn_add_quad(self, &quad);
}

/* Bark is dark and mossy at the ground. A birch's twigs are dark, and a pine's top is orange. */
static vec3s bark_color(const trn_grower *self, vec3s position, vec3s normal, float radius)
{
    vec3s color = color_of(self->kind->bark_color);
    if (self->kind->form == TERRAIN_FORM_BIRCH)
        color = glms_vec3_scale(color, trn_clamp(3.0f * radius / self->girth - 0.35f, 0.1f, 1.0f));
    if (self->kind->form == TERRAIN_FORM_PINE)
        color = glms_vec3_mul(color, glms_vec3_lerpc(trn_vector(0.6f, 0.8f, 1.0f),
                                                     trn_vector(1.4f, 1.2f, 1.0f),
                                                     2.5f * position.y - 0.3f));
    const float damp = 0.75f - position.y / (0.045f + 0.035f * normal.x);
    return glms_vec3_lerpc(color, trn_vector(0.04f, 0.052f, 0.018f), trn_min(damp, 0.8f));
}

static trn_corner ring_corner(const trn_grower *self, const trn_limb *limb, const tube *plan,
                              int point, int side)
{
    /* Every ring starts from the same side of the limb, so that the tube does not twist. */
    const int last = limb->count - 1;
    const vec3s chord = trn_toward(limb->points[0], limb->points[last]);
    const vec3s start = fabsf(chord.y) > 0.7f ? trn_vector(1, 0, 0) : UP;
    const vec3s along = trn_toward(limb->points[point ? point - 1 : 0],
                                   limb->points[point < last ? point + 1 : last]);
    const vec3s first = glms_vec3_normalize(glms_vec3_cross(along, start));
    const float turn = (float)side / (float)plan->sides, angle = 2.0f * TRN_PI * turn;
    const vec3s out =
        trn_step(glms_vec3_scale(first, cosf(angle)), glms_vec3_cross(along, first), sinf(angle));

    const vec3s middle = limb->points[point];
    const float root = 1.0f + 0.55f * sinf(5.0f * angle + (float)self->variant) + 0.3f * out.x;
    const float flare = plan->flare * root * expf(-trn_max(middle.y, -0.008f) / 0.016f);
    const float radius = limb->radii[point] * plan->scale;
    return (trn_corner){
        .position = trn_step(middle, out, radius * (1.0f + flare)),
        .anchor = trn_step(middle, out, radius * plan->core),
        .normal = glms_vec3_normalize(trn_step(out, UP, flare)),
        .color = bark_color(self, middle, out, limb->radii[point]),
        .u = turn * plan->repeat,
        .open = self->variant < 2 ? 1.0f : 0.8f, /* the last two stand among others */
    };
}

static void add_tube(trn_grower *self, const trn_limb *limb, tube plan, float thickness)
{
    trn_corner rings[2][16];
    float v = 0.0f;
    for (int point = 0; point < limb->count; point++) {
        trn_corner *upper = rings[point & 1], *lower = rings[~point & 1];
        if (point)
            v += glms_vec3_distance(limb->points[point], limb->points[point - 1]) * plan.repeat /
                 (8.0f * thickness);
        for (int side = 0; side <= plan.sides; side++) {
            upper[side] = ring_corner(self, limb, &plan, point, side);
            upper[side].v = v;
        }
        for (int side = 0; point && side < plan.sides; side++)
            trn_add_quad(self,
                         &(trn_quad){{lower[side], lower[side + 1], upper[side + 1], upper[side]},
                                     .until = plan.until,
                                     .size = plan.size,
                                     .layer = self->bark_layer});
    }
}

void trn_add_limb(trn_grower *self, const trn_limb *limb)
{
    /* Where a mesh ends, its height is some 250 pixels. Leaves hide limbs, so those go sooner. */
    const float radius = limb->radii[0];
    const bool bare = self->kind->form == TERRAIN_FORM_DEAD_TREE || self->kind->foliage < 0.2f;
    const float until = trn_clamp(radius / (bare ? 0.002f : 0.007f), 0.2f, 1.0f);
    add_tube(self, limb,
             (tube){radius > 0.0045f ? 5 : 3, until, 1.0f, 0.0f, 0.0f, 1.0f,
                    radius < 0.002f ? TWIG_SIZE : 0.0f},
             trn_max(radius, 0.003f));
}

/* From near by, a round shell with roots lies over the coarse trunk, and shrinks into it. */
void trn_add_trunk(trn_grower *self, const trn_limb *limb)
{
    static const float heights[] = {0.0f, 0.008f, 0.02f, 0.04f};
    trn_limb shell = {.points = {limb->points[0]}, .radii = {limb->radii[0]}, .count = 1};
    for (size_t i = 0; i < TRN_COUNT(heights); i++, shell.count++)
        shell.points[shell.count] = trn_limb_at(limb, heights[i], &shell.radii[shell.count]);
    for (int i = 1; i < limb->count && i < 5; i++, shell.count++) {
        shell.points[shell.count] = limb->points[i];
        shell.radii[shell.count] = limb->radii[i];
    }
    shell.radii[shell.count - 1] *= 0.8f;
    add_tube(self, limb, (tube){5, 1.0f, 0.95f, 0.0f, 0.0f, 2.0f, 0.0f}, self->girth);
    add_tube(self, &shell, (tube){15, 0.4f, 1.0f, 0.7f, 0.5f, 2.0f, 0.0f}, self->girth);
}

static void add_stub_twigs(trn_grower *self, const trn_limb *stub, float length)
{
    const vec3s along = trn_toward(stub->points[0], stub->points[2]);
    for (int i = 0; i < 3; i++) {
        const vec3s root = glms_vec3_lerp(stub->points[1], stub->points[2], 0.3f * (float)i);
        const vec3s side = trn_vector(-along.z, i == 1 ? 0.6f : -0.6f, along.x);
        const vec3s heading = trn_step(along, side, i == 1 ? -0.8f : 0.8f);
        const float size = length * trn_random(self, 0.2f, 0.4f);
        add_tube(self, &(trn_limb){{root, trn_step(root, heading, size)}, {0.0004f, 0.0001f}, 2},
                 (tube){3, 0.2f, 1.0f, 0.0f, 0.0f, 1.0f, TWIG_SIZE}, 0.003f);
    }
}

/* Most have snapped off short. Every third is whole, and still has its twigs. */
void trn_add_stubs(trn_grower *self, const trn_limb *trunk, float top, int count)
{
    for (int i = 0; i < count; i++) {
        const bool whole = i % 3 == 1;
        trn_limb stub = {.radii = {0.0013f, 0.0008f, whole ? 0.0001f : 0.0004f}, .count = 3};
        float radius;
        const float height = trn_random(self, whole ? 0.6f * top : 0.07f, top);
        const float length = trn_random(self, 0.5f, 1.0f) * (whole ? 0.055f : 0.014f);
        const vec3s out = trn_outward(2.4f * (float)i);
        stub.points[0] = trn_limb_at(trunk, height, &radius);
        for (int k = 1; k < 3; k++) {
            const vec3s heading = trn_step(out, trn_random_vector(self), 0.25f);
            stub.points[k] = trn_step(stub.points[k - 1], heading, 0.5f * (length + radius));
            stub.points[k].y -= 0.12f * length * (float)k;
        }
        if (whole)
            add_stub_twigs(self, &stub, length);
        /* They last as long as they can without being in the impostor. */
        add_tube(self, &stub, (tube){3, 0.95f * TRN_BAKED_REACH, 1.0f, 0.0f, 0.0f, 1.0f, TWIG_SIZE},
                 0.003f);
    }
}
