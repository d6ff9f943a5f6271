/* Works out the sheet at a grid vertex, from the pages of rivers and lakes. */
#include "common/frame.glsl"
#include "field/pages.glsl"

/* The highest lake at a vertex's eight neighbours. */
float trn_lake_beside(ivec2 vertex, int level)
{
    float highest = TRN_NO_WATER;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1) * (1 << level);
        trn_water_texel texel = trn_water_texel_at(vertex + offset, level);
        if (texel.level > texel.floor && trn_texel_is_still(texel))
            highest = max(highest, texel.level);
    }
    return highest;
}

/* See sheet.glsl. `height` is the ground's. */
vec4 trn_survey_sheet(ivec2 vertex, int level, float height)
{
    trn_water_texel texel = trn_water_texel_at(vertex, level);
    trn_water water = trn_texel_water(texel, trn_water_sea_level);
    float rise = water.level - height, depth = rise;

    /* Past a lake's rim its level sinks away, and a coarse cell reaches that far from a wet vertex.
     * So the level is carried on by one vertex, which stays dry even if it lies lower. */
    if (level > 0 && texel.level <= texel.floor && rise < 0.0) {
        rise = max(water.level, trn_lake_beside(vertex, level)) - height;
        depth = -abs(rise);
    }
    if (rise < 0.5 * TRN_NO_WATER)
        rise = depth = -2.0 - trn_camera_spacing * float(1 << level);

    /* Whoever reads this lifts it to the sea's exact level, so a half's rounding must not pass
     * that. */
    if (texel.level <= trn_water_sea_level && rise == depth)
        rise = depth = rise - 1e-3 * abs(rise);
    return vec4(clamp(vec2(rise, depth), -1e4, 1e4), water.flow_x, water.flow_z);
}
