/* Lays the game's shadows on ground, grass and water. */
vec3 terrain_hook_light(terrain_surface surface, vec3 to_eye)
{
    surface.sunlight *= game_sunlight(surface.position);
    return terrain_default_light(surface, to_eye);
}
