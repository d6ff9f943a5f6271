/* The rows of the table of settings for woods and kinds of object. */
#include "world/objects/rows.h"

static const char *const forms[] = {"conifer", "broadleaf", "birch", "bush", "dead_tree",
                                    "boulder", "pine",      "fern",  NULL};
static const char *const shapes[] = {"of_form", "none", "cylinder", "sphere", NULL};

#define TRN_ROW_STRUCT terrain_woods_config
static const terrain_setting woods_rows[] = {
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_ADVANCED, "Lays the woods out again."),
    TRN_FLOAT(size, "m", 100, 100000, 800, TRN_ADVANCED,
              "The size of the broadest woods and clearings."),
    TRN_FLOAT(coverage, "", 0, 1, 0.55, TRN_BASIC,
              "The share of the land that is wooded, where trees can grow."),
};
#undef TRN_ROW_STRUCT

#define TRN_ROW_STRUCT terrain_object_kind
static const terrain_setting kind_rows[] = {
    TRN_TEXT(name, "", TRN_ADVANCED, "For the game's own use."),
    TRN_CHOICE(form, forms, "conifer", TRN_BASIC, "What is generated for it."),
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_ADVANCED, "Chooses its four variants."),
    TRN_FLOAT(height, "m", 0, 100, 0, TRN_BASIC, "Of an average one; 0 for the form's own."),
    TRN_FLOAT(size_variation, "", 0, 0.9, 0.3, TRN_ADVANCED,
              "How far sizes stray from the average, as a share of it."),
    TRN_FLOAT(width, "", 0.3, 2, 1, TRN_ADVANCED, "Scales the form's width."),
    TRN_FLOAT(foliage, "", 0, 2, 1, TRN_ADVANCED, "Scales the number of its leaves."),
    TRN_COLOR(leaf_color, 1, "0 0 0", TRN_ADVANCED,
              "The mean colour of its leaves; black for the form's own."),
    TRN_COLOR(bark_color, 1, "0 0 0", TRN_ADVANCED,
              "The mean colour of its bark or stone; black for the form's own."),
    TRN_FLOAT(color_variation, "", 0, 1, 0.4, TRN_ADVANCED, "How much one differs from the next."),
    TRN_FLOAT(stiffness, "", 0, 1, 0.5, TRN_ADVANCED, "How well it resists the wind."),
    TRN_FLOAT(density, "1/ha", 0, 2500, 400, TRN_BASIC, "How many stand where it thrives."),
    TRN_FLOAT(in_woods, "", 0, 1, 1, TRN_ADVANCED, "The share of that density inside woods."),
    TRN_FLOAT(at_edges, "", 0, 1, 0.6, TRN_ADVANCED, "The share along their edges."),
    TRN_FLOAT(in_open, "", 0, 1, 0, TRN_ADVANCED, "The share in open country."),
    TRN_FLOAT(grouping, "", 0, 1, 0, TRN_ADVANCED,
              "How much it keeps to stands of its own, which take half of the land."),
    TRN_FLOAT(below_cliffs, "", 0, 1, 0, TRN_ADVANCED,
              "How much it keeps to ground with steep rock above."),
    TRN_FLOAT(clearance, "m", 0, 4, 0, TRN_ADVANCED,
              "The radius that it keeps for itself; 0 for the form's own."),
    TRN_ROW("biomes", biomes, TERRAIN_SETTING_SET, "", 1, TERRAIN_MAX_BIOMES, NULL, "all",
            TRN_ADVANCED, "The biomes that it stands in."),
    TRN_FLOAT(altitude_min, "m", -20000, 20000, -20000, TRN_ADVANCED,
              "It stands above this height."),
    TRN_FLOAT(altitude_max, "m", -20000, 20000, 20000, TRN_ADVANCED,
              "Its tree line: it dwindles over the 160 m below this height."),
    TRN_FLOAT(slope_min, "deg", 0, 90, 0, TRN_ADVANCED, "The gentlest ground it stands on."),
    TRN_FLOAT(slope_max, "deg", 0, 90, 42, TRN_ADVANCED, "The steepest ground it stands on."),
    TRN_FLOAT(dryness_min, "", 0, 1, 0, TRN_ADVANCED, "The wettest ground it stands on."),
    TRN_FLOAT(dryness_max, "", 0, 1, 1, TRN_ADVANCED, "The driest ground it stands on."),
    TRN_FLOAT(shore_height, "m", 0, 1000, 0.4, TRN_ADVANCED, "It keeps this far above water."),
    TRN_CHOICE(shape, shapes, "of_form", TRN_ADVANCED, "What rays and a game's physics meet."),
    TRN_FLOAT(shape_radius, "m", 0, 16, 0, TRN_ADVANCED,
              "That shape's radius, for an average one; 0 for the form's own."),
};
#undef TRN_ROW_STRUCT

const terrain_section trn_woods_section =
    TRN_SECTION_1_1("woods", woods, woods_rows, "The pattern of woods and open country.");
const terrain_section trn_object_section = TRN_REPEATED_SECTION_1_1(
    "object", objects, object_count, kind_rows, "One kind of tree, bush or rock.");

terrain_object_kind terrain_object_kind_defaults(void)
{
    terrain_object_kind kind;
    trn_section_reset(&trn_object_section, &kind);
    return kind;
}
