/* The shadows of the ball and the trees, for the game's shader and for the library's. */
layout(binding = 20) uniform highp sampler2DShadow game_shadow_map;
layout(binding = 9, std140) uniform game_shadows
{
    highp mat4 game_to_shadow_clip;
};

/* The share of the sun that reaches a point. Shadows fade out toward the map's rim. */
mediump float game_sunlight(highp vec3 position)
{
    highp vec3 clip = (game_to_shadow_clip * vec4(position, 1.0)).xyz;
    mediump vec3 outside = smoothstep(0.8, 1.0, abs(clip));
    return max(textureLod(game_shadow_map, clip * 0.5 + 0.5, 0.0),
               max(outside.x, max(outside.y, outside.z)));
}
