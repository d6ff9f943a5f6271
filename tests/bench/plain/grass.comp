/* Stands in for grass/sow.comp: every candidate of a few tiles becomes a curved blade. Where the
 * library would thin them, they are made narrower, so that the field covers as much. */
#include "grass/sowing.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
uniform int first_tile;

void main()
{
    trn_tile tile = trn_tiles[first_tile + int(gl_WorkGroupID.z)];
    ivec2 square = tile.place.xy + ivec2(gl_GlobalInvocationID.xy);
    trn_seedling seedling;
    uvec2 cell = trn_find_cell(uvec2(square), tile.place.z);
    uint hash = trn_find_candidate(square, tile.place.z).hash;
    vec2 across = trn_locate_root(cell, hash);
    trn_place place = trn_place_in_chunk(across);
    float density = trn_plant(cell, hash, across, place, seedling);
    float per_meter = TRN_BLADE_CELLS_PER_METER / float(1 << tile.place.z);
    vec2 size = trn_find_size(seedling, 1.0) * vec2(1.0, 0.8 * density / (per_meter * per_meter));

    uint side = 8u * gl_NumWorkGroups.x;
    uvec3 own = gl_GlobalInvocationID;
    trn_blades[(own.z * side + own.y) * side + own.x] =
        trn_grow(seedling, size, uint(tile.place.w), 0.0, false, 0);
}
