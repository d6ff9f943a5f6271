/* The surface's heights over one square tile of a collider. */
#include "field/recipe.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(location = 0) uniform ivec3 trn_collider; /* its first vertex, and its vertices a side */
layout(location = 1) uniform ivec2 trn_tile;     /* the tile's first column and row */

layout(std430, binding = 0) writeonly buffer trn_collider_block
{
    float trn_collider_heights[];
};

void main()
{
    ivec2 cell = trn_tile + ivec2(gl_GlobalInvocationID.xy);
    if (max(cell.x, cell.y) < trn_collider.z)
        trn_collider_heights[cell.y * trn_collider.z + cell.x] =
            trn_vertex_height(trn_collider.xy + cell, 0);
}
