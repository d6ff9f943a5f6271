#include "shadows.h"

#include "camera.h"
#include "failure.h"
#include "frame.h"

#include <glad/gles2.h>
#include <math.h>

#define REACH 90.0  /* metres, across the sun's rays */
#define DEPTH 400.0 /* and along them */

/* shadows.glsl names the same unit and binding: the first that the modules leave free. */
enum {
    MAP_SIZE = 2048,
    MAP_UNIT = TERRAIN_FIRST_FREE_TEXTURE_UNIT + TERRAIN_MODULE_TEXTURE_UNITS,
    MATRIX_BINDING = TERRAIN_FIRST_FREE_UNIFORM_BINDING + TERRAIN_MODULE_UNIFORM_BINDINGS
};
_Static_assert(MAP_UNIT == 20 && MATRIX_BINDING == 9, "change shadows.glsl too");

const char shadows_glsl[] = {
#include "shadows.glsl.inc"
};

terrain_result shadows_create(shadows *self, terrain_renderer *renderer, terrain_error *error)
{
    GLuint map;
    glGenTextures(1, &map);
    glActiveTexture(GL_TEXTURE0 + MAP_UNIT);
    glBindTexture(GL_TEXTURE_2D, map);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, MAP_SIZE, MAP_SIZE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);

    glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "the driver cannot make a shadow map");
    glGenBuffers(1, &self->matrix_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, MATRIX_BINDING, self->matrix_buffer);

    static const char light[] = {
#include "light_hook.glsl.inc"
    };
    terrain_hooks hooks = terrain_hooks_defaults();
    hooks.shared = shadows_glsl;
    hooks.light = light;
    return terrain_renderer_set_hooks(renderer, &hooks, error);
}

void shadows_begin(shadows *self, const float to_sun[3], const terrain_view *view)
{
    const double azimuth = atan2f(to_sun[0], to_sun[2]), x = sin(azimuth), z = cos(azimuth);
    const double up = to_sun[1], out = hypotf(to_sun[0], to_sun[2]);
    const double axes[3][3] = {{z, 0, -x}, {-x * up, out, -z * up}, {-x * out, -up, -z * out}};
    for (int row = 0; row < 3; row++) {
        const double reach = row < 2 ? REACH : DEPTH;
        double origin = 0;
        for (int i = 0; i < 3; i++) {
            self->to_clip[4 * i + row] = (float)(axes[row][i] / reach);
            origin += axes[row][i] / reach * view->origin[i];
        }
        /* The map moves over the world by whole texels, so that shadows' edges do not crawl. */
        self->to_clip[12 + row] = (float)fmod(origin, 2.0 / MAP_SIZE);
    }
    self->to_clip[15] = 1;
    glBindBuffer(GL_UNIFORM_BUFFER, self->matrix_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof self->to_clip, self->to_clip, GL_STREAM_DRAW);

    frame_begin_pass(self->framebuffer, MAP_SIZE, MAP_SIZE);
}
