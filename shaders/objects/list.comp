/* Turns the objects that have meshes into lists of meshlets, near to far, and writes the draws'
 * commands. Culling has counted each bin, so an object's place is a sum over the bins before it. */
#include "objects/work.glsl"

layout(local_size_x = TRN_IMPOSTOR_BATCH) in;

layout(std430, binding = 2) writeonly buffer instance_block
{
    uint instances[];
};

uint sum_bins(uint list, uint end)
{
    uint sum = 0u;
    for (uint bin = list * uint(TRN_DEPTH_BINS); bin < end; bin++)
        sum += trn_tallies[trn_cull_turn].bins[bin];
    return sum;
}

/* By the first work group. */
void finish(uint index)
{
    uint batch = uint(TRN_IMPOSTOR_BATCH);
    uint impostors = trn_tallies[trn_cull_turn].impostors;
    uint batches = (impostors + batch - 1u) / batch;
    if (impostors + index < batches * batch)
        trn_store_placed(trn_cull_most_meshes + int(impostors + index), uvec4(0u), uvec4(0u),
                         uvec4(0u), uvec4(0u));
    if (index < uint(TRN_MAX_LISTS)) {
        uint count = sum_bins(index, (index + 1u) * uint(TRN_DEPTH_BINS));
        trn_commands[index] = trn_draw_command(
            uint(6 * TRN_MESHLET_QUADS), min(count, uint(trn_cull_most_meshlets)), 0u, 0u, 0u);
    }

    int next = trn_cull_turn ^ 1;
    for (uint bin = index; bin < uint(TRN_MAX_LISTS * TRN_DEPTH_BINS); bin += batch)
        trn_tallies[next].bins[bin] = 0u;
    for (uint i = index; i < uint(TRN_THICKET_SLICES * TRN_THICKET_COLUMNS); i += batch)
        trn_thicket_floors[i] = 0u;
    if (index == 0u) {
        trn_commands[TRN_MAX_LISTS] = trn_draw_command(6u * batch, batches, 0u, 0u, 0u);
        trn_tallies[next].meshes = 0u;
        trn_tallies[next].impostors = 0u;
        trn_tallies[next].trunks = 0u;
        trn_tallies[next].repeats = 0u;
    }
}

void main()
{
    uint index = gl_GlobalInvocationID.x, most = uint(trn_cull_most_meshlets);
    if (gl_WorkGroupID.x == 0u)
        finish(index);
    if (index >= trn_tallies[trn_cull_turn].meshes)
        return;
    for (int part = 0; part < 2; part++) {
        uint bin = trn_near_objects[index].bins[part], list = bin / uint(TRN_DEPTH_BINS);
        uint meshlets = trn_near_objects[index].meshlets[part];
        uint start = sum_bins(list, bin) + trn_near_objects[index].offsets[part];
        uint culled = 0u;
        for (int i = 0; i < int(meshlets & 0xffffu) && start < most; i++, culled >>= 1) {
            if ((i & 31) == 0 && i < 32 * TRN_CULLED_WORDS)
                culled = trn_near_objects[index].culled[part * TRN_CULLED_WORDS + (i >> 5)];
            if ((culled & 1u) == 0u)
                instances[list * most + start++] = index << 16 | ((meshlets >> 16) + uint(i));
        }
    }
}
