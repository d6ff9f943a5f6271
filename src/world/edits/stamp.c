/* Saved worlds keep their heights to the bit, so the order of the arithmetic here is frozen. */
#include "world/edits/stamp.h"

#include "world/edits/marks.h"

/* In metres: a path's material frays out over this much beyond its bed. Grass takes the whole
 * shoulder to grow back, so that blades do not hang over a narrow trail and hide it. */
#define PATH_FRAY 0.75f

/* The share of the blades' height that a path of grass loses. */
#define PATH_MOWN 0.85f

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

static void lay_out_path(trn_stamp *stamp)
{
    const trn_area area = trn_ribbon_area(stamp->ribbon);
    stamp->half_length = 0.5 * (area.max_x - area.min_x);
    stamp->half_width = 0.5 * (area.max_z - area.min_z);
    stamp->center_x = area.min_x + stamp->half_length;
    stamp->center_z = area.min_z + stamp->half_width;
}

static void lay_out_shape(const terrain_edit *edit, trn_stamp *stamp)
{
    stamp->margin = edit->radius;
    if (edit->shape == TERRAIN_SHAPE_LINE)
        lay_out_line(edit, stamp);
    if (edit->shape == TERRAIN_SHAPE_BOX)
        lay_out_box(edit, stamp);
    stamp->reach = stamp->margin + (edit->kind == TERRAIN_EDIT_HOLE ? 0.0 : edit->falloff);
}

static unsigned kinds_of(terrain_edit_kind kind)
{
    switch (kind) {
    case TERRAIN_EDIT_RAISE:
    case TERRAIN_EDIT_LOWER:
    case TERRAIN_EDIT_FLATTEN:
        return TRN_EDITED_HEIGHTS;
    case TERRAIN_EDIT_HOLE:
        return TRN_EDITED_HOLES;
    case TERRAIN_EDIT_PAINT:
    case TERRAIN_EDIT_MOW:
    case TERRAIN_EDIT_CLEAR_GRASS:
        return TRN_EDITED_COVER;
    case TERRAIN_EDIT_REMOVE_OBJECT:
    case TERRAIN_EDIT_ADD_OBJECT:
        return TRN_EDITED_OBJECTS;
    case TERRAIN_EDIT_PATH:
        break;
    }
    return TRN_EDITED_HEIGHTS | TRN_EDITED_COVER;
}

static void dispose(void *object)
{
    trn_shared_release(((trn_stamp *)object)->ribbon);
}

