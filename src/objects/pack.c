/* Packs a shape's quads for the GPU. They are sorted by how long they last, so whatever is drawn at
 * one reach is a run of meshlets, and then by height, so that a meshlet is a slab that can be
 * culled. shaders/objects/geometry.glsl unpacks them. */
#include "objects/quads.h"

#include <stdlib.h>

enum {
    COAT = 4 * 16, /* words from a corner's first texel to its second: each has half of a row */
    BANDS = 32     /* of a frame, in which its outline is measured */
};

/* Frames are this much larger than what they show, so that mip levels stay clear of the next. */
#define FRAME_MARGIN 1.05f

#define ROUNDING (1.0f / 255.0f)

static uint32_t to_halves(float first, float second)
{
    return trn_to_half(first) | trn_to_half(second) << 16;
}

static uint32_t to_bytes(vec3s first, float last)
{
    uint32_t word = (uint32_t)(trn_saturate(last) * 255.0f + 0.5f) << 24;
    for (int i = 0; i < 3; i++)
        word |= (uint32_t)(trn_saturate(first.raw[i]) * 255.0f + 0.5f) << 8 * i;
    return word;
}

static void pack_corner(const trn_quad *quad, int index, uint32_t *words)
{
    const trn_corner *corner = &quad->corners[index];
    const vec3s offset = glms_vec3_sub(corner->position, corner->anchor);
    words[0] = to_halves(corner->position.x, corner->position.y);
    words[1] = to_halves(corner->position.z, offset.x);
    words[2] = to_halves(offset.y, offset.z);
    words[3] = to_bytes(trn_vector(quad->from, quad->until, quad->growth), quad->translucency);
    words[COAT] = to_halves(corner->u, corner->v);
    words[COAT + 1] =
        to_bytes(trn_step(glms_vec3_broadcast(0.5f), corner->normal, 0.5f), corner->open);
    words[COAT + 2] = to_bytes(glms_vec3_sqrt(corner->color), quad->size);
    words[COAT + 3] = (uint32_t)quad->layer;
}

/* How many steps of reach it lasts, though its `until` is rounded to a byte. */
static int steps_of(const trn_quad *quad)
{
    return (int)ceilf((quad->until + ROUNDING) * TRN_REACH_STEPS);
}

static float height_of(const trn_quad *quad)
{
    return quad->corners[0].position.y + quad->corners[2].position.y;
}

static int compare_quads(const void *a, const void *b)
{
    const trn_quad *first = a, *second = b;
    if (first->cut_out != second->cut_out)
        return first->cut_out - second->cut_out;
    if (steps_of(first) != steps_of(second))
        return steps_of(second) - steps_of(first);
    /* Up and down in turn, so that a meshlet which spans two steps is still a slab. */
    const int order =
        (height_of(first) > height_of(second)) - (height_of(first) < height_of(second));
    return steps_of(first) % 2 ? order : -order;
}

static int meshlets_for(int quads)
{
    return (quads + TRN_MESHLET_QUADS - 1) / TRN_MESHLET_QUADS;
}

/* The lowest and highest y from the pivot, and the greatest radius, at any reach. */
static vec3s find_bounds(const trn_quad *quads, int count)
{
    vec3s bounds = trn_vector(INFINITY, -INFINITY, 0.0f);
    for (int i = 0; i < 8 * count; i++) {
        const trn_corner *corner = &quads[i / 8].corners[i % 4];
        const float size = i & 4 ? 1.0f + TRN_MOST_GROWTH * quads[i / 8].growth : 0.0f;
        const vec3s point = glms_vec3_lerp(corner->anchor, corner->position, size);
        bounds.x = trn_min(bounds.x, point.y - TRN_IMPOSTOR_PIVOT);
        bounds.y = trn_max(bounds.y, point.y - TRN_IMPOSTOR_PIVOT);
        bounds.z = trn_max(bounds.z, sqrtf(point.x * point.x + point.z * point.z));
    }
    return bounds;
}

/* Rounded outward, above the byte that holds the layer of a meshlet's first corner. */
static uint32_t pack_bounds(vec3s bounds, float scale)
{
    const vec3s shares = glms_vec3_divs(bounds, scale);
    return to_bytes(trn_vector(0.5f + 0.5f * (shares.x - ROUNDING),
                               0.5f + 0.5f * (shares.y + ROUNDING), shares.z + 0.5f * ROUNDING),
                    0.0f)
           << 8;
}

/* Packs the solid quads (part 0) or the others (1), which start at meshlet `base`. */
static void pack_part(const trn_quad *quads, int count, int part, int base,
                      trn_packed_shape *packed)
{
    uint32_t *words = &packed->texels[(size_t)base * TRN_MESHLET_TEXELS * 4];
    for (int i = 0; i < 4 * count; i++)
        pack_corner(&quads[i / 4], i % 4, &words[i / 16 * 2 * COAT + i % 16 * 4]);

    for (int i = 0; i < count; i += TRN_MESHLET_QUADS) {
        const int size = count - i < TRN_MESHLET_QUADS ? count - i : TRN_MESHLET_QUADS;
        words[i / TRN_MESHLET_QUADS * TRN_MESHLET_TEXELS * 4 + COAT + 3] |=
            pack_bounds(find_bounds(&quads[i], size), packed->shape.bound);
    }

    int first = 0, end = 0;
    for (int step = TRN_REACH_STEPS - 1; step >= 0; step--) {
        const float far = (float)(step + 1) / TRN_REACH_STEPS + ROUNDING;
        while (end < count && steps_of(&quads[end]) > step)
            end++;
        while (first < end && quads[first].from * (1.0f - TRN_FADE_SHARE) > far)
            first++;
        const int start = first / TRN_MESHLET_QUADS;
        packed->shape.meshlets[step / 2][step % 2 * 2 + part] =
            (base + start) << 16 | (meshlets_for(end) - start);
    }
}

