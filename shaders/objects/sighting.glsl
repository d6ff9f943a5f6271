/* The first steps of culling: stands an object of a page on the ground as it is drawn, unless it is
 * too far off, outside the frustum or hidden. */
#include "objects/standing.glsl"
#include "objects/thicket.glsl"

layout(std430, binding = 0) readonly buffer trn_page_block
{
    trn_page_job trn_page_jobs[];
};

/* An object that may be seen. */
struct trn_sighting {
    trn_standing own;
    trn_place place;
    vec3 foot;
    float height; /* as it is drawn */
    float radius; /* that holds it, whatever the wind and its reach */
    vec2 visible; /* the lowest and highest y that nothing nearer hides */
};

/* An upright cylinder. The near and far planes are left to the test of its page. */
bool trn_is_in_frustum(vec3 middle, float radius, float half_height)
{
    vec4 inside = trn_cull_sides * vec4(middle, 1.0) + abs(trn_cull_sides[1]) * half_height;
    return all(greaterThanEqual(inside, vec4(-radius)));
}

/* Each object ends at a distance of its own, so a wood thins out into the ground's shading. Height
 * counts for half, since from the air a wood is seen whole. */
float trn_find_size(trn_standing own, float rise)
{
    float away = length(vec3(own.position - trn_lod_focus.xz, 0.5 * rise));
    float end = trn_cull_distance * trn_object_range(own.height) *
                (1.0 - 0.25 * float(own.random >> 24) / 255.0);
    return clamp(8.0 - 8.0 * away / end, 0.0, 1.0);
}

/* An impostor leans back from an eye above it, and then reaches further up and down. */
vec2 trn_find_visible(vec3 middle, float radius, float height, float doubt)
{
    float lean = trn_impostor_facing(trn_cull_eye, middle - vec3(0.0, doubt, 0.0)).y;
    vec2 body = middle.y + vec2(-1.0, 1.0) * (0.55 * height + 0.6 * radius * lean + doubt);
    vec2 visible = trn_thicket_visible(middle.xz, radius + 0.6 * height * lean, body);
    return mix(visible, vec2(-1e9, 1e9), equal(visible, body));
}

/* The thicket is asked only if it is `filled`. Whatever can be told from the page's bounds spares
 * looking for the ground, which is most of the work. */
bool trn_sight(trn_page_job job, int index, bool filled, out trn_sighting seen)
{
    if (index >= job.count)
        return false;
    trn_standing own = trn_fetch_standing(job, index);
    float radius = trn_shapes_of_kinds[own.shape].radius;
    seen.own = own;
    seen.radius = trn_sway_radius(radius) * own.height;
    float rise = max(max(job.low - trn_lod_focus.y, trn_lod_focus.y - job.high), 0.0);
    float doubt = 0.5 * (job.high - job.low);
    vec3 middle = vec3(own.position.x, job.low + doubt + 0.5 * own.height, own.position.y);
    if (radius == 0.0 || trn_find_size(own, rise) == 0.0)
        return false;
    if (filled && length(own.position) > trn_cull_thicket_depth) {
        vec2 visible = trn_find_visible(middle, seen.radius, own.height, doubt);
        if (visible.x > visible.y)
            return false;
    }

    seen.place = trn_find_place(own.position);
    seen.foot = vec3(own.position.x, seen.place.height - trn_camera_offset.y, own.position.y);
    seen.height = own.height * job.grown * trn_find_size(own, seen.foot.y - trn_lod_focus.y);
    middle.y = seen.foot.y + 0.5 * seen.height;
    if (seen.place.chunk.slot < 0 || seen.height < 1e-3 ||
        !trn_is_in_frustum(middle, seen.radius, 0.7 * seen.height))
        return false;
    seen.visible =
        filled ? trn_find_visible(middle, seen.radius, seen.height, 0.0) : vec2(-1e9, 1e9);
    return seen.visible.x <= seen.visible.y;
}
