/* Where blades stand, read from the buffer that their draws read: attribute 0 of each instance is
 * its root, relative to the eye. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

enum {
    PICTURE_SIZE = 256
};

#define PATCH_SIZE 3.0 /* metres */

typedef struct root_list {
    size_t count;
    point roots[16384];
} root_list;

static root_list captured;

static void capture_roots(GLuint count)
{
    GLint binding, offset, buffer, stride;
    GLint64 start;
    glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_BINDING, &binding);
    glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_RELATIVE_OFFSET, &offset);
    glGetIntegeri_v(GL_VERTEX_BINDING_BUFFER, (GLuint)binding, &buffer);
    glGetIntegeri_v(GL_VERTEX_BINDING_STRIDE, (GLuint)binding, &stride);
    glGetInteger64i_v(GL_VERTEX_BINDING_OFFSET, (GLuint)binding, &start);
    glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)buffer);
    const char *blades =
        glMapBufferRange(GL_COPY_READ_BUFFER, start, (GLsizeiptr)count * stride, GL_MAP_READ_BIT);
    for (size_t i = 0; blades && i < count && captured.count < COUNT(captured.roots); i++) {
        float root[3];
        memcpy(root, blades + i * (size_t)stride + offset, sizeof root);
        captured.roots[captured.count++] = (point){root[0], root[1], root[2]};
    }
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
}

/* It captures in place of drawing. */
static void GL_APIENTRY wrap_DrawArraysIndirect(GLenum mode, const void *offset)
{
    (void)mode;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const GLuint *command = glMapBufferRange(GL_DRAW_INDIRECT_BUFFER, (GLintptr)offset,
                                             4 * sizeof(GLuint), GL_MAP_READ_BIT);
    const GLuint instances = command ? command[1] : 0;
    glUnmapBuffer(GL_DRAW_INDIRECT_BUFFER);
    if (instances)
        capture_roots(instances);
}

static terrain_gl_function load_capturing(const char *name)
{
    static const gl_wrapper wrappers[] = {GL_WRAPPER(DrawArraysIndirect)};
    return find_wrapper(wrappers, COUNT(wrappers), name);
}

static scene open_slope(terrain_height_mode mode)
{
    terrain_renderer_config config =
        scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS);
    config.get_proc_address = load_capturing;
    config.height_mode = mode;
    config.view_distance = 500;
    config.grass_near = 20;
    config.grass_density = 40;
    config.grass_distance = 150;
    terrain_world *world = test_world("hills", ONE_GRASS STILL_AIR
                                      "world.layer_count=1; layer1.amplitude=2; layer1.octaves=5;"
                                      "layer1.wavelength=30; biome1.rock_slope=90");
    return scene_open(world, config, PICTURE_SIZE, PICTURE_SIZE);
}

/* Looks down on a patch, with the eye `away` metres to its west. */
static void watch_patch(scene *stage, place patch, double away)
{
    stage->camera = camera_overhead(stage->world, patch.x, patch.z, 1.7, PATCH_SIZE);
    stage->camera.eye.x -= away;
    stage->camera.shift[0] = away;
}

/* Leaves the roots that are inside the picture in `captured`, as world positions. */
static void find_roots(scene *stage, place patch)
{
    captured.count = 0;
    assert_ok(terrain_renderer_draw(stage->renderer, &stage->view, TERRAIN_LAYER_GRASS, &error));
    size_t kept = 0;
    const point eye = stage->camera.eye;
    for (size_t i = 0; i < captured.count; i++) {
        const point root = {eye.x + captured.roots[i].x, eye.y + captured.roots[i].y,
                            eye.z + captured.roots[i].z};
        if (fmax(fabs(root.x - patch.x), fabs(root.z - patch.z)) < 0.49 * PATCH_SIZE)
            captured.roots[kept++] = root;
    }
    captured.count = kept;
}

/* How far a point lies outside the heights of the four pixels around it, which can differ by a
 * whole skirt while chunks stream in. */
static double gap_to_drawn(const scene *stage, const picture *ground, place patch, point at)
{
    const int column = (int)(((at.x - patch.x) / PATCH_SIZE + 0.5) * PICTURE_SIZE - 0.5);
    const int row = (int)(((patch.z - at.z) / PATCH_SIZE + 0.5) * PICTURE_SIZE - 0.5);
    double low = INFINITY, high = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const int index = (row + corner / 2) * PICTURE_SIZE + column + corner % 2;
        const double height = camera_unproject(&stage->camera, ground, index).y;
        low = fmin(low, height);
        high = fmax(high, height);
    }
    return fmax(fmax(at.y - high, low - at.y), 0);
}

/* Returns how far the drawn ground is from the queried one, at most, under those blades. */
static double check_roots(scene *stage, place patch)
{
    picture *ground = scene_draw(stage, TERRAIN_LAYER_GROUND);
    find_roots(stage, patch);
    double coarseness = 0;
    for (size_t i = 0; i < captured.count; i++) {
        const point root = captured.roots[i];
        assert_between(gap_to_drawn(stage, ground, patch, root), 0, SURFACE_TOLERANCE / 2);
        coarseness =
            fmax(coarseness, fabs(root.y - terrain_world_height(stage->world, root.x, root.z)));
    }
    free(ground);
    return coarseness;
}

static void blades_stand_on_the_ground_as_it_is_drawn(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_slope(mode);
        for (size_t at = 0; at < COUNT(places); at++) {
            scene_change_world(&stage, places[at].seed);
            double coarseness = 0;
            for (int away = 80; away >= 0; away -= 16) {
                watch_patch(&stage, places[at], away);
                /* Chunks are still arriving and blending in. */
                for (int frame = 0; frame < 3; frame++)
                    scene_update(&stage);
                check_roots(&stage, places[at]);
                scene_settle(&stage);
                coarseness = fmax(coarseness, check_roots(&stage, places[at]));
                assert_between((double)captured.count, 3, 2000);
            }
            assert_between(check_roots(&stage, places[at]), 0, SURFACE_TOLERANCE);
            assert_between(coarseness, 4 * SURFACE_TOLERANCE, 2);
        }
        scene_close(&stage);
    }
}

static bool still_stands(point root)
{
    for (size_t i = 0; i < captured.count; i++)
        if (hypot(captured.roots[i].x - root.x, captured.roots[i].z - root.z) < 0.001)
            return true;
    return false;
}

static void a_blade_keeps_its_place_as_tiles_split(void)
{
    static root_list before;
    scene stage = open_slope(TERRAIN_HEIGHT_CACHED);
    scene_change_world(&stage, "layer1.amplitude=0");
    for (size_t at = 0; at < COUNT(places); at++) {
        before.count = 0;
        for (int away = 120; away >= 0; away -= 3) {
            watch_patch(&stage, places[at], away);
            scene_settle(&stage);
            find_roots(&stage, places[at]);
            for (size_t i = 0; i < before.count; i++)
                if (!still_stands(before.roots[i]))
                    FAIL("a blade is gone when the eye is %d m away", away);
            before = captured;
        }
        assert_between((double)before.count / (PATCH_SIZE * PATCH_SIZE), 30, 50);
    }
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(blades_stand_on_the_ground_as_it_is_drawn),
        gl_test(a_blade_keeps_its_place_as_tiles_split),
    };
    return run_gl_tests(tests);
}
