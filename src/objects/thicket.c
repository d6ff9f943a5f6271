#include "objects/thicket.h"

#define MOST_TANGENT 3.0f /* beyond it, cells in the middle of the picture would be too coarse */
#define LEAST_HEIGHT 5.0f /* metres: lower things seldom stand several deep */

/* The slope from above at which a wood still hides much of itself, and its trees are still like
 * their level impostors. */
#define STEEPEST_VIEW 0.12f

static vec3s ray_through(const trn_camera *camera, float x, float y)
{
    vec4 point;
    glm_mat4_mulv((vec4 *)camera->unclip, (vec4){x, y, camera->depths[1], 1.0f}, point);
    return glms_vec3_normalize(glms_vec3_divs(trn_vector(point[0], point[1], point[2]), point[3]));
}

static void span(trn_interval tangents, int cells, vec2 mapping)
{
    mapping[0] = (float)(cells - 1) / (tangents.high - tangents.low);
    mapping[1] = -tangents.low * mapping[0];
}

bool trn_thicket_fit(const trn_camera *camera, trn_thicket_grid *grid)
{
    const vec3s middle = ray_through(camera, 0.0f, 0.0f);
    const vec3s ahead = glms_vec3_normalize(trn_vector(middle.x, 0.0f, middle.z));
    trn_interval across = {INFINITY, -INFINITY}, up = across;
    for (int corner = 0; corner < 4; corner++) {
        const vec3s ray = ray_through(camera, corner & 1 ? 1.0f : -1.0f, corner & 2 ? 1.0f : -1.0f);
        const float depth = glms_vec3_dot(ray, ahead), right = ray.z * ahead.x - ray.x * ahead.z;
        if (!(MOST_TANGENT * depth > trn_max(fabsf(right), fabsf(ray.y))))
            return false;
        across = trn_interval_union(across, (trn_interval){right / depth, right / depth});
        up = trn_interval_union(up, (trn_interval){ray.y / depth, ray.y / depth});
    }
    grid->ahead[0] = ahead.x;
    grid->ahead[1] = ahead.z;
    span(across, TRN_THICKET_COLUMNS, grid->columns);
    span(up, TRN_THICKET_ROWS, grid->rows);
    return trn_min(across.high - across.low, up.high - up.low) > 1e-3f;
}

bool trn_thicket_wants(const trn_page_job *job, float tallest, float gap)
{
    return tallest >= LEAST_HEIGHT && job->high + tallest > -STEEPEST_VIEW * gap;
}
