void terrain_hook_blade(inout terrain_surface surface, mediump float along)
{
}
