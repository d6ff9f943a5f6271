#include "scene/camera.h"

#include "base/error.h"
#include "world/wind.h"

#define HIGHEST_EYE 1e8 /* metres */
#define MOST_ZOOM 64.0f /* a lens of about 1 degree; the chunk table's keys allow no more */

const trn_uniform_group trn_camera_uniforms = TRN_UNIFORM_GROUP("trn_camera_", TRN_CAMERA_UNIFORMS);

terrain_view terrain_view_defaults(void)
{
    terrain_view view = {.width = 1280, .height = 720, .detail_slot = TERRAIN_OWN_DETAIL};
    for (int i = 0; i < 16; i += 5)
        view.view[i] = view.projection[i] = 1.0f;
    return view;
}

static terrain_result check_finite(const char *name, const float *values, int count,
                                   terrain_error *error)
{
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.%s[%d] is NaN or infinite", name,
                            i);
    return TERRAIN_OK;
}

static terrain_result check_pushers(const terrain_view *view, terrain_error *error)
{
    if (view->pusher_count > TERRAIN_MAX_PUSHERS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "view.pusher_count is %u; the limit is %d",
                        (unsigned)view->pusher_count, TERRAIN_MAX_PUSHERS);
    if (view->pusher_count && !view->pushers)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.pushers is NULL");
    for (uint32_t i = 0; i < view->pusher_count; i++) {
        const terrain_pusher *pusher = &view->pushers[i];
        const float sum = pusher->position[0] + pusher->position[1] + pusher->position[2];
        if (!isfinite(sum + pusher->radius) || pusher->radius < 0.0f)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "view.pushers[%u] is NaN or infinite, or has a negative radius",
                            (unsigned)i);
    }
    return TERRAIN_OK;
}

static terrain_result check_view(const terrain_view *view, terrain_error *error)
{
    TRN_TRY(check_finite("view", view->view, 16, error));
    TRN_TRY(check_finite("projection", view->projection, 16, error));
    for (int i = 0; i < 3; i++)
        if (!isfinite(view->origin[i]))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.origin[%d] is NaN or infinite", i);
    if (view->has_focus)
        TRN_TRY(check_finite("focus", view->focus, 3, error));
    if (!(fabs(view->time) <= TRN_TIME_LIMIT))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.time is NaN, or beyond %g seconds",
                        TRN_TIME_LIMIT);
    if (view->width == 0 || view->height == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.width or view.height is 0");
    if ((unsigned)view->pass > TERRAIN_PASS_GBUFFER)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.pass is not a terrain_pass");
    return check_pushers(view, error);
}

/* Solves rotation * eye = -translation by Cramer's rule, in doubles: a game far from its own origin
 * has little precision to spare. Returns the rotation's determinant. */
static double find_eye(const float *matrix, double eye[3])
{
    double determinant = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        const float *a = &matrix[4 * ((axis + 1) % 3)], *b = &matrix[4 * ((axis + 2) % 3)];
        eye[axis] = determinant = 0.0;
        for (int i = 0; i < 3; i++) {
            const int j = (i + 1) % 3, k = (i + 2) % 3;
            const double cross = (double)a[j] * b[k] - (double)a[k] * b[j];
            eye[axis] -= cross * matrix[12 + i];
            determinant += cross * matrix[4 * axis + i];
        }
        eye[axis] /= determinant;
    }
    return determinant;
}

static void find_planes(trn_camera *camera)
{
    for (int i = 0; i < 6; i++) {
        float *plane = camera->planes[i];
        for (int column = 0; column < 4; column++)
            plane[column] =
                camera->clip[column][3] + (i % 2 ? -1.0f : 1.0f) * camera->clip[column][i / 2];
        /* An infinite projection's far plane has no normal, and culls nothing. */
        const float length = glm_vec3_norm(plane);
        if (length > 1e-12f)
            glm_vec4_scale(plane, 1.0f / length, plane);
        else
            trn_vec4_set(plane, 0.0f, 0.0f, 0.0f, 1.0f);
    }
    for (int column = 0; column < 4; column++)
        for (int i = 0; i < 8; i++)
            camera->plane_columns[column][i] = camera->planes[i % 6][column];
}

terrain_result trn_camera_make(const terrain_view *view, float spacing, trn_camera *camera,
                               terrain_error *error)
{
    TRN_TRY(check_view(view, error));
    double game_eye[3];
    const double determinant = find_eye(view->view, game_eye);
    if (!(fabs(fabs(determinant) - 1.0) < 0.1))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.view must only rotate, mirror and move, but its determinant is %g",
                        determinant);
    for (int i = 0; i < 3; i++) {
        camera->eye[i] = view->origin[i] + game_eye[i];
        camera->game_eye[i] = (float)game_eye[i];
    }
    if (!trn_grid_locate(spacing, camera->eye[0], camera->eye[2], &camera->place) ||
        fabs(camera->eye[1]) > HIGHEST_EYE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "the view's eye, at (%g, %g, %g), is outside the world, which reaches %g m "
                        "across and %g m up",
                        camera->eye[0], camera->eye[1], camera->eye[2],
                        (double)spacing * TERRAIN_WORLD_HALF_CELLS, HIGHEST_EYE);

    mat4 rotation, projection;
    memcpy(rotation, view->view, sizeof rotation);
    memcpy(projection, view->projection, sizeof projection);
    trn_vec4_set(rotation[3], 0.0f, 0.0f, 0.0f, 1.0f);
    glm_mat4_mul(projection, rotation, camera->clip);
    glm_mat4_inv(camera->clip, camera->unclip);
    if (check_finite("projection", camera->unclip[0], 16, NULL) != TERRAIN_OK)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.projection has no inverse");
    find_planes(camera);

    const float area = projection[0][0] * projection[1][1] - projection[0][1] * projection[1][0];
    camera->mirrored = (determinant < 0.0) != (area < 0.0f);
    camera->perspective = projection[2][3] != 0.0f;
    camera->pixel_size = 2.0f / ((float)view->height * glm_vec2_norm(projection[1]));
    camera->half_height =
        trn_max(1.0f / glm_vec2_norm(projection[1]), 9.0f / 16.0f / glm_vec2_norm(projection[0]));
    /* Depths of 0.2 and 0.8 lie inside the frustum, whether it is clipped to 0..1 or to -1..1. */
    const float least = view->zero_to_one_depth ? 0.0f : -1.0f;
    glm_vec3_copy(view->reversed_depth ? (vec3){least, 0.8f, 0.2f} : (vec3){1.0f, 0.2f, 0.8f},
                  camera->depths);
    camera->nearest_depth = view->reversed_depth ? 1.0f : least;
    return TERRAIN_OK;
}

