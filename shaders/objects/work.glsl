/* What culling hands to listing, and listing to the draws. */
#include "objects/placed.glsl"

layout(std430, binding = 1) buffer trn_work_block
{
    trn_draw_command trn_commands[TRN_MAX_LISTS + 1]; /* the last is the impostors' */
    trn_tally trn_tallies[2];
    uint trn_thicket_floors[TRN_THICKET_SLICES * TRN_THICKET_COLUMNS]; /* rows under the ground */
    uvec4 trn_thicket_open[TRN_THICKET_SLICES * TRN_THICKET_COLUMNS];  /* a bit for each row */
    uint trn_thicket_changes[TRN_THICKET_ROWS * TRN_THICKET_COLUMNS * 2]; /* a byte a slice */
    trn_near_object trn_near_objects[];
};

/* Words with their lowest bits set. The counts may be anything. */
uvec4 trn_low_bits(ivec4 counts)
{
    uvec4 shifts = uvec4(clamp(counts, 0, 32));
    return ~(uvec4(0xffffffffu) << (shifts >> 1) << (shifts - (shifts >> 1)));
}

layout(rgba32ui, binding = 0) writeonly uniform highp uimage2D trn_placed;

void trn_store_placed(int index, uvec4 place, uvec4 air, uvec4 pose, uvec4 rest)
{
    ivec2 texel = trn_placed_texel(index);
    imageStore(trn_placed, texel, place);
    imageStore(trn_placed, texel + ivec2(0, 1), air);
    imageStore(trn_placed, texel + ivec2(0, 2), pose);
    imageStore(trn_placed, texel + ivec2(0, 3), rest);
}
