/* Fetches the corners of meshes, which src/objects/pack.c packs, and sizes them for a reach. */
#include "common/layout.h"
#include "objects/layout.h"

layout(binding = TRN_UNIT_OWN_0) uniform highp usampler2D trn_geometry;

struct trn_corner {
    vec3 position;
    mediump vec3 from_anchor;
    mediump vec3 normal, color;
    vec3 coordinate; /* in the texture: u, v and the layer */
    mediump float open, translucency;
    mediump float size;    /* as trn_quad's */
    mediump vec2 dissolve; /* a model shows where a pixel's noise lies between these */
};

/* 1 until shortly before `until`, and 0 from there on. */
float trn_left_at(float reach, float until)
{
    return clamp((until - reach) / (TRN_FADE_SHARE * until + 1e-6), 0.0, 1.0);
}

trn_corner trn_fetch_corner(int meshlet, float reach, bool is_model)
{
    ivec2 texel = ivec2(trn_data_column(meshlet, TRN_MESHLET_TEXELS) + (gl_VertexID & 15),
                        trn_data_row(meshlet, TRN_MESHLET_TEXELS) + (gl_VertexID >> 4));
    uvec4 place = texelFetch(trn_geometry, texel, 0);
    uvec4 coat = texelFetch(trn_geometry, texel + ivec2(16, 0), 0);
    vec2 shared_word = unpackHalf2x16(place.y);
    vec4 life = unpackUnorm4x8(place.w); /* from, until, growth, translucency */
    mediump vec4 normal_and_open = unpackUnorm4x8(coat.y);
    mediump vec4 color = unpackUnorm4x8(coat.z);

    trn_corner corner;
    corner.position = vec3(unpackHalf2x16(place.x), shared_word.x);
    corner.from_anchor = vec3(shared_word.y, unpackHalf2x16(place.z));
    corner.dissolve = vec2(trn_left_at(reach, life.x), trn_left_at(reach, life.y));
    corner.normal = normal_and_open.xyz * 2.0 - 1.0;
    corner.color = color.rgb * color.rgb;
    corner.size = color.a;
    corner.coordinate = vec3(unpackHalf2x16(coat.x), float(coat.w & 0xffu));
    corner.open = normal_and_open.w;
    corner.translucency = life.w;
    if (is_model) {
        corner.position *= corner.dissolve.y > corner.dissolve.x ? 1.0 : 0.0;
    } else {
        float size =
            corner.dissolve.y * (1.0 + TRN_MOST_GROWTH * life.z * smoothstep(0.15, 0.7, reach));
        corner.position += corner.from_anchor * (size - 1.0);
        corner.from_anchor *= size;
        corner.color *= TRN_PAINT_GAIN;
    }
    return corner;
}
