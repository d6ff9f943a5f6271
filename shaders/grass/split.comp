/* Cuts each detail's draw into draws of at most TRN_MOST_INSTANCES, for GPUs that fail at more. */
#include "grass/layout.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 1) readonly buffer command_block
{
    uint commands[];
};
layout(std430, binding = 0) writeonly buffer part_block
{
    uvec4 parts[]; /* trn_split_parts for each detail */
};

void main()
{
    ivec2 own = ivec2(gl_GlobalInvocationID.xy);
    if (own.x >= trn_split_parts || own.y >= TRN_BLADE_DETAILS)
        return;
    int counter = trn_split_counter + 4 * own.y;
    int left = int(commands[counter]) - own.x * TRN_MOST_INSTANCES;
    parts[own.y * trn_split_parts + own.x] =
        uvec4(commands[counter - 1], clamp(left, 0, TRN_MOST_INSTANCES), 0u, 0u);
}
