/* Trees and bushes that branch. Clumps of leaves are set out in the crown first, which gives it a
 * sure outline. Each is then joined to the nearest wood that it can rise from, the farthest first,
 * so that great limbs form and twigs leave them. Wood is as thick as the clumps that it carries ask
 * (Shinozaki's pipe model). */
#include "objects/forms/grower.h"

#include <stdlib.h>

enum {
    MOST_CLUMPS = 48,
    TRUNK_NODES = 7,
    BRANCH_NODES = 3,
    MOST_NODES = TRUNK_NODES + MOST_CLUMPS * BRANCH_NODES
};

typedef struct habit {
    float bole, leader;  /* the heights at which branches start, and the trunk ends */
    float base, taper;   /* where the crown starts, and how much narrower its top is */
    float rise, crooked; /* the least slope of a branch, and how far wood wanders */
    int clumps, cards;   /* the latter in each clump */
    float clump, flat;   /* a clump's radius, and the share of that which is its height */
    float card, droop;   /* a card's length, and how far it hangs */
} habit;

static const habit habits[] = {
    [TERRAIN_FORM_BROADLEAF] = {0.17f, 0.72f, 0.18f, 0.2f, 0.5f, 0.02f, 48, 14, 0.075f, 0.65f,
                                0.108f, 0.4f},
    [TERRAIN_FORM_BIRCH] = {0.22f, 0.9f, 0.24f, 0.4f, 1.0f, 0.016f, 38, 11, 0.05f, 1.1f, 0.092f,
                            1.1f},
    [TERRAIN_FORM_BUSH] = {0.0f, 0.3f, -0.3f, 0.1f, 0.5f, 0.03f, 22, 9, 0.15f, 0.9f, 0.36f, -0.1f},
    [TERRAIN_FORM_DEAD_TREE] = {0.2f, 0.9f, 0.3f, 0.1f, 0.45f, 0.024f, 48, 0, 0, 0, 0, 0},
    [TERRAIN_FORM_PINE] = {0.42f, 0.9f, 0.44f, 0.3f, 0.2f, 0.018f, 32, 15, 0.058f, 0.45f, 0.078f,
                           -0.3f},
};

typedef struct node {
    vec3s position;
    int parent;
    int load; /* the clumps that it carries */
} node;

typedef struct tree {
    trn_grower *grower;
    habit habit;
    vec3s clumps[MOST_CLUMPS];
    node nodes[MOST_NODES];
    int node_count;
} tree;

static void raise_trunk(tree *self)
{
    vec3s drift = glms_vec3_zero(), position = drift;
    for (int i = 0; i < TRUNK_NODES; i++) {
        /* It stays true at first, where a game collides with it. */
        drift = trn_step(glms_vec3_scale(drift, 0.4f), trn_random_vector(self->grower),
                         i < 2 ? 0.15f * (float)i : 1.0f);
        position = trn_step(position, drift, self->habit.crooked);
        position.y = i ? self->habit.leader * (float)i / (TRUNK_NODES - 1) : -0.05f;
        self->nodes[self->node_count++] = (node){position, i - 1, 0};
    }
}

static int compare_clumps(const void *a, const void *b)
{
    const vec3s *first = a, *second = b;
    const float difference = hypotf(second->x, second->z) + 0.3f * second->y -
                             (hypotf(first->x, first->z) + 0.3f * first->y);
    return (difference > 0.0f) - (difference < 0.0f);
}

/* Along a golden spiral from the top down, mostly near the crown's skin. */
static void set_out_clumps(tree *self)
{
    trn_grower *grower = self->grower;
    const habit *own = &self->habit;
    const float margin = own->clump + 0.3f * own->card;
    const float half = 0.5f * (1.0f - own->base) - 0.6f * margin;
    const float radius = trn_max(grower->spread * 1.1f - margin, 0.3f * grower->spread);
    const vec3s top = self->nodes[TRUNK_NODES - 2].position;
    for (int i = 0; i < own->clumps; i++) {
        const float up = 1.0f - 1.85f * (float)i / (float)own->clumps;
        const float depth = i % 5 == 4 ? 0.5f : trn_random(grower, 0.78f, 1.1f);
        const float angle = 2.4f * (float)i + trn_random(grower, -0.5f, 0.5f);
        const float height =
            0.5f * (1.0f + own->base) + half * (up + trn_random(grower, -0.1f, 0.1f));
        self->clumps[i] =
            trn_step(trn_vector(top.x, height, top.z), trn_outward(angle),
                     radius * depth * sqrtf(1.0f - up * up) * (1.0f - own->taper * up));
    }
    qsort(self->clumps, (size_t)own->clumps, sizeof *self->clumps, compare_clumps);
}

