mediump vec3 terrain_hook_light(terrain_surface surface, mediump vec3 to_eye)
{
    return terrain_default_light(surface, to_eye);
}
