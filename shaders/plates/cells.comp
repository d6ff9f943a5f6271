/* Applies a rule to every cell: the jump flood, the warp, the smoothing, the remap or the drift.
 * RULE is a constant in the drift's own program, which then needs fewer registers. */
#include "plates/memory.glsl"

#include "kernels/plate_rules.h"

layout(local_size_x = 8, local_size_y = 8) in;

void main()
{
    trn_plate_pass pass = current_pass();
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    words[trn_plate_index(pass.bits, pass.target, cell.x, cell.y)] =
        trn_plate_cell(0, pass, RULE, cell.x, cell.y);
}
