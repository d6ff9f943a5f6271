/* Rectangles and text over the picture, in one draw. Positions are from the top left, in lengths of
 * the screen's shorter side, so that a layout holds at any resolution and either way up. */
#ifndef EXAMPLES_ANDROID_OVERLAY_H
#define EXAMPLES_ANDROID_OVERLAY_H

#include <terrain/common.h>

/* As 0xAABBGGRR. */
#define OVERLAY_WHITE 0xFFFFFFFFu
#define OVERLAY_PALE 0x70FFFFFFu
#define OVERLAY_SHADE 0x90000000u
#define OVERLAY_GREEN 0xFF70E070u
#define OVERLAY_RED 0xFF5060FFu

#define OVERLAY_LINE (1.0 / 30) /* of text: 12 of the font's dots, each 2 pixels at 720p */

enum {
    OVERLAY_CAPACITY = 16384 /* the most instances that PowerVR draws; a letter takes about 5 */
};

typedef struct box {
    double x, y, width, height;
} box;

/* Starts zeroed. */
typedef struct overlay {
    uint32_t program, vertex_array, buffer; /* zero them when the context is lost */
    double width, height;                   /* of the screen: one of them is 1 */
    uint32_t count;
    struct overlay_rectangle {
        float bounds[4];
        uint32_t color;
    } rectangles[OVERLAY_CAPACITY];
} overlay;

void overlay_begin(overlay *self, uint32_t width, uint32_t height);
void overlay_fill(overlay *self, box area, uint32_t color);

/* Writes one line, as printf would. */
#ifdef __GNUC__
__attribute__((format(printf, 5, 6)))
#endif
void overlay_print(overlay *self, double x, double y, uint32_t color, const char *format, ...);

/* Writes across the screen, breaking lines at spaces. Returns the `y` of the next line. */
double overlay_paragraph(overlay *self, double x, double y, uint32_t color, const char *text);

terrain_result overlay_draw(overlay *self, terrain_error *error);

#endif
