#include "world/edits/stamp.h"

#include "world/edits/marks.h"

static void lay_out_line(const terrain_edit *edit, trn_stamp *stamp)
{
    const double x = edit->end_x - edit->x, z = edit->end_z - edit->z;
    const double length = sqrt(x * x + z * z);
    if (length < 1e-6)
        return;
    stamp->center_x += 0.5 * x;
    stamp->center_z += 0.5 * z;
    stamp->axis_x = x / length;
    stamp->axis_z = z / length;
    stamp->half_length = 0.5 * length;
}

static void lay_out_box(const terrain_edit *edit, trn_stamp *stamp)
{
    const double sine = trn_sin_degrees(edit->angle), cosine = trn_cos_degrees(edit->angle);
    const double length = sqrt(sine * sine + cosine * cosine);
    stamp->axis_x = cosine / length;
    stamp->axis_z = sine / length;
    stamp->half_length = 0.5 * edit->width;
    stamp->half_width = 0.5 * edit->depth;
    stamp->margin = 0.0;
}

trn_stamp *trn_stamp_create(const terrain_allocator *allocator, const terrain_edit *edit,
                            terrain_error *error)
{
    trn_stamp *stamp = trn_shared_create(allocator, sizeof *stamp, NULL, error);
    if (!stamp)
        return NULL;
    stamp->edit = *edit;
    stamp->center_x = edit->x;
    stamp->center_z = edit->z;
    stamp->axis_x = 1.0;
    stamp->margin = edit->radius;
    if (edit->shape == TERRAIN_SHAPE_LINE)
        lay_out_line(edit, stamp);
    if (edit->shape == TERRAIN_SHAPE_BOX)
        lay_out_box(edit, stamp);
    stamp->reach = stamp->margin + (edit->kind == TERRAIN_EDIT_HOLE ? 0.0 : edit->falloff);
    return stamp;
}

double trn_stamp_extent(const trn_stamp *stamp)
{
    return 2.0 * (fmax(stamp->half_length, stamp->half_width) + stamp->reach);
}

trn_rect trn_stamp_rect(const trn_stamp *stamp, double spacing)
{
    const double cosine = fabs(stamp->axis_x), sine = fabs(stamp->axis_z);
    const double x = cosine * stamp->half_length + sine * stamp->half_width + stamp->reach;
    const double z = sine * stamp->half_length + cosine * stamp->half_width + stamp->reach;
    return trn_grid_cover(
        spacing, (terrain_region){stamp->center_x - x, stamp->center_z - z, 2.0 * x, 2.0 * z});
}

/* At most the squared distance from the stamp's rectangle to a box that reaches (half_x, half_z)
 * around (x, z); exactly that for a point. */
static double gap_squared(const trn_stamp *stamp, double x, double z, double half_x, double half_z)
{
    const double cosine = fabs(stamp->axis_x), sine = fabs(stamp->axis_z);
    x -= stamp->center_x;
    z -= stamp->center_z;
    const double along = fabs(x * stamp->axis_x + z * stamp->axis_z) - stamp->half_length -
                         (cosine * half_x + sine * half_z);
    const double across = fabs(z * stamp->axis_x - x * stamp->axis_z) - stamp->half_width -
                          (sine * half_x + cosine * half_z);
    return (along > 0.0 ? along * along : 0.0) + (across > 0.0 ? across * across : 0.0);
}

bool trn_stamp_touches(const trn_stamp *stamp, double spacing, trn_rect rect)
{
    /* A margin of one vertex covers rounding, and the middles of cells that holes are cut by. */
    const double half_x = 0.5 * ((double)rect.max_x - rect.min_x);
    const double half_z = 0.5 * ((double)rect.max_z - rect.min_z);
    return gap_squared(stamp, (rect.min_x + half_x) * spacing, (rect.min_z + half_z) * spacing,
                       (half_x + 1.0) * spacing,
                       (half_z + 1.0) * spacing) <= stamp->reach * stamp->reach &&
           trn_rects_overlap(rect, trn_stamp_rect(stamp, spacing));
}

