#include "world/edits/rows.h"

#include "world/cover/materials.h"

static const char *const kinds[] = {"raise", "lower", "flatten",     "hole",
                                    "paint", "mow",   "clear_grass", NULL};
static const char *const shapes[] = {"disc", "box", "line", NULL};
static const char *const materials[] = {TRN_MATERIAL_NAMES, NULL};
static const char *const object_kinds[] = {
    "object1",  "object2",  "object3",  "object4",  "object5",  "object6",
    "object7",  "object8",  "object9",  "object10", "object11", "object12",
    "object13", "object14", "object15", "object16", NULL};
_Static_assert(TRN_COUNT(object_kinds) == TERRAIN_MAX_OBJECT_KINDS + 1, "each kind has a name");

#define TRN_ROW_STRUCT terrain_edit
static const terrain_setting rows[] = {
    TRN_EDIT_ID_ROW,
    TRN_CHOICE(kind, kinds, "raise", TRN_BASIC, "What the edit does."),
    TRN_CHOICE(shape, shapes, "disc", TRN_BASIC, "Where it does so."),
    TRN_CHOICE(material, materials, "soil", TRN_WIDER_1_1(TRN_BASIC, 0, TERRAIN_MATERIAL_SOIL),
               "What is painted."),
    TRN_DOUBLE(x, "m", -1e12, 1e12, 0, TRN_ADVANCED, "The shape's middle, or the line's start."),
    TRN_DOUBLE(z, "m", -1e12, 1e12, 0, TRN_ADVANCED, "The shape's middle, or the line's start."),
    TRN_DOUBLE(end_x, "m", -1e12, 1e12, 0, TRN_ADVANCED, "The line's end."),
    TRN_DOUBLE(end_z, "m", -1e12, 1e12, 0, TRN_ADVANCED, "The line's end."),
    TRN_FLOAT(radius, "m", 0, 1000000, 2, TRN_BASIC, "Of the disc, or half the line's width."),
    TRN_FLOAT(width, "m", 0, 1000000, 4, TRN_ADVANCED, "The box's size along x, before turning."),
    TRN_FLOAT(depth, "m", 0, 1000000, 4, TRN_ADVANCED, "The box's size along z, before turning."),
    TRN_FLOAT(angle, "deg", -360, 360, 0, TRN_ADVANCED, "Turns the box as the compass turns."),
    TRN_FLOAT(falloff, "m", 0, 1000000, 2, TRN_BASIC,
              "The edit fades over this distance around its shape."),
    TRN_FLOAT(height, "m", -100000, 100000, 1, TRN_BASIC,
              "How far the ground is raised or lowered, or the height it is flattened to."),
    TRN_FLOAT(end_height, "m", -100000, 100000, 1, TRN_ADVANCED,
              "The height that a line's end is flattened to."),
    TRN_FLOAT(strength, "", 0, 1, 1, TRN_BASIC, "Scales the effect."),
    TRN_FLOAT(grade_x, "", -100, 100, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "How much the flattened ground rises for each metre toward +X."),
    TRN_FLOAT(grade_z, "", -100, 100, 0, TRN_NEW_1_1(TRN_ADVANCED),
              "How much the flattened ground rises for each metre toward +Z."),
};

static const terrain_setting felled_rows[] = {TRN_EDIT_ID_ROW, TRN_OBJECT_FOOT_ROWS};

static const terrain_setting planted_rows[] = {
    TRN_EDIT_ID_ROW,
    TRN_OBJECT_FOOT_ROWS,
    TRN_CHOICE(object_kind, object_kinds, "object1", TRN_BASIC, "The kind, by its section."),
    TRN_FLOAT(scale, "", 0, TRN_MOST_PLANTED_SCALE, 1, TRN_BASIC,
              "Of the kind's own size; 0 counts as 1."),
    TRN_FLOAT(angle, "deg", -360, 360, 0, TRN_BASIC, "Turns it as the compass turns."),
};

#undef TRN_ROW_STRUCT
#define TRN_ROW_STRUCT terrain_path
static const terrain_setting path_rows[] = {
    TRN_EDIT_ID_ROW,
    TRN_CHOICE(material, materials, "soil", TRN_BASIC, "Of the bed. Grass is mown short."),
    TRN_FLOAT(width, "m", 0.1, 1000, 3, TRN_BASIC, "Of the bed, which is level from side to side."),
    TRN_FLOAT(verge, "m", 0.1, 1000, 2, TRN_BASIC,
              "The narrowest slope from the bed's edge to the land."),
    TRN_FLOAT(max_grade, "", 0, 10, 0.15, TRN_BASIC, "The steepest that the bed rises or falls."),
};

const terrain_section trn_edit_section =
    TRN_EDIT_SECTION(0, "edit", rows, "One change to the land.");
const terrain_section trn_felled_section =
    TRN_EDIT_SECTION(1, "felled", felled_rows, "An object that was removed.");
const terrain_section trn_planted_section =
    TRN_EDIT_SECTION(1, "planted", planted_rows, "An object that was added.");
const terrain_section trn_path_section = TRN_EDIT_SECTION(1, "path", path_rows, "A road or trail.");

const terrain_section *trn_section_of_edit(terrain_edit_kind kind)
{
    return kind == TERRAIN_EDIT_REMOVE_OBJECT ? &trn_felled_section
           : kind == TERRAIN_EDIT_PATH        ? &trn_path_section
           : kind == TERRAIN_EDIT_ADD_OBJECT  ? &trn_planted_section
                                              : &trn_edit_section;
}

terrain_path terrain_path_defaults(void)
{
    terrain_path path = {0};
    trn_section_reset(&trn_path_section, &path);
    return path;
}

terrain_edit terrain_edit_defaults(void)
{
    terrain_edit edit = {0};
    trn_section_reset(&trn_edit_section, &edit);
    return edit;
}
