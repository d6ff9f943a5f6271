/* Sums the changes of optical depth up each column of the thicket's grid and from slice to slice,
 * into a bit for each cell that is still open. It leaves them cleared for the next update. Four
 * invocations share a column, and each takes the 32 rows of one word. */
#include "objects/thicket.glsl"

layout(local_size_x = TRN_THICKET_GROUP, local_size_y = 4) in;

shared uvec2 totals[4][TRN_THICKET_GROUP];
shared uvec4 opens[2][4][TRN_THICKET_GROUP];

int cell_at(int row)
{
    return 2 * (row * TRN_THICKET_COLUMNS + int(gl_GlobalInvocationID.x));
}

uvec2 changes_at(int row)
{
    return uvec2(trn_thicket_changes[cell_at(row)], trn_thicket_changes[cell_at(row) + 1]);
}

/* Of a word's bytes, each with all before it. */
uvec4 running_sums(uint word, uint before)
{
    uvec4 bytes = uvec4(word) >> uvec4(0, 8, 16, 24) & 0xffu;
    bytes.yw += bytes.xz;
    return before + bytes + uvec4(0u, 0u, bytes.yy);
}

void main()
{
    int column = int(gl_GlobalInvocationID.x), word = int(gl_LocalInvocationID.y);
    uint lane = gl_LocalInvocationID.x;
    /* These loops hide their length. Unrolled, they spill registers on Mali. */
    uvec2 depths = uvec2(0u);
    for (int row = 32 * word; row >> 5 == word; row++)
        depths += changes_at(row);
    totals[word][lane] = depths;
    memoryBarrierShared();
    barrier();
    depths = uvec2(0u);
    for (int below = 0; below < word; below++)
        depths += totals[below][lane];

    uvec4 near_open = uvec4(0u), far_open = uvec4(0u);
    for (int row = 32 * word; row >> 5 == word; row++) {
        depths += changes_at(row);
        uvec4 near = running_sums(depths.x, 0u), far = running_sums(depths.y, near.w);
        near_open |= uvec4(lessThan(near, uvec4(TRN_THICKET_CLOSED))) << (row & 31);
        far_open |= uvec4(lessThan(far, uvec4(TRN_THICKET_CLOSED))) << (row & 31);
    }
    for (int row = 32 * word; row >> 5 == word; row++)
        trn_thicket_changes[cell_at(row)] = trn_thicket_changes[cell_at(row) + 1] = 0u;

    opens[0][word][lane] = near_open;
    opens[1][word][lane] = far_open;
    memoryBarrierShared();
    barrier();
    if (word >= 2)
        return;

    /* Two of the four each take four slices. */
    uint buried = 0u;
    for (int slice = 0; slice < 4 * word + 4; slice++) {
        int index = slice * TRN_THICKET_COLUMNS + column, i = slice & 3;
        buried = max(buried, trn_thicket_floors[index]);
        uvec4 open = uvec4(opens[word][0][lane][i], opens[word][1][lane][i],
                           opens[word][2][lane][i], opens[word][3][lane][i]);
        if (slice >> 2 == word)
            trn_thicket_open[index] = open & ~trn_low_bits(int(buried) - ivec4(0, 32, 64, 96));
    }
}