trn_stamp *trn_stamp_create(const terrain_allocator *allocator, const terrain_edit *edit,
                            trn_ribbon *ribbon, terrain_error *error)
{
    trn_stamp *stamp = trn_shared_create(allocator, sizeof *stamp, dispose, error);
    if (!stamp)
        return NULL;
    stamp->edit = *edit;
    stamp->ribbon = trn_shared_retain(ribbon);
    stamp->kinds = kinds_of(edit->kind);
    stamp->center_x = edit->x;
    stamp->center_z = edit->z;
    stamp->axis_x = 1.0;
    if (ribbon)
        lay_out_path(stamp);
    else if (stamp->kinds != TRN_EDITED_OBJECTS)
        lay_out_shape(edit, stamp);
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
static inline double gap_squared(const trn_stamp *stamp, double x, double z, double half_x,
                                 double half_z)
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

/* A margin of one vertex covers rounding, and the middles of cells that holes are cut by. */
static bool comes_near(const trn_stamp *stamp, double spacing, trn_rect rect)
{
    const double half_x = 0.5 * ((double)rect.max_x - rect.min_x);
    const double half_z = 0.5 * ((double)rect.max_z - rect.min_z);
    return gap_squared(stamp, (rect.min_x + half_x) * spacing, (rect.min_z + half_z) * spacing,
                       (half_x + 1.0) * spacing,
                       (half_z + 1.0) * spacing) <= stamp->reach * stamp->reach;
}

static trn_area area_of(trn_rect rect, double spacing)
{
    return (trn_area){rect.min_x * spacing, rect.min_z * spacing, rect.max_x * spacing,
                      rect.max_z * spacing};
}

static trn_interval path_levels(const trn_stamp *stamp, double spacing, trn_rect rect)
{
    return trn_ribbon_levels(stamp->ribbon, area_of(rect, spacing));
}

bool trn_stamp_touches(const trn_stamp *stamp, double spacing, trn_rect rect)
{
    if (!comes_near(stamp, spacing, rect))
        return false;
    if (!stamp->ribbon)
        return trn_rects_overlap(rect, trn_stamp_rect(stamp, spacing));
    const trn_interval levels = path_levels(stamp, spacing, rect);
    return levels.low <= levels.high;
}

/* 1 within the margin and 0 beyond the reach. It has no branch, so that a loop of it vectorises. */
static inline float presence_at(const trn_stamp *stamp, double x, double z)
{
    const double squared = gap_squared(stamp, x, z, 0.0, 0.0);
    const double falloff = stamp->reach > stamp->margin ? stamp->reach - stamp->margin : 1.0;
    const double left = (stamp->reach - sqrt(squared)) / falloff;
    const double faded = squared >= stamp->reach * stamp->reach ? 0.0 : left;
    return trn_ease((float)(squared <= stamp->margin * stamp->margin ? 1.0 : faded));
}

static bool is_tilted(const terrain_edit *edit)
{
    return edit->grade_x != 0.0f || edit->grade_z != 0.0f;
}

static float tilt_at(const terrain_edit *edit, double x, double z)
{
    return (float)(edit->grade_x * (x - edit->x) + edit->grade_z * (z - edit->z));
}

/* The height that is flattened to, before any tilt. */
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

static void flatten(trn_edit_texel *texel, float level, float weight)
{
    texel->keep *= 1.0f - weight;
    texel->offset = texel->offset * (1.0f - weight) + level * weight;
}

static void lay_path(trn_ribbon_part part, double x, double z, trn_edit_texel *texel)
{
    const trn_ribbon_sample sample = trn_ribbon_at(part, x, z);
    if (sample.presence == 0.0f)
        return;
    flatten(texel, sample.level, sample.presence);
    const float surfaced = trn_min(trn_ease(1.0f - sample.outside / PATH_FRAY), sample.presence);
    const float trodden =
        trn_min(trn_ease(1.0f - sample.outside / TRN_PATH_SHOULDER), sample.presence);
    trn_mark_paint(texel, part.ribbon->path.material, surfaced);
    trn_mark_mown(texel, PATH_MOWN * trodden);
    if (sample.presence > 0.5f)
        texel->marks |= TRN_MARK_PATH;
}

/* Even where only beds are asked for, a verge counts if it buries or cuts an earlier one. */
static void apply_path(const trn_ribbon *ribbon, double spacing, trn_rect rect, bool only_beds,
                       trn_vertices at)
{
    const trn_ribbon_part whole = trn_ribbon_near(ribbon, area_of(rect, spacing), true);
    if (!whole.box)
        return;
    const trn_ribbon_part asked =
        only_beds ? trn_ribbon_near(ribbon, area_of(rect, spacing), false) : whole;
    for (int i = 0; i < at.count; i++)
        lay_path(at.texels[i].keep == 0.0f ? whole : asked, at.x[i] * spacing, at.z[i] * spacing,
                 &at.texels[i]);
}

static void apply_shape(const trn_stamp *stamp, double x, double z, float weight,
                        trn_edit_texel *texel)
{
    const terrain_edit *edit = &stamp->edit;
    switch (edit->kind) {
    case TERRAIN_EDIT_RAISE:
    case TERRAIN_EDIT_LOWER:
        texel->offset += weight * lift_of(edit);
        break;
    case TERRAIN_EDIT_FLATTEN:
        flatten(texel, level_at(stamp, x, z), weight);
        if (is_tilted(edit))
            texel->offset += weight * tilt_at(edit, x, z);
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
    default:
        break;
    }
}

static void apply(const trn_stamp *stamp, double spacing, trn_vertices at)
{
    const double inset = stamp->edit.kind == TERRAIN_EDIT_HOLE ? 0.5 : 0.0;
    float presences[TRN_BLOCK_SIZE];
    for (int i = 0; i < at.count; i++)
        presences[i] = presence_at(stamp, (at.x[i] + inset) * spacing, (at.z[i] + inset) * spacing);
    for (int i = 0; i < at.count; i++)
        if (presences[i] != 0.0f)
            apply_shape(stamp, at.x[i] * spacing, at.z[i] * spacing,
                        presences[i] * stamp->edit.strength, &at.texels[i]);
}

void trn_stamps_apply(trn_stamp *const *stamps, size_t count, unsigned kinds, double spacing,
                      trn_vertices vertices)
{
    trn_rect rect = {vertices.x[0], vertices.z[0], vertices.x[0], vertices.z[0]};
    for (int i = 1; i < vertices.count; i++)
        rect = trn_rect_union(
            rect, (trn_rect){vertices.x[i], vertices.z[i], vertices.x[i], vertices.z[i]});
    for (size_t i = 0; i < count; i++) {
        const trn_stamp *stamp = stamps[i];
        if (!(stamp->kinds & kinds) || !comes_near(stamp, spacing, rect))
            continue;
        if (stamp->ribbon)
            apply_path(stamp->ribbon, spacing, rect, kinds & TRN_EDITED_BEDS, vertices);
        else
            apply(stamp, spacing, vertices);
    }
}

/* 0 for an edit that makes no bed. Discs make none: brushes leave them by the thousand. */
static float bed_width(const terrain_edit *edit)
{
    if (edit->shape == TERRAIN_SHAPE_DISC || edit->strength < 1.0f)
        return 0.0f;
    return edit->shape == TERRAIN_SHAPE_BOX ? trn_min(edit->width, edit->depth)
                                            : 2.0f * edit->radius;
}

static trn_interval flattened_levels(const trn_stamp *stamp, double spacing, trn_rect rect)
{
    const terrain_edit *edit = &stamp->edit;
    const float end = edit->shape == TERRAIN_SHAPE_LINE ? edit->end_height : edit->height;
    const trn_interval levels = {trn_min(edit->height, end), trn_max(edit->height, end)};
    if (!is_tilted(edit))
        return levels;
    const trn_area own = area_of(trn_stamp_rect(stamp, spacing), spacing);
    const trn_area asked = area_of(rect, spacing);
    const double x[] = {fmax(own.min_x, asked.min_x), fmin(own.max_x, asked.max_x)};
    const double z[] = {fmax(own.min_z, asked.min_z), fmin(own.max_z, asked.max_z)};
    const bool east = edit->grade_x > 0.0f, south = edit->grade_z > 0.0f; /* is the higher side */
    return (trn_interval){levels.low + tilt_at(edit, x[!east], z[!south]),
                          levels.high + tilt_at(edit, x[east], z[south])};
}

trn_effect trn_effect_then(trn_effect effect, const trn_stamp *stamp, double spacing, trn_rect rect)
{
    const terrain_edit *edit = &stamp->edit;
    effect.kinds |= stamp->kinds;
    if (edit->kind == TERRAIN_EDIT_RAISE || edit->kind == TERRAIN_EDIT_LOWER) {
        const float lift = lift_of(edit) * edit->strength;
        effect.shift.low += trn_min(lift, 0.0f);
        effect.level.low += trn_min(lift, 0.0f);
        effect.shift.high += trn_max(lift, 0.0f);
        effect.level.high += trn_max(lift, 0.0f);
    } else if (stamp->kinds & TRN_EDITED_HEIGHTS) {
        effect.level = trn_interval_union(effect.level,
                                          stamp->ribbon ? path_levels(stamp, spacing, rect)
                                                        : flattened_levels(stamp, spacing, rect));
        const float width = bed_width(edit);
        if (width > 0.0f)
            effect.beds = trn_interval_union(effect.beds, (trn_interval){width, width});
    }
    return effect;
}
