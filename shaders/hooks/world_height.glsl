float terrain_hook_height(ivec2 vertex, float spacing)
{
    return 0.0;
}
