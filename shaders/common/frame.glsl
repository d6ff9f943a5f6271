/* What nearly every shader reads. Uniforms named trn_camera_, trn_lod_, trn_light_ and so on are
 * declared for every shader, from lists in the C headers of their owners: see src/gpu/uniforms.h.
 */
#include "common/layout.h"
#include "common/palette.h"

/* Tiling noise: the wind's (r), clouds (g), and two finer kinds (b, a). */
layout(binding = TRN_UNIT_NOISE) uniform mediump sampler2D trn_noise_texture;

trn_wind_field trn_view_wind()
{
    vec2 gust = trn_wind_gust_origin, broad = trn_wind_broad_origin, mean = trn_wind_velocity;
    return trn_wind_field(gust.x, gust.y, broad.x, broad.y, mean.x, mean.y,
                          trn_wind_cells_per_meter, trn_wind_gustiness);
}

trn_wind trn_fetch_wind_from(vec4 origins, vec2 position, float level)
{
    vec2 cells = position * trn_wind_cells_per_meter;
    vec4 places = (origins + vec4(cells, cells * TRN_WIND_BROAD_SCALE)) / float(TRN_WIND_PERIOD);
    return trn_wind_of(trn_view_wind(), textureLod(trn_noise_texture, places.xy, level).r,
                       textureLod(trn_noise_texture, places.zw, level - 2.0).r);
}

/* trn_wind_at, with its noise fetched from a mip level of the texture. */
trn_wind trn_fetch_wind(vec2 position, float level)
{
    return trn_fetch_wind_from(vec4(trn_wind_gust_origin, trn_wind_broad_origin), position, level);
}

/* The same at the view's previous update. Only where TRN_MOTION is set. */
trn_wind trn_fetch_wind_before(vec2 position, float level)
{
    return trn_fetch_wind_from(vec4(trn_before_gust_origin, trn_before_broad_origin), position,
                               level);
}

vec3 trn_game_position(vec3 position)
{
    return position + trn_camera_game_eye;
}

/* The distance that decides detail: from the focus, and shorter through a lens that magnifies. */
float trn_detail_distance(vec3 position)
{
    return distance(position, trn_lod_focus) * trn_lod_shrink;
}
