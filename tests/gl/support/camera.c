#include "gl/support/camera.h"

enum {
    ORIGIN_STEP = 32 /* metres */
};

typedef struct frame {
    point right, up, back;
} frame;

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point advance(point from, point direction, double length)
{
    return (point){from.x + direction.x * length, from.y + direction.y * length,
                   from.z + direction.z * length};
}

double point_distance(point a, point b)
{
    const point between = advance(a, b, -1);
    return sqrt(dot(between, between));
}

camera camera_standing(const terrain_world *world, double x, double z, double above, double yaw,
                       double pitch)
{
    return (camera){.eye = {x, terrain_world_height(world, x, z) + above, z},
                    .yaw = yaw,
                    .pitch = pitch,
                    .field_of_view = 60,
                    .near = 0.2,
                    .far = 20000};
}

camera camera_overhead(const terrain_world *world, double x, double z, double above, double extent)
{
    camera lens = camera_standing(world, x, z, above, 0, -90);
    lens.field_of_view = 0;
    lens.extent = extent;
    lens.focuses_on_eye = true;
    lens.near = above - 100 - 2 * extent;
    lens.far = above + 100 + 2 * extent;
    return lens;
}

static frame frame_of(const camera *lens)
{
    const double sin_yaw = sin(lens->yaw * DEGREE), cos_yaw = cos(lens->yaw * DEGREE);
    const double sin_pitch = sin(lens->pitch * DEGREE), cos_pitch = cos(lens->pitch * DEGREE);
    return (frame){{cos_yaw, 0, sin_yaw},
                   {-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch},
                   {-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch}};
}

static void project(const camera *lens, double aspect, float matrix[16])
{
    const double near = lens->reversed_depth ? lens->far : lens->near;
    const double far = lens->reversed_depth ? lens->near : lens->far;
    const bool perspective = lens->field_of_view > 0;
    const double scale = perspective ? 1 / tan(lens->field_of_view * DEGREE / 2) : 2 / lens->extent;
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = (float)(scale / aspect);
    matrix[5] = (float)scale;
    if (perspective) {
        matrix[10] = (float)((far + near) / (near - far));
        matrix[11] = -1;
        matrix[14] = (float)(2 * far * near / (near - far));
    } else {
        matrix[10] = (float)(2 / (near - far));
        matrix[12] = (float)(-lens->shift[0] * scale / aspect);
        matrix[13] = (float)(-lens->shift[1] * scale);
        matrix[14] = (float)((far + near) / (near - far));
        matrix[15] = 1;
    }
}

void camera_apply(const camera *lens, int width, int height, terrain_view *view)
{
    const double eye[3] = {lens->eye.x, lens->eye.y, lens->eye.z};
    for (int axis = 0; axis < 3; axis++)
        view->origin[axis] = round(eye[axis] / ORIGIN_STEP) * ORIGIN_STEP;
    const point local = {eye[0] - view->origin[0], eye[1] - view->origin[1],
                         eye[2] - view->origin[2]};
    const frame axes = frame_of(lens);
    const point rows[3] = {axes.right, axes.up, axes.back};
    memset(view->view, 0, sizeof view->view);
    for (int row = 0; row < 3; row++) {
        view->view[row] = (float)rows[row].x;
        view->view[4 + row] = (float)rows[row].y;
        view->view[8 + row] = (float)rows[row].z;
        view->view[12 + row] = (float)-dot(rows[row], local);
    }
    view->view[15] = 1;
    project(lens, (double)width / height, view->projection);
    view->has_focus = lens->focuses_on_eye;
    memcpy(view->focus,
           (float[3]){(float)(local.x + lens->focus_shift.x),
                      (float)(local.y + lens->focus_shift.y),
                      (float)(local.z + lens->focus_shift.z)},
           sizeof view->focus);
    view->reversed_depth = lens->reversed_depth;
    view->width = (uint32_t)width;
    view->height = (uint32_t)height;
}

/* It inverts the projection as rounded to floats, since that is what the GPU applied. */
point camera_unproject(const camera *lens, const picture *image, int index)
{
    float matrix[16];
    project(lens, (double)image->width / image->height, matrix);
    const int column = index % image->width, row = index / image->width;
    const double x = 2 * (column + 0.5) / image->width - 1, y = 2 * (row + 0.5) / image->height - 1;
    const double z = 2.0 * image->pixels[index].depth - 1;
    const double back = (matrix[14] - z * matrix[15]) / (z * matrix[11] - matrix[10]);
    const double w = matrix[11] * back + matrix[15];

    const frame axes = frame_of(lens);
    point found = advance(lens->eye, axes.back, back);
    found = advance(found, axes.right, (x * w - matrix[12]) / matrix[0]);
    return advance(found, axes.up, (y * w - matrix[13]) / matrix[5]);
}