static float weight_at(const trn_stamp *stamp, double x, double z)
{
    const double squared = gap_squared(stamp, x, z, 0.0, 0.0);
    if (squared <= stamp->margin * stamp->margin)
        return 1.0f;
    if (squared >= stamp->reach * stamp->reach)
        return 0.0f;
    return trn_ease((float)((stamp->reach - sqrt(squared)) / (stamp->reach - stamp->margin)));
}

/* The height that is flattened to. */
static float level_at(const trn_stamp *stamp, double x, double z)
{
    const terrain_edit *edit = &stamp->edit;
    if (edit->shape != TERRAIN_SHAPE_LINE || stamp->half_length == 0.0)
        return edit->height;
    const double along = (x - edit->x) * stamp->axis_x + (z - edit->z) * stamp->axis_z;
    return trn_mix(edit->height, edit->end_height,
                   trn_saturate((float)(along / (2.0 * stamp->half_length))));
}

static float lift_of(const terrain_edit *edit)
{
    return edit->kind == TERRAIN_EDIT_LOWER ? -edit->height : edit->height;
}

void trn_stamp_apply(const trn_stamp *stamp, double spacing, int32_t x, int32_t z,
                     trn_edit_texel *texel)
{
    const terrain_edit *edit = &stamp->edit;
    const double inset = edit->kind == TERRAIN_EDIT_HOLE ? 0.5 : 0.0;
    const double world_x = (x + inset) * spacing, world_z = (z + inset) * spacing;
    const float presence = weight_at(stamp, world_x, world_z), weight = presence * edit->strength;
    if (presence == 0.0f)
        return;
    switch (edit->kind) {
    case TERRAIN_EDIT_RAISE:
    case TERRAIN_EDIT_LOWER:
        texel->offset += weight * lift_of(edit);
        break;
    case TERRAIN_EDIT_FLATTEN:
        texel->keep *= 1.0f - weight;
        texel->offset =
            texel->offset * (1.0f - weight) + level_at(stamp, world_x, world_z) * weight;
        break;
    case TERRAIN_EDIT_HOLE:
        texel->marks |= TRN_MARK_HOLE;
        break;
    case TERRAIN_EDIT_PAINT:
        trn_mark_paint(texel, edit->material, weight);
        break;
    case TERRAIN_EDIT_MOW:
        trn_mark_mown(texel, weight);
        break;
    case TERRAIN_EDIT_CLEAR_GRASS:
        trn_mark_cleared(texel, weight);
        break;
    }
}

trn_effect trn_effect_then(trn_effect effect, const trn_stamp *stamp)
{
    const terrain_edit *edit = &stamp->edit;
    if (edit->kind == TERRAIN_EDIT_RAISE || edit->kind == TERRAIN_EDIT_LOWER) {
        const float lift = lift_of(edit) * edit->strength;
        effect.shift.low += trn_min(lift, 0.0f);
        effect.level.low += trn_min(lift, 0.0f);
        effect.shift.high += trn_max(lift, 0.0f);
        effect.level.high += trn_max(lift, 0.0f);
        effect.kinds |= TRN_EDITED_HEIGHTS;
    } else if (edit->kind == TERRAIN_EDIT_FLATTEN) {
        const float end = edit->shape == TERRAIN_SHAPE_LINE ? edit->end_height : edit->height;
        effect.level.low = trn_min(effect.level.low, trn_min(edit->height, end));
        effect.level.high = trn_max(effect.level.high, trn_max(edit->height, end));
        effect.kinds |= TRN_EDITED_HEIGHTS;
    } else {
        effect.kinds |= edit->kind == TERRAIN_EDIT_HOLE ? TRN_EDITED_HOLES : TRN_EDITED_COVER;
    }
    return effect;
}

trn_effect trn_effect_union(trn_effect a, trn_effect b)
{
    return (trn_effect){a.kinds | b.kinds, trn_interval_union(a.shift, b.shift),
                        trn_interval_union(a.level, b.level)};
}
