/* Turns the settings of woods and kinds into the numbers that placement and shaders read, and
 * keeps the proportions of each form, which the generated meshes share with the collision shapes.
 */
#include "world/objects/rules.h"

#include "world/recipe/octaves.h"

_Static_assert(TRN_MAX_OBJECT_KINDS == TERRAIN_MAX_OBJECT_KINDS, "the kernel's limit");

typedef struct form_values {
    float height, clearance; /* metres */
    float spread, girth;     /* the radii of crown and trunk, in heights */
    float opacity;           /* of the crown, from above */
    float leaf_color[3], bark_color[3];
} form_values;

static const form_values forms[] = {
    [TERRAIN_FORM_CONIFER] =
        {19, 2.2f, 0.19f, 0.0125f, 0.8f, {0.031f, 0.053f, 0.02f}, {0.175f, 0.12f, 0.068f}},
    [TERRAIN_FORM_BROADLEAF] =
        {16, 3.2f, 0.36f, 0.022f, 0.8f, {0.052f, 0.084f, 0.018f}, {0.19f, 0.152f, 0.092f}},
    [TERRAIN_FORM_BIRCH] =
        {15, 1.8f, 0.21f, 0.0105f, 0.6f, {0.078f, 0.118f, 0.028f}, {0.47f, 0.42f, 0.31f}},
    [TERRAIN_FORM_BUSH] =
        {1.9f, 1, 0.66f, 0.01f, 0.8f, {0.052f, 0.086f, 0.022f}, {0.1f, 0.075f, 0.05f}},
    [TERRAIN_FORM_DEAD_TREE] =
        {11, 1.5f, 0.2f, 0.019f, 0, {0.1f, 0.08f, 0.05f}, {0.23f, 0.2f, 0.165f}},
    [TERRAIN_FORM_BOULDER] =
        {1.3f, 1.6f, 0.78f, 0.7f, 0, {0.06f, 0.085f, 0.022f}, {0.2f, 0.19f, 0.17f}},
    [TERRAIN_FORM_PINE] =
        {18, 2.4f, 0.23f, 0.013f, 0.7f, {0.04f, 0.066f, 0.028f}, {0.2f, 0.105f, 0.058f}},
    [TERRAIN_FORM_FERN] =
        {0.75f, 0.4f, 1.9f, 0.01f, 0, {0.052f, 0.092f, 0.02f}, {0.1f, 0.075f, 0.05f}},
};

static void resolve_color(float color[3], const float own[3])
{
    if (color[0] + color[1] + color[2] == 0.0f)
        memcpy(color, own, 3 * sizeof *own);
}

float trn_object_spread(const terrain_object_kind *kind)
{
    return forms[kind->form].spread * kind->width;
}

float trn_object_girth(const terrain_object_kind *kind)
{
    return forms[kind->form].girth * kind->width;
}

terrain_object_kind trn_object_kind_resolve(const terrain_object_kind *kind)
{
    const form_values *form = &forms[kind->form];
    terrain_object_kind resolved = *kind;
    resolved.height = kind->height > 0.0f ? trn_max(kind->height, 0.01f) : form->height;
    if (kind->clearance == 0.0f)
        resolved.clearance = trn_min(form->clearance * kind->width * resolved.height / form->height,
                                     TRN_MOST_CLEARANCE);
    resolve_color(resolved.leaf_color, form->leaf_color);
    resolve_color(resolved.bark_color, form->bark_color);
    const bool soft = kind->form == TERRAIN_FORM_BUSH || kind->form == TERRAIN_FORM_FERN;
    if (kind->shape == TERRAIN_OBJECT_SHAPE_OF_FORM)
        resolved.shape = kind->form == TERRAIN_FORM_BOULDER ? TERRAIN_OBJECT_SHAPE_SPHERE
                         : soft                             ? TERRAIN_OBJECT_SHAPE_NONE
                                                            : TERRAIN_OBJECT_SHAPE_CYLINDER;
    if (kind->shape_radius == 0.0f)
        resolved.shape_radius =
            resolved.height * (soft ? 0.8f * trn_object_spread(kind) : trn_object_girth(kind));
    return resolved;
}

static trn_kind_rules compile_kind(const terrain_object_kind *kind, uint seed)
{
    const float wanted = kind->density * (TRN_OBJECT_TILE * TRN_OBJECT_TILE / 10000.0f);
    const int cells = (int)trn_min(ceilf(sqrtf(wanted)), TRN_MOST_CELLS);
    trn_kind_rules rules;
    memset(&rules, 0, sizeof rules);
    rules.seed = seed;
    rules.cells = cells;
    rules.chance = cells ? wanted / (float)(cells * cells) : 0.0f;
    rules.clearance = kind->clearance;
    rules.below_cliffs = kind->below_cliffs;
    rules.height = kind->height;
    rules.size_variation = kind->size_variation;
    rules.shape = kind->shape;
    rules.is_tree = kind->form != TERRAIN_FORM_BUSH && kind->form != TERRAIN_FORM_FERN &&
                    kind->form != TERRAIN_FORM_BOULDER && kind->form != TERRAIN_FORM_DEAD_TREE;
    rules.likes_shade = kind->form == TERRAIN_FORM_FERN;
    if (kind->shape == TERRAIN_OBJECT_SHAPE_NONE)
        return rules;

    /* A sphere's top is the object's, unless it is so small that it lies on the ground. A cylinder
     * starts a little underground, so that nothing passes below it on a slope. */
    const bool round = kind->shape == TERRAIN_OBJECT_SHAPE_SPHERE;
    rules.radius = kind->shape_radius / kind->height;
    rules.middle = round ? trn_min(1.0f - rules.radius, rules.radius) : 0.5f - 0.5f * rules.radius;
    rules.half_height = round ? rules.radius : 1.0f - rules.middle;
    return rules;
}