void trn_camera_describe(const trn_camera *camera, float spacing, double time,
                         trn_camera_values *values)
{
    *values = (trn_camera_values){
        .vertex = {camera->place.x, camera->place.z},
        .offset = {(float)(camera->place.u * spacing), (float)camera->eye[1],
                   (float)(camera->place.v * spacing)},
        .spacing = spacing,
        .time = trn_wrap(time, TRN_TIME_PERIOD),
        .pixel_log = log2f(camera->pixel_size),
        .far_depth = camera->depths[0],
        .inner_depths = {camera->depths[1], camera->depths[2]},
    };
    memcpy(values->clip, camera->clip, sizeof values->clip);
    memcpy(values->unclip, camera->unclip, sizeof values->unclip);
    for (int axis = 0; axis < 3; axis++) {
        values->game_eye[axis] = camera->game_eye[axis];
        values->anchor[axis] = trn_wrap(camera->eye[axis], TRN_ANCHOR_PERIOD);
    }
}

bool trn_camera_sees_within(const trn_camera *camera, const trn_box *box, float margin)
{
    const float(*columns)[8] = camera->plane_columns;
    int outside = 0;
    for (int i = 0; i < 8; i++) {
        float farthest = columns[3][i] + margin;
        for (int axis = 0; axis < 3; axis++)
            farthest +=
                trn_max(columns[axis][i] * box->low[axis], columns[axis][i] * box->high[axis]);
        outside |= farthest < 0.0f;
    }
    return !outside;
}

bool trn_camera_nearly_sees(const trn_camera *camera, trn_box box)
{
    vec3 farthest;
    for (int axis = 0; axis < 3; axis++)
        farthest[axis] = trn_max(-box.low[axis], box.high[axis]);
    const float away = camera->perspective ? hypotf(farthest[0], farthest[2]) : 1.0f;
    return trn_camera_sees_within(camera, &box, 0.2f * camera->half_height * away);
}

float trn_camera_zoom(const trn_camera *camera)
{
    const float zoom = TRN_ORDINARY_HALF_HEIGHT / camera->half_height - 0.45f;
    return camera->perspective ? trn_clamp(zoom, 1.0f, MOST_ZOOM) : 1.0f;
}

static void unproject(const trn_camera *camera, float x, float y, float depth, vec4 point)
{
    mat4 unclip;
    memcpy(unclip, camera->unclip, sizeof unclip);
    glm_mat4_mulv(unclip, (vec4){x, y, depth, 1.0f}, point);
    glm_vec3_scale(point, 1.0f / point[3], point);
}

float trn_camera_axis(const trn_camera *camera, vec3 start, vec3 direction)
{
    vec4 ends[2];
    unproject(camera, 0.0f, 0.0f, camera->nearest_depth, ends[0]);
    unproject(camera, 0.0f, 0.0f, camera->depths[0], ends[1]);
    glm_vec3_copy(ends[0], start);
    glm_vec3_sub(ends[1], ends[0], direction);
    const float length = glm_vec3_norm(direction);
    glm_vec3_normalize(direction);
    return length;
}

/* The direction through a point of a perspective picture. It does not depend on the projection's
 * third row, which an oblique near plane replaces. */
static void ray_through(const trn_camera *camera, float x, float y, vec3 ray)
{
    vec3 across[2];
    for (int axis = 0; axis < 3; axis++) {
        across[0][axis] = camera->clip[axis][0] - x * camera->clip[axis][3];
        across[1][axis] = camera->clip[axis][1] - y * camera->clip[axis][3];
    }
    glm_vec3_crossn(across[0], across[1], ray);
}

float trn_camera_sweep(const trn_camera *camera)
{
    if (!camera->perspective)
        return 1.0f;
    vec3 ahead, corner;
    ray_through(camera, 0.0f, 0.0f, ahead);
    float widest = 0.0f; /* the angle from ahead to a corner, in half turns */
    for (int i = 0; i < 4; i++) {
        ray_through(camera, i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, corner);
        const float across = ahead[0] * corner[2] - ahead[2] * corner[0];
        const float along = ahead[0] * corner[0] + ahead[2] * corner[2];
        widest = trn_max(widest, atan2f(fabsf(across), along - 1e-12f) / TRN_PI);
    }
    /* At a quarter turn the view takes in the point below the eye, and with it every direction. */
    return trn_mix(widest, 1.0f, trn_ease(6.0f * widest - 2.0f));
}
