/* Triangles that are made from the vertex index alone. */

/* The corners of one triangle that covers the screen. */
vec2 trn_screen_corner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1) * 4.0 - 1.0;
}

/* The corners of one that just holds the unit circle. */
mediump vec2 trn_disc_corner(int vertex)
{
    return vertex == 0 ? vec2(0.0, 2.0) : vec2(vertex == 1 ? -1.732 : 1.732, -1.0);
}