static trn_object_habitat compile_habitat(const terrain_object_kind *kind, uint32_t index)
{
    /* The golden angle sets each kind's stands well apart from those of the kinds before it. */
    const float stand_angle = 137.5f * (float)index;
    const float crown = trn_object_spread(kind) * kind->height;
    return (trn_object_habitat){
        .altitude_min = kind->altitude_min,
        .altitude_max = kind->altitude_max,
        .steepness_min = 1.0f - trn_cos_degrees(kind->slope_min),
        .steepness_max = 1.0f - trn_cos_degrees(kind->slope_max),
        .dryness_min = kind->dryness_min,
        .dryness_max = kind->dryness_max,
        .shore_height = kind->shore_height,
        .needs_soil = kind->form == TERRAIN_FORM_BOULDER ? 0.0f : 1.0f,
        .in_woods = kind->in_woods,
        .at_edges = kind->at_edges,
        .in_open = kind->in_open,
        .grouping = kind->grouping,
        .stand_u = 1.5f * trn_cos_degrees(stand_angle),
        .stand_v = 1.5f * trn_sin_degrees(stand_angle),
        .biomes = kind->biomes,
        .crown_cover = kind->density * 1e-4f * TRN_PI * crown * crown * forms[kind->form].opacity *
                       trn_min(kind->foliage, 1.0f) * (1.0f - kind->below_cliffs),
        .red = kind->leaf_color[0],
        .green = kind->leaf_color[1],
        .blue = kind->leaf_color[2],
    };
}

/* The level that the noise exceeds over a share of the land. The noise is near enough to a normal
 * variable, whose quantile is near enough to a multiple of the logit. */
static float find_threshold(float coverage)
{
    const float per_bit = 0.225f; /* fitted; test_objects checks the shares that result */
    if (coverage <= 0.0f || coverage >= 1.0f)
        return coverage <= 0.0f ? 10.0f : -10.0f;
    return per_bit * trn_log2(trn_clamp((1.0f - coverage) / coverage, 1e-6f, 1e6f));
}

/* A short kind that could crowd out a tall one is not minor: the tall ones would differ without
 * it. */
static void find_minor_kinds(trn_kind_rules *kinds, uint32_t count)
{
    float least = INFINITY; /* of the tall kinds' clearances */
    for (uint32_t i = 0; i < count; i++)
        if (kinds[i].height * (1.0f + kinds[i].size_variation) >= TRN_SMALL_OBJECT)
            least = trn_min(least, kinds[i].clearance);
    for (uint32_t i = 0; i < count; i++)
        kinds[i].minor = kinds[i].clearance < least;
}

static trn_canopy find_canopy(const trn_object_rules *rules)
{
    const trn_wood_rules *woods = &rules->woods;
    float total = 1e-6f, color[3] = {0};
    for (int kind = 0; kind < woods->kind_count; kind++)
        total += woods->habitats[kind].crown_cover * woods->habitats[kind].in_woods;

    trn_canopy canopy = {0};
    for (int kind = 0; kind < woods->kind_count; kind++) {
        const trn_object_habitat *habitat = &woods->habitats[kind];
        const float share = habitat->crown_cover * habitat->in_woods / total;
        const float leaves[3] = {habitat->red, habitat->green, habitat->blue};
        canopy.height += share * rules->kinds[kind].height;
        for (int i = 0; i < 3; i++) {
            color[i] += share * leaves[i];
            canopy.tone[i] += share * trn_sqrt(leaves[i]);
        }
    }
    canopy.brightness = trn_leaf_brightness(color[0], color[1]);
    for (int i = 0; i < 3; i++)
        canopy.tone_spread[i] = trn_sqrt(trn_max(color[i] - canopy.tone[i] * canopy.tone[i], 0.0f));
    return canopy;
}

void trn_object_rules_compile(const terrain_world_config *config, trn_object_rules *rules)
{
    memset(rules, 0, sizeof *rules);
    if (config->object_count == 0)
        return;
    const uint seed = trn_stream_seed(config->seed, TRN_OBJECT_STREAM, config->woods.seed);
    rules->woods.kind_count = (int)config->object_count;
    rules->woods.threshold = find_threshold(config->woods.coverage);

    /* The second and third octaves make the clearings, and the last a ragged edge. */
    trn_octave_plan plan = trn_simplex_plan(seed, config->woods.size, 1.0f, config->spacing);
    for (int i = 0; i < TRN_WOOD_OCTAVES; i++)
        rules->woods.octaves[i] = trn_next_octave(&plan, 2.9f, 0.52f);

    for (uint32_t i = 0; i < config->object_count; i++) {
        const terrain_object_kind kind = trn_object_kind_resolve(&config->objects[i]);
        const trn_kind_rules compiled = compile_kind(&kind, trn_hash(seed + 1u + i));
        memcpy(&rules->kinds[i], &compiled, sizeof compiled);
        rules->woods.habitats[i] = compile_habitat(&kind, i);
    }
    find_minor_kinds(rules->kinds, config->object_count);
    rules->canopy = find_canopy(rules);
}