/* Bounds what each row of frames sees, from any side. */
static void include(trn_shape *shape, vec3s position)
{
    const float radius = sqrtf(position.x * position.x + position.z * position.z);
    shape->radius = trn_max(shape->radius, FRAME_MARGIN * radius);
    for (int row = 0; row < TRN_IMPOSTOR_ROWS; row++) {
        const float angle = TRN_ROW_ANGLE * (float)row;
        const float up = (trn_max(position.y, -0.05f) - TRN_IMPOSTOR_PIVOT) * cosf(angle);
        shape->lows[row] = trn_min(shape->lows[row], FRAME_MARGIN * (up - radius * sinf(angle)));
        shape->highs[row] = trn_max(shape->highs[row], FRAME_MARGIN * (up + radius * sinf(angle)));
    }
}

/* The trapezoid of least area that holds a row's frames. What it leaves out is never rasterised. */
static void fit_outline(const trn_quads *quads, int row, trn_shape *shape)
{
    const float sine = sinf(TRN_ROW_ANGLE * (float)row), cosine = cosf(TRN_ROW_ANGLE * (float)row);
    const float per_band = BANDS / (shape->highs[row] - shape->lows[row]);
    float widths[BANDS + 1] = {0};
    for (int i = 0; i < 4 * quads->count; i++) {
        const vec3s position = quads->list[i / 4].corners[i % 4].position;
        const float radius = sqrtf(position.x * position.x + position.z * position.z);
        const float up = (position.y - TRN_IMPOSTOR_PIVOT) * cosine - shape->lows[row];
        const int last = (int)trn_clamp((up + radius * sine) * per_band + 0.5f, 0.0f, BANDS);
        for (int band = (int)trn_clamp((up - radius * sine) * per_band + 0.5f, 0.0f, BANDS);
             band <= last; band++)
            widths[band] = trn_max(widths[band], radius / shape->radius);
    }
    shape->bases[row] = shape->tops[row] = 1.0f;
    for (int step = 0; step < 14; step++) {
        const float base = widths[0] + 0.1f * (float)step;
        float top = 0.0f;
        for (int band = 1; band <= BANDS; band++)
            top = trn_max(top, base + (widths[band] - base) * BANDS / (float)band);
        if (base + top < shape->bases[row] + shape->tops[row]) {
            shape->bases[row] = base;
            shape->tops[row] = top;
        }
    }
}

/* The height that leaves out the most of a level frame, if below it only the trunk is drawn. */
static void fit_waist(const trn_quads *quads, trn_shape *shape)
{
    float widths[BANDS] = {0};
    for (const trn_quad *quad = quads->list; quad < quads->list + quads->count; quad++) {
        const vec3s bounds = find_bounds(quad, 1);
        const float up = (bounds.x - shape->lows[0]) / (shape->highs[0] - shape->lows[0]);
        float *width = &widths[(int)trn_clamp(up * BANDS, 0.0f, BANDS - 1)];
        if (quad->cut_out || quad->until > TRN_BAKED_REACH)
            *width = trn_max(*width, bounds.z / shape->radius);
    }
    float width = 0.0f;
    for (int band = 0; band < BANDS; band++) {
        const float waist = (float)(band + 1) / BANDS;
        width = trn_max(width, widths[band]);
        if (width < 0.5f && waist * (1.0f - width) > shape->waist * (1.0f - shape->trunk)) {
            shape->waist = waist;
            shape->trunk = width;
        }
    }
}

static void measure(const trn_quads *quads, trn_shape *shape)
{
    float leaves = 0.0f;
    for (const trn_quad *quad = quads->list; quad < quads->list + quads->count; quad++) {
        for (int i = 0; i < 4; i++)
            include(shape, quad->corners[i].position);
        shape->translucency = trn_max(shape->translucency, quad->translucency);
        leaves += quad->translucency > 0.0f ? 1.0f : 0.0f;
    }
    shape->radius = trn_max(shape->radius, 1e-3f);
    for (int row = 0; row < TRN_IMPOSTOR_ROWS; row++)
        fit_outline(quads, row, shape);
    fit_waist(quads, shape);
    /* What has no leaves is either squat, like a rock, or bare, like a dead tree. */
    const float leafy = trn_saturate(5.0f * leaves / (float)quads->count);
    shape->translucency *= leafy;
    shape->shade = trn_max(leafy, trn_saturate(2.0f * shape->radius - 0.6f));
}

terrain_result trn_quads_pack(trn_quads *quads, const terrain_allocator *allocator,
                              trn_packed_shape *packed, terrain_error *error)
{
    qsort(quads->list, (size_t)quads->count, sizeof *quads->list, compare_quads);
    int solid = 0;
    while (solid < quads->count && !quads->list[solid].cut_out)
        solid++;
    const int meshlets = meshlets_for(solid) + meshlets_for(quads->count - solid);
    uint32_t *texels =
        trn_allocate(allocator, (size_t)meshlets * TRN_MESHLET_TEXELS, sizeof(uint32_t[4]), error);
    if (!texels)
        return TERRAIN_ERROR_MEMORY;
    *packed = (trn_packed_shape){.texels = texels, .meshlet_count = meshlets};
    packed->shape.bound = glms_vec3_max(glms_vec3_abs(find_bounds(quads->list, quads->count)));
    pack_part(quads->list, solid, 0, 0, packed);
    pack_part(&quads->list[solid], quads->count - solid, 1, meshlets_for(solid), packed);
    measure(quads, &packed->shape);
    return TERRAIN_OK;
}
