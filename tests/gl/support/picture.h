/* What a framebuffer held, and measures of it. */
#ifndef TESTS_GL_SUPPORT_PICTURE_H
#define TESTS_GL_SUPPORT_PICTURE_H

#include "support/testing.h"

typedef struct pixel {
    float color[4]; /* as stored: an sRGB framebuffer's is still encoded */
    float depth;
} pixel;

/* One allocation, released by free(). Rows run from the bottom up. */
typedef struct picture {
    int width, height, count;
    float clear_depth;
    pixel pixels[];
} picture;

picture *picture_create(int width, int height);

static inline const pixel *picture_at(const picture *image, int x, int y)
{
    return &image->pixels[y * image->width + x];
}

/* Whether anything wrote depth at pixel `index`. */
static inline bool picture_covers(const picture *image, int index)
{
    return image->pixels[index].depth != image->clear_depth;
}

double pixel_brightness(const pixel *sample);

/* The largest difference in red, green or blue; infinite for NaN. */
double pixel_difference(const pixel *a, const pixel *b);

/* The share of pixels at which something wrote depth. */
double picture_coverage(const picture *image);

double picture_brightness(const picture *image);
double picture_mean_difference(const picture *a, const picture *b);

/* The share of pixels that differ by more than `threshold`. */
double picture_changed_share(const picture *a, const picture *b, double threshold);

/* Fails unless every colour and depth is the same. */
#define assert_same_picture(a, b)                                                                  \
    do {                                                                                           \
        const int unequal = picture_count_unequal(a, b);                                           \
        if (unequal)                                                                               \
            FAIL("%s and %s differ at %d pixels", #a, #b, unequal);                                \
    } while (0)

int picture_count_unequal(const picture *a, const picture *b);

/* Keeps a copy of the last two pictures, for a failed test to save. */
void picture_remember(const picture *image);

/* Saves them as `name`-1.png and `name`-2.png first, unless `name` is NULL. */
void picture_forget_recent(const char *name);

#endif
