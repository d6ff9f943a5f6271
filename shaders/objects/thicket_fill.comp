/* Marks in the thicket's grid what a page of trees hides, or in the last work groups, the ground.
 */
#include "objects/sighting.glsl"

layout(local_size_x = TRN_PAGE_OBJECTS) in;

layout(binding = TRN_UNIT_OWN_1) uniform mediump sampler2DArray trn_impostor_colors;

#define STRETCHES 10 /* of even opacity, up a tree */
#define LEAST_LIGHT                                                                                \
    0.2 /* through one tree, since its mesh has gaps where its impostor has none                   \
         */

void add_change(int column, float row, int slice, int change)
{
    if (change != 0 && row <= float(TRN_THICKET_ROWS - 1))
        atomicAdd(
            trn_thicket_changes[((int(ceil(max(row, 0.0))) * TRN_THICKET_COLUMNS + column) << 1) +
                                (slice >> 2)],
            uint(change) << 8 * (slice & 3));
}

/* By its impostor's alpha, which is blurred to about the length of a stretch. */
void add_tree(trn_sighting seen)
{
    int shape = seen.own.shape;
    float radius = trn_shapes_of_kinds[shape].radius * seen.height;
    vec2 place = trn_thicket_place(seen.foot.xz);
    int slice = max(int(ceil(trn_thicket_slice(place.x))), 0);
    vec3 pivot = seen.foot + vec3(0.0, TRN_IMPOSTOR_PIVOT * seen.height, 0.0);
    /* From close by a tree is not like its impostor. Nor may the near plane cut it. */
    if (place.x < 2.0 * radius || slice >= TRN_THICKET_SLICES ||
        min(dot(trn_cull_depth_planes[0], vec4(pivot, 1.0)),
            dot(trn_cull_depth_planes[1], vec4(pivot, 1.0))) < radius)
        return;

    int side =
        int(trn_find_frame(trn_impostor_facing(trn_cull_eye, pivot), seen.own.turns).x + 0.5);
    vec2 rows = trn_thicket_rows((pivot.y + trn_frame_extent(shape, 0.0) * seen.height) / place.x);
    float middle = trn_thicket_columns(vec2(place.y / place.x)).x;
    float reach = radius / place.x * trn_cull_thicket_columns.x;
    float mip = log2(trn_cull_texture_size / 48.0);
    int last = min(int(floor(middle + 0.8 * reach)), TRN_THICKET_COLUMNS - 1);
    for (int column = max(int(ceil(middle - 0.8 * reach)), 0); column <= last; column++) {
        float u = 0.5 * float(side & 1) + 0.25 +
                  ((side & 2) == 0 ? 0.25 : -0.25) * (float(column) - middle) / reach;
        int depth = 0;
        for (int i = 0; i < STRETCHES; i++) {
            float up = (float(i) + 0.5) / float(STRETCHES);
            vec3 at = vec3(u, trn_frame_v(0.0, up), trn_shapes_of_kinds[shape].layer);
            float through = max(1.0 - textureLod(trn_impostor_colors, at, mip).a, LEAST_LIGHT);
            int next = int(0.4 - TRN_THICKET_UNITS * log(through));
            add_change(column, mix(rows.x, rows.y, float(i) / float(STRETCHES)), slice,
                       next - depth);
            depth = next;
        }
        add_change(column, rows.y, slice, -depth);
    }
}

/* One point of the ground under a column, which hides all below it. */
void add_ground(int column, int index)
{
    int slice = index / TRN_THICKET_SOUNDINGS;
    float nearer = float(TRN_THICKET_SLICES * TRN_THICKET_SOUNDINGS - 1 - index);
    float depth = trn_cull_thicket_depth *
                  exp2(-TRN_THICKET_HALVINGS / float(TRN_THICKET_SOUNDINGS) * nearer);
    float tangent = (float(column) - trn_cull_thicket_columns.y) / trn_cull_thicket_columns.x;
    vec2 ahead = trn_cull_thicket_ahead,
         position = (ahead + vec2(-ahead.y, ahead.x) * tangent) * depth;
    trn_place place = trn_find_place(position);
    vec4 point = vec4(position.x, place.height - trn_camera_offset.y, position.y, 1.0);
    float rows = clamp(trn_thicket_rows(vec2(point.y / depth)).x, 0.0, float(TRN_THICKET_ROWS));
    if (place.chunk.slot >= 0 &&
        min(dot(trn_cull_depth_planes[0], point), dot(trn_cull_depth_planes[1], point)) > 0.0)
        atomicMax(trn_thicket_floors[slice * TRN_THICKET_COLUMNS + column], uint(ceil(rows)));
}

void main()
{
    int group = int(gl_WorkGroupID.x), lane = int(gl_LocalInvocationIndex);
    int sounding = (group - trn_cull_thicket_jobs.y) * TRN_PAGE_OBJECTS + lane;
    trn_sighting seen;
    if (sounding >= 0)
        add_ground(sounding % TRN_THICKET_COLUMNS, sounding / TRN_THICKET_COLUMNS);
    else if (trn_sight(trn_page_jobs[trn_cull_thicket_jobs.x + group], lane, false, seen))
        add_tree(seen);
}
