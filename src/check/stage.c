#include "check/stage.h"

#include <cglm/cglm.h>
#include <string.h>

static const GLenum pack_state[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                    GL_PACK_SKIP_PIXELS};

static void bind_framebuffer(const trn_stage *stage)
{
    stage->gpu.gl.BindFramebuffer(GL_FRAMEBUFFER, stage->framebuffer);
    stage->gpu.gl.Viewport(0, 0, (GLsizei)stage->width, (GLsizei)stage->height);
}

void trn_stage_enter(const trn_stage *stage, trn_stage_guard *guard)
{
    const trn_gl *gl = &stage->gpu.gl;
    trn_guard_enter(&guard->drawing, &stage->gpu, TRN_GUARD_DRAW, true);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &guard->draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &guard->read_framebuffer);
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &guard->renderbuffer);
    gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &guard->pack_buffer);
    gl->GetIntegerv(GL_VIEWPORT, guard->viewport);
    gl->GetFloatv(GL_DEPTH_RANGE, guard->depth_range);
    guard->scissor = gl->IsEnabled(GL_SCISSOR_TEST);
    for (size_t i = 0; i < TRN_COUNT(pack_state); i++) {
        gl->GetIntegerv(pack_state[i], &guard->packing[i]);
        gl->PixelStorei(pack_state[i], pack_state[i] == GL_PACK_ALIGNMENT ? 4 : 0);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->DepthRangef(0, 1);
    gl->Disable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    bind_framebuffer(stage);
}

void trn_stage_leave(const trn_stage *stage, const trn_stage_guard *guard)
{
    const trn_gl *gl = &stage->gpu.gl;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)guard->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)guard->read_framebuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)guard->renderbuffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)guard->pack_buffer);
    gl->Viewport(guard->viewport[0], guard->viewport[1], guard->viewport[2], guard->viewport[3]);
    gl->DepthRangef(guard->depth_range[0], guard->depth_range[1]);
    (guard->scissor ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    for (size_t i = 0; i < TRN_COUNT(pack_state); i++)
        gl->PixelStorei(pack_state[i], guard->packing[i]);
    trn_guard_leave(&guard->drawing, &stage->gpu);
}

terrain_result trn_stage_resize(trn_stage *stage, uint32_t width, uint32_t height,
                                terrain_error *error)
{
    static const GLenum attachments[][2] = {{GL_COLOR_ATTACHMENT0, GL_RGBA8},
                                            {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24}};
    const trn_gl *gl = &stage->gpu.gl;
    if (!stage->framebuffer) {
        gl->GenFramebuffers(1, &stage->framebuffer);
        gl->GenRenderbuffers(TRN_COUNT(attachments), stage->renderbuffers);
    }
    stage->width = width;
    stage->height = height;
    bind_framebuffer(stage);
    for (size_t i = 0; i < TRN_COUNT(attachments); i++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, stage->renderbuffers[i]);
        gl->RenderbufferStorage(GL_RENDERBUFFER, attachments[i][1], (GLsizei)width,
                                (GLsizei)height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i][0], GL_RENDERBUFFER,
                                    stage->renderbuffers[i]);
    }
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "the GPU has no room for a %u x %u picture",
                        (unsigned)width, (unsigned)height);
    return TERRAIN_OK;
}

void trn_stage_close(trn_stage *stage)
{
    (stage->gpu.lost ? terrain_renderer_abandon : terrain_renderer_destroy)(stage->renderer);
    stage->renderer = NULL;
    if (stage->framebuffer && !stage->gpu.lost) {
        stage->gpu.gl.DeleteFramebuffers(1, &stage->framebuffer);
        stage->gpu.gl.DeleteRenderbuffers(TRN_COUNT(stage->renderbuffers), stage->renderbuffers);
    }
    stage->framebuffer = 0;
}

/* The projection is OpenGL's own, whatever the game has told glClipControl. That moves only the
 * near plane, to twice its distance, and no pose has anything so near. */
terrain_result trn_stage_update(trn_stage *stage, terrain_error *error)
{
    const trn_pose *pose = &stage->pose;
    terrain_view *view = &stage->view;
    *view = terrain_view_defaults();
    memcpy(view->origin, pose->eye, sizeof view->origin);
    view->time = pose->time;
    view->width = stage->width;
    view->height = stage->height;

    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_x(matrix, glm_rad(-pose->pitch), matrix);
    glm_rotate_y(matrix, glm_rad(pose->yaw), matrix);
    memcpy(view->view, matrix, sizeof view->view);
    glm_perspective(glm_rad(pose->field_of_view), (float)stage->width / (float)stage->height,
                    pose->near_plane, pose->far_plane, matrix);
    memcpy(view->projection, matrix, sizeof view->projection);
    return terrain_renderer_update(stage->renderer, view, error);
}

bool trn_stage_settled(const trn_stage *stage)
{
    return terrain_renderer_stats(stage->renderer).pending_chunks == 0;
}

void trn_stage_clear(const trn_stage *stage)
{
    stage->gpu.gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, 0, 1, 1});
    stage->gpu.gl.ClearBufferfv(GL_DEPTH, 0, &(const GLfloat){1});
}

terrain_result trn_stage_draw(trn_stage *stage, uint32_t layers, terrain_error *error)
{
    trn_stage_clear(stage);
    TRN_TRY(terrain_renderer_draw(stage->renderer, &stage->view, layers, error));
    /* A tiled GPU then never writes depth to memory. */
    stage->gpu.gl.InvalidateFramebuffer(GL_FRAMEBUFFER, 1, &(const GLenum){GL_DEPTH_ATTACHMENT});
    return TERRAIN_OK;
}

void trn_stage_read(trn_stage *stage)
{
    stage->gpu.gl.ReadPixels(0, 0, TRN_STAGE_SIZE, TRN_STAGE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                             stage->pixels);
}

terrain_result trn_stage_shoot(trn_stage *stage, uint32_t layers, terrain_error *error)
{
    TRN_TRY(trn_stage_update(stage, error));
    TRN_TRY(trn_stage_draw(stage, layers, error));
    trn_stage_read(stage);
    return TERRAIN_OK;
}

terrain_result trn_stage_shoot_nearer(trn_stage *stage, uint32_t layers, double distance,
                                      terrain_error *error)
{
    const terrain_renderer_config usual = *terrain_renderer_get_config(stage->renderer);
    const float far_plane = stage->pose.far_plane;
    terrain_renderer_config unculled = usual;
    unculled.frustum_culling = false;
    TRN_TRY(terrain_renderer_configure(stage->renderer, &unculled, error));
    stage->pose.far_plane = (float)distance;
    const terrain_result result = trn_stage_shoot(stage, layers, error);
    stage->pose.far_plane = far_plane;
    TRN_TRY(terrain_renderer_configure(stage->renderer, &usual, error));
    return result;
}
