#include "world/edits/edits.h"
#include "world/settings/table.h"

static const char *const kinds[] = {"raise", "lower", "flatten",     "hole",
                                    "paint", "mow",   "clear_grass", NULL};
static const char *const shapes[] = {"disc", "box", "line", NULL};
static const char *const materials[] = {"grass", "rock", "sand", "snow", "soil", NULL};

#define TRN_ROW_STRUCT terrain_edit
static const terrain_setting rows[] = {
    TRN_UINT(id, "", 0, UINT32_MAX, 0, TRN_ADVANCED,
             "Edits apply in the order of their IDs; 0 takes the next one."),
    TRN_CHOICE(kind, kinds, "raise", TRN_BASIC, "What the edit does."),
    TRN_CHOICE(shape, shapes, "disc", TRN_BASIC, "Where it does so."),
    TRN_CHOICE(material, materials, "soil", TRN_BASIC, "What is painted."),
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
};

const terrain_section trn_edit_section = {
    .name = "edit",
    .help = "One change to the land.",
    .settings = rows,
    .setting_count = TRN_COUNT(rows),
    .capacity = 1,
};

trn_table trn_edit_table = {&trn_edit_section, NULL};

terrain_edit terrain_edit_defaults(void)
{
    terrain_edit edit = {0};
    trn_section_reset(&trn_edit_section, &edit);
    return edit;
}
