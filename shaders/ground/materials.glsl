/* The detail of the ground's materials. The chunk's colour is their mean; this varies it. */
#include "field/ground.glsl"

/* A layer for each material, around 0.5: two slopes, brightness and warmth. */
layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2DArray trn_details;

#define TRN_DETAIL_LEVELS 8.0 /* below the top one; the noise texture has as many */

/* A game's own pictures, as colour relative to their mean, around 0.5. They have one more mip
 * level. */
layout(binding = TRN_UNIT_OWN_1) uniform mediump sampler2DArray trn_pictures;

/* A texture's size grows eightfold with distance, step by step, so that it never shows its tiling
 * and never blurs away. Between two steps, the two sizes are blended. */
struct trn_scales {
    float repeats; /* per metre */
    mediump float mip_level;
    mediump float next_share;
};

/* The mip level of a texture that repeats every metre. With levels of our own, fetches can stand in
 * branches. At a slant a pixel counts as shorter than it is, or the ground would smear sideways. */
mediump float trn_mip_level(mediump vec3 normal, mediump vec3 to_eye)
{
    mediump float facing = clamp(3.0 * dot(normal, to_eye), 0.05, 1.3);
    return TRN_DETAIL_LEVELS + trn_camera_pixel_log - log2(gl_FragCoord.w * facing);
}

trn_scales trn_scales_at(mediump float scale, mediump float mip_level)
{
    mediump float whole = floor(scale), exponent = -2.0 - 3.0 * whole; /* the finest size is 4 m */
    return trn_scales(ldexp(1.0, int(exponent)), mip_level + exponent,
                      max(1.5 * (scale - whole) - 0.5, 0.0));
}

mediump vec4 trn_project(vec2 across, int material, trn_scales scales)
{
    vec2 place = across * scales.repeats;
    mediump vec4 detail = textureLod(trn_details, vec3(place, material), scales.mip_level);
    if (scales.next_share > 0.0)
        detail = mix(detail,
                     textureLod(trn_details, vec3(place / 8.0, material), scales.mip_level - 3.0),
                     scales.next_share);
    return 2.0 * detail - 1.0;
}

/* Brightness and warmth, as a factor on the colour. */
mediump vec3 trn_detail_tint(mediump vec4 detail)
{
    return (1.0 + detail.z) * (1.0 + detail.w * vec3(0.5, 0.0, -0.6));
}

/* For the cheapest shading: one size for underfoot and one for the hills, each seen from
 * a slant. */
void trn_add_grain(inout trn_ground ground, vec3 anchored)
{
    vec2 across = anchored.xz + anchored.y * vec2(1.0, -1.0);
    mediump float layer = float(ground.grass > 0.5 ? TRN_GRASS : TRN_ROCK);
    mediump float grain = texture(trn_details, vec3(across / 8.0, layer)).z +
                          texture(trn_details, vec3(across / 1024.0, layer)).z - 1.0;
    ground.color *= 1.0 + 2.2 * grain * max(1.0 - ground.color.b, 0.2);
}

/* Makes the borders between materials crisp and ragged, and returns the material on top. */
int trn_sharpen_cover(inout trn_ground ground, mediump float raggedness)
{
    mediump vec4 shares = vec4(ground.grass, ground.rock_sand_snow);
    mediump float soil = max(1.0 - dot(shares, vec4(1.0)), 0.0);
    mediump vec4 crisp = shares * (1.0 + raggedness * vec4(-1.0, 1.0, 0.3, -0.6));
    crisp *= crisp * mix(crisp * crisp, vec4(0.25), vec4(0.4, 0.0, 0.8, 0.0));
    mediump float crisp_soil = 0.25 * soil * soil;
    mediump float scale = 1.0 / (dot(crisp, vec4(1.0)) + crisp_soil + 1e-4);
    crisp *= scale;
    crisp_soil *= scale;

    mediump mat4x3 colors =
        mat4x3(trn_look.material_colors[0].rgb, trn_look.material_colors[1].rgb,
               trn_look.material_colors[2].rgb, trn_look.material_colors[3].rgb);
    mediump vec3 soil_color = trn_look.material_colors[TRN_SOIL].rgb;
    ground.color *= (colors * crisp + soil_color * crisp_soil + 1e-3) /
                    (colors * shares + soil_color * soil + 1e-3);
    ground.grass = crisp.x;

    mediump float most = max(max(max(crisp.x, crisp.y), max(crisp.z, crisp.w)), crisp_soil);
    return crisp.x == most   ? TRN_GRASS
           : crisp.y == most ? TRN_ROCK
           : crisp.z == most ? TRN_SAND
           : crisp.w == most ? TRN_SNOW
                             : TRN_SOIL;
}

