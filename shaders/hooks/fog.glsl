mediump vec3 terrain_hook_fog(mediump vec3 light, highp vec3 position, mediump vec4 haze)
{
    return light * haze.a + haze.rgb;
}
