/* Writes each plate's point to the cell that holds it. No two points share a cell. */
#include "plates/memory.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main()
{
    trn_plate_pass pass = current_pass();
    int plate = int(gl_WorkGroupID.x * 64u + gl_LocalInvocationIndex);
    if (plate < pass.plate_count) {
        uint point = words[TRN_PLATE_POINTS + plate];
        words[trn_plate_home(pass, point)] = point;
    }
}
