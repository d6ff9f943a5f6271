/* Copies the heights to a texture, since a vertex shader may have no storage buffers. */
#include "plates/memory.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(r32ui, binding = 0) writeonly uniform highp uimage2D heights;

void main()
{
    trn_plate_pass pass = current_pass();
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    imageStore(heights, cell,
               uvec4(words[trn_plate_index(pass.bits, pass.source, cell.x, cell.y)]));
}
