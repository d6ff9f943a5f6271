#include "gl/support/picture.h"

#include <png.h>

static picture *recent[2];

picture *picture_create(int width, int height)
{
    picture *image = calloc(1, sizeof *image + (size_t)width * (size_t)height * sizeof(pixel));
    if (!image)
        FAIL("no memory for a picture");
    *image = (picture){.width = width, .height = height, .count = width * height};
    return image;
}

double pixel_brightness(const pixel *sample)
{
    return 0.2126 * sample->color[0] + 0.7152 * sample->color[1] + 0.0722 * sample->color[2];
}

double pixel_difference(const pixel *a, const pixel *b)
{
    double largest = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double difference = fabs((double)a->color[channel] - b->color[channel]);
        largest = fmax(largest, isnan(difference) ? INFINITY : difference);
    }
    return largest;
}

double picture_coverage(const picture *image)
{
    double covered = 0;
    for (int i = 0; i < image->count; i++)
        covered += picture_covers(image, i);
    return covered / image->count;
}

double picture_brightness(const picture *image)
{
    double sum = 0;
    for (int i = 0; i < image->count; i++)
        sum += pixel_brightness(&image->pixels[i]);
    return sum / image->count;
}

double picture_mean_difference(const picture *a, const picture *b)
{
    double sum = 0;
    for (int i = 0; i < a->count; i++)
        sum += pixel_difference(&a->pixels[i], &b->pixels[i]);
    return sum / a->count;
}

double picture_changed_share(const picture *a, const picture *b, double threshold)
{
    double changed = 0;
    for (int i = 0; i < a->count; i++)
        changed += pixel_difference(&a->pixels[i], &b->pixels[i]) > threshold;
    return changed / a->count;
}

int picture_count_unequal(const picture *a, const picture *b)
{
    int unequal = 0;
    for (int i = 0; i < a->count; i++)
        unequal += pixel_difference(&a->pixels[i], &b->pixels[i]) > 0 ||
                   a->pixels[i].depth != b->pixels[i].depth;
    return unequal;
}

void picture_remember(const picture *image)
{
    free(recent[0]);
    recent[0] = recent[1];
    recent[1] = picture_create(image->width, image->height);
    memcpy(recent[1]->pixels, image->pixels, (size_t)image->count * sizeof(pixel));
}

static void save(const picture *image, const char *path)
{
    uint8_t *bytes = malloc((size_t)image->count * 3);
    for (int i = 0; bytes && i < image->count * 3; i++)
        bytes[i] = (uint8_t)lroundf(255 * fminf(fmaxf(image->pixels[i / 3].color[i % 3], 0), 1));
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    if (bytes && png_image_write_to_file(&png, path, 0, bytes, -3 * image->width, NULL))
        print_message("saved %s\n", path);
    free(bytes);
}

void picture_forget_recent(const char *name)
{
    for (size_t i = 0; i < COUNT(recent); i++) {
        if (name && recent[i]) {
            char path[256];
            snprintf(path, sizeof path, "%s-%zu.png", name, i + 1);
            save(recent[i], path);
        }
        free(recent[i]);
        recent[i] = NULL;
    }
}
