#include "frame.h"

#include "failure.h"

#include <glad/gles2.h>

/* Enough for the largest cache at one chunk an update. */
#define MAX_SETTLING_UPDATES 20000

terrain_result frame_draw(terrain_renderer *renderer, const terrain_view *view,
                          terrain_error *error)
{
    TRY(terrain_renderer_update(renderer, view, error));
    glViewport(0, 0, (GLsizei)view->width, (GLsizei)view->height);
    glClearColor(0, 0, 0, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return terrain_renderer_draw(renderer, view, TERRAIN_LAYER_ALL, error);
}

static terrain_result stream_in(terrain_renderer *renderer, const terrain_view *view,
                                terrain_error *error)
{
    for (int i = 0; i < MAX_SETTLING_UPDATES; i++) {
        TRY(terrain_renderer_update(renderer, view, error));
        if (terrain_renderer_stats(renderer).pending_chunks == 0)
            return TERRAIN_OK;
        glFlush();
    }
    return FAILURE(error, TERRAIN_ERROR_LIMIT, "%u chunks are still pending after %d updates",
                   terrain_renderer_stats(renderer).pending_chunks, MAX_SETTLING_UPDATES);
}

terrain_result frame_settle(terrain_renderer *renderer, const terrain_view *view,
                            terrain_error *error)
{
    /* Nobody sees these frames, so they need no grass and may take any time. */
    const terrain_renderer_config config = *terrain_renderer_get_config(renderer);
    terrain_renderer_config loading = config;
    loading.grass_density = loading.cpu_budget = 0;
    loading.chunk_budget = 64;
    TRY(terrain_renderer_update(renderer, view, error));
    if (terrain_renderer_stats(renderer).pending_chunks == 0)
        return TERRAIN_OK;
    TRY(terrain_renderer_configure(renderer, &loading, error));
    const terrain_result result = stream_in(renderer, view, error);
    TRY(terrain_renderer_configure(renderer, &config, error));
    return result == TERRAIN_OK ? stream_in(renderer, view, error) : result;
}

void frame_begin_pass(uint32_t framebuffer, uint32_t width, uint32_t height)
{
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}
