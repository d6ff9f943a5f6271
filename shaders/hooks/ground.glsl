void terrain_hook_ground(inout terrain_surface surface)
{
}
