#include "overlay.h"

#include "failure.h"
#include "shader_program.h"

#include <glad/gles2.h>
#include <math.h>
#include <stb_easy_font.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define DOT (OVERLAY_LINE / 12)
#define LETTER (6 * DOT) /* a little over the mean width of one */

static const char vertex_text[] = {
#include "overlay.vert.inc"
};
static const char fragment_text[] = {
#include "overlay.frag.inc"
};

void overlay_begin(overlay *self, uint32_t width, uint32_t height)
{
    self->width = width / fmin(width, height);
    self->height = height / fmin(width, height);
    self->count = 0;
}

void overlay_fill(overlay *self, box area, uint32_t color)
{
    if (self->count == OVERLAY_CAPACITY)
        return;
    const double across = 2 / self->width, down = 2 / self->height;
    self->rectangles[self->count++] = (struct overlay_rectangle){
        {(float)(area.x * across - 1), (float)(1 - area.y * down),
         (float)((area.x + area.width) * across - 1), (float)(1 - (area.y + area.height) * down)},
        color};
}

void overlay_print(overlay *self, double x, double y, uint32_t color, const char *format, ...)
{
    char text[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *letter = text; *letter; letter++) /* the font has only these, and does not check */
        if (*letter < ' ' || *letter > '~')
            *letter = '?';

    float strokes[1024][4][4]; /* x and y lead each corner */
    const int count = stb_easy_font_print(0, 0, text, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        const float *low = strokes[i][0], *high = strokes[i][2];
        overlay_fill(self,
                     (box){x + low[0] * DOT, y + low[1] * DOT, (high[0] - low[0]) * DOT,
                           (high[1] - low[1]) * DOT},
                     color);
    }
}

double overlay_paragraph(overlay *self, double x, double y, uint32_t color, const char *text)
{
    const size_t room = (size_t)((self->width - x) / LETTER);
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (length > room) {
            length = room;
            while (length > 0 && text[length] != ' ')
                length--;
            length = length > 0 ? length : room;
        }
        overlay_print(self, x, y, color, "%.*s", (int)length, text);
        text += length + strspn(text + length, " \n");
        y += OVERLAY_LINE;
    }
    return y;
}

static terrain_result create(overlay *self, terrain_error *error)
{
    TRY(shader_program_build(NULL, vertex_text, fragment_text, &self->program, error));
    glGenBuffers(1, &self->buffer);
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    glBindVertexBuffer(0, self->buffer, 0, sizeof *self->rectangles);
    glVertexBindingDivisor(0, 1);
    glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, offsetof(struct overlay_rectangle, bounds));
    glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE,
                         offsetof(struct overlay_rectangle, color));
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glVertexAttribBinding(attribute, 0);
        glEnableVertexAttribArray(attribute);
    }
    return TERRAIN_OK;
}

terrain_result overlay_draw(overlay *self, terrain_error *error)
{
    if (!self->vertex_array)
        TRY(create(self, error));
    glUseProgram(self->program);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    /* New storage each frame, since the GPU may still be reading the last. */
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->count * sizeof *self->rectangles),
                 self->rectangles, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)self->count);
    glDisable(GL_BLEND);
    return TERRAIN_OK;
}
