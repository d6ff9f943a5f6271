/* Finds a plane's lowest and highest words. Each group takes one row of the map. */
#include "plates/memory.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

shared uint row_lowest, row_highest;

void main()
{
    trn_plate_pass pass = current_pass();
    bool leads = gl_LocalInvocationIndex == 0u;
    if (leads) {
        row_lowest = 0xffffffffu;
        row_highest = 0u;
    }
    memoryBarrierShared();
    barrier();

    uint lowest = 0xffffffffu, highest = 0u;
    for (int x = int(gl_LocalInvocationIndex); x < 1 << pass.bits; x += 64) {
        uint word = words[trn_plate_index(pass.bits, pass.source, x, int(gl_WorkGroupID.x))];
        lowest = min(lowest, word);
        highest = max(highest, word);
    }
    atomicMin(row_lowest, lowest);
    atomicMax(row_highest, highest);
    memoryBarrierShared();
    barrier();

    if (leads) {
        atomicMin(words[TRN_PLATE_LOWEST], row_lowest);
        atomicMax(words[TRN_PLATE_HIGHEST], row_highest);
    }
}