/* -0.9 to 0.9 */
mediump float trn_raggedness(vec2 across, trn_scales scales)
{
    vec2 place = across * scales.repeats;
    mediump float first = textureLod(trn_noise_texture, place, scales.mip_level).b;
    mediump float second = textureLod(trn_noise_texture, place / 8.0, scales.mip_level - 3.0).b;
    return clamp(3.0 * mix(first, second, scales.next_share) - 1.5, -0.9, 0.9);
}

/* Blends three projections, and bumps the normal. Level ground needs only the one from above. */
mediump vec4 trn_project_and_bump(inout trn_ground ground, vec3 anchored, int material,
                                  trn_scales scales, mediump float bump)
{
    mediump vec4 detail = trn_project(anchored.xz, material, scales);
    mediump vec3 slope = vec3(detail.x, 0.0, detail.y);
    mediump float steep = clamp(3.0 - 3.6 * ground.normal.y, 0.0, 1.0);
    if (steep > 0.0) {
        mediump vec4 from_x = trn_project(anchored.zy, material, scales);
        mediump vec4 from_z = trn_project(anchored.xy, material, scales);
        mediump float share =
            clamp(0.5 + 2.0 * (abs(ground.normal.z) - abs(ground.normal.x)), 0.0, 1.0);
        detail = mix(detail, mix(from_x, from_z, share), steep);
        slope = mix(slope, mix(vec3(0.0, from_x.yx), vec3(from_z.xy, 0.0), share), steep);
    }
    ground.normal = normalize(ground.normal - slope * bump);
    return detail;
}

/* The including shader fills in `rock_sand_snow`. It cannot do so beforehand in a branch of its
 * own: Mesa's VideoCore compiler never returns from those two branches on one condition. */
void trn_complete_cover(inout trn_ground ground);

/* Returns the roughness. Cliffs take their texture from the side, so that it does not stretch. */
mediump float trn_add_materials(inout trn_ground ground, vec3 anchored, mediump float scale,
                                float away_squared, mediump vec3 to_eye, mediump float blades)
{
    /* Full shading's dearer detail is not spent on ground that lies behind near blades. */
    mediump float hidden = blades * (1.0 - to_eye.y * to_eye.y), shown = 1.0;
    if (TRN_SHADING == TRN_SHADING_FULL && TRN_PICTURES == 0)
        shown = clamp(max(3.0 - 5.0 * hidden, 10.0 * (TRN_ALL_GRASS - ground.grass)), 0.0, 1.0);
    if (shown == 0.0)
        return 1.0;
    mediump float mip_level = trn_mip_level(ground.normal, to_eye);
    trn_scales scales = trn_scales_at(clamp(scale, 0.0, 3.0), mip_level);
    int material = TRN_GRASS;
    if (ground.grass < TRN_ALL_GRASS) {
        trn_complete_cover(ground);
        material = trn_sharpen_cover(ground, trn_raggedness(anchored.xz, scales));
    }
    mediump vec3 facing = abs(ground.normal);
    vec2 across = facing.y > 0.7 ? anchored.xz : facing.x > facing.z ? anchored.zy : anchored.xy;

    vec4 settings = trn_look.material_textures[material];
    if (TRN_PICTURES != 0 && trn_look.material_colors[material].w > 0.0) {
        scales = trn_scales(settings.x, mip_level + log2(settings.x), 0.0);
        vec3 coordinate = vec3(across * settings.x, material);
        ground.color *= 2.0 * textureLod(trn_pictures, coordinate, scales.mip_level + 1.0).rgb;
    }
    if (TRN_SHADING != TRN_SHADING_FULL) {
        ground.color *= trn_detail_tint(trn_project(across, material, scales));
        return 1.0;
    }
    mediump float bump = shown * settings.z / (1.0 + settings.y * away_squared);
    mediump vec4 detail = trn_project_and_bump(ground, anchored, material, scales, bump);
    ground.color *= trn_detail_tint(detail * shown);
    return settings.w;
}
