/* Framebuffers whose colour and 32-bit float depth can be read back. They end with the context. */
#ifndef TESTS_GL_SUPPORT_CANVAS_H
#define TESTS_GL_SUPPORT_CANVAS_H

#include "gl/support/context.h"
#include "gl/support/picture.h"

typedef struct canvas {
    int width, height;
    GLenum format;
    GLuint framebuffer; /* drawn into */
    GLuint resolved;    /* read from; the same one without multisampling */
    GLuint depth;       /* the texture of `resolved` */
    GLuint depth_reader, depth_copy;
    float clear_depth;
} canvas;

/* `format` is GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F or GL_RGBA32F; `samples` is 0 or 4. */
canvas canvas_create(int width, int height, GLenum format, int samples);

/* Binds the canvas, sets the viewport, and clears to magenta. */
void canvas_clear(canvas *target, bool reversed_depth);

/* Changes the program, texture unit 0 and storage buffer 0. The caller frees the picture. */
picture *canvas_read(const canvas *target);

/* How many pixels still have the colour of the clear. */
int count_magenta(const picture *image);

#endif
