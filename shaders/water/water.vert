/* The sheet is drawn with the ground's own patches, so each vertex knows the depth beneath it. */
#include "water/sheet.glsl"

#include "field/patch.glsl"
#include "water/stir.glsl"

void main()
{
    trn_patch_vertex own = trn_own_vertex();
    vec4 sheet = trn_drawn_sheet(own.chunk, own.vertex, own.morph);
    float level = max(own.height + sheet.x, trn_water_sea_level);
    vec3 place = trn_vertex_position(own.vertex, level);
    gl_Position = trn_camera_clip * vec4(place, 1.0);

    /* Many maps store their sea as land at exactly its level. */
    float sea_depth = trn_water_sea_level - own.height;
    float depth = max(sheet.y, abs(sea_depth) < 2e-5 ? trn_water_flat_sea_depth : sea_depth);
    trn_stir(place, depth, sheet.zw, trn_camera_spacing * float(1 << own.chunk.level),
             clamp(1.0 - 2.0 * (level - trn_water_sea_level) - length(sheet.zw), 0.0, 1.0));
}