static int find_fork(const tree *self, vec3s clump)
{
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < self->node_count; i++) {
        const vec3s gap = glms_vec3_sub(clump, self->nodes[i].position);
        const float too_flat = trn_max(self->habit.rise * hypotf(gap.x, gap.z) - gap.y, 0.0f);
        const float cost = glms_vec3_norm(gap) + 2.5f * too_flat;
        if (cost < least && self->nodes[i].position.y >= self->habit.bole - 0.06f) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static void join(tree *self, vec3s clump)
{
    int parent = find_fork(self, clump);
    const vec3s fork = self->nodes[parent].position;
    const float length = glms_vec3_distance(fork, clump);
    for (int i = 1; i <= BRANCH_NODES; i++) {
        /* It goes out first and up later, unless its leaves weigh it down. */
        const float share = (float)i / BRANCH_NODES, bow = share * (1.0f - share);
        vec3s position = trn_step(glms_vec3_lerp(fork, clump, share),
                                  trn_random_vector(self->grower), 0.3f * length * bow + 1e-3f);
        position.y += (self->habit.droop - 0.6f) * 0.6f * length * bow;
        self->nodes[self->node_count] = (node){position, parent, 0};
        parent = self->node_count++;
    }
    for (; parent >= 0; parent = self->nodes[parent].parent)
        self->nodes[parent].load++;
}

static float thickness(const tree *self, int index)
{
    const float share = (float)self->nodes[index].load / (float)self->habit.clumps;
    return self->grower->girth * powf(share + 0.004f, 0.56f) *
           (1.0f - 0.35f * self->nodes[index].position.y);
}

static void add_wood(const tree *self)
{
    trn_limb trunk = {.count = TRUNK_NODES};
    for (int i = 0; i < TRUNK_NODES; i++) {
        trunk.points[i] = self->nodes[i].position;
        trunk.radii[i] = thickness(self, i) * (i + 1 < TRUNK_NODES ? 1.0f : 0.6f);
    }
    if (self->habit.bole > 0.0f) {
        trn_add_trunk(self->grower, &trunk);
        trn_add_stubs(self->grower, &trunk, self->habit.bole, (int)(25.0f * self->habit.bole) - 6);
    } else {
        trn_add_limb(self->grower, &trunk);
    }
    for (int first = TRUNK_NODES; first < self->node_count; first += BRANCH_NODES) {
        trn_limb limb = {.points = {self->nodes[self->nodes[first].parent].position},
                         .radii = {1.25f * thickness(self, first)},
                         .count = 1 + BRANCH_NODES};
        for (int i = 0; i < BRANCH_NODES; i++) {
            limb.points[1 + i] = self->nodes[first + i].position;
            limb.radii[1 + i] = thickness(self, first + i) * (1.0f - 0.36f * (float)i);
        }
        trn_add_limb(self->grower, &limb);
    }
}

static void add_leaves(const tree *self, vec3s clump)
{
    trn_grower *grower = self->grower;
    const habit *own = &self->habit;
    const float size = trn_random(grower, 0.75f, 1.25f), light = trn_random(grower, 0.9f, 1.1f);
    const int count = (int)((float)own->cards * size * grower->kind->foliage + 0.5f);
    const vec3s outward = glms_vec3_normalize(trn_vector(clump.x, 0.0f, clump.z));
    for (int i = 0; i < count; i++) {
        const float up = 1.0f - 1.7f * ((float)i + 0.5f) / (float)count;
        vec3s away =
            glms_vec3_scale(trn_outward(2.4f * (float)i + 90.0f * clump.y), sqrtf(1.0f - up * up));
        away.y = up * own->flat;
        const vec3s middle =
            trn_step(clump, away, own->clump * size * trn_random(grower, 0.6f, 1.1f));
        vec3s direction = trn_step(trn_step(away, outward, 0.4f), trn_random_vector(grower), 0.4f);
        direction.y -= own->droop;

        trn_card card = {.direction = glms_vec3_normalize(direction),
                         .length = own->card * trn_random(grower, 0.85f, 1.15f),
                         .fold = 0.16f,
                         .anchor = 0.65f,
                         .growth = 0.56f};
        card.base = trn_step(middle, card.direction, -0.5f * card.length);
        card.width = 0.9f * card.length;
        card.roll = trn_random(grower, -1.1f, 1.1f);
        card.until = i % 4 == 1 ? 1.0f : trn_random_until(grower);
        card.light = light * trn_random(grower, 0.93f, 1.07f);
        trn_add_card(grower, card);
    }
}

void trn_grow_branching(trn_grower *self)
{
    tree own = {.grower = self, .habit = habits[self->kind->form]};
    if (own.habit.bole > 0.0f) {
        own.habit.bole += 0.055f * (float)(self->variant - 1);
        own.habit.base += 0.055f * (float)(self->variant - 1);
    }
    if (own.habit.cards == 0)
        own.habit.clumps -= 10 * self->variant; /* the longer dead, the less is left */
    raise_trunk(&own);
    set_out_clumps(&own);
    for (int i = 0; i < own.habit.clumps; i++)
        join(&own, own.clumps[i]);
    add_wood(&own);
    for (int i = 0; i < own.habit.clumps; i++)
        add_leaves(&own, own.clumps[i]);
}
