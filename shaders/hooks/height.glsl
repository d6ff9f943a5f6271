float trn_extra_height(ivec2 vertex)
{
    return 0.0;
}
