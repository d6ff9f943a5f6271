/* Runs terrain-deferred and terrain-noise without a display, and looks at their pictures. */
#include "support/files.h"

#include <png.h>
#include <stdio.h>

enum {
    WIDTH = 160,
    HEIGHT = 90,
    PIXELS = WIDTH * HEIGHT
};

enum {
    RED,
    GREEN,
    BLUE
};

typedef struct shot {
    uint8_t pixels[PIXELS][3];
} shot;

static shot shoot(const char *program, const char *arguments)
{
    char command[1024];
    snprintf(command, sizeof command, "'%s' %s --headless --size %dx%d --screenshot shot.png",
             program, arguments, WIDTH, HEIGHT);
    assert_int_equal(system(command), 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "shot.png"));
    assert_int_equal(image.width * image.height, PIXELS);
    image.format = PNG_FORMAT_RGB;
    shot taken;
    assert_true(png_image_finish_read(&image, NULL, taken.pixels, 0, NULL));
    return taken;
}

/* Of the pixels in which `channel` is clearly the strongest. */
static double share_of(const shot *taken, int channel)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *pixel = taken->pixels[i];
        count += pixel[channel] > 5 + fmax(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3]);
    }
    return (double)count / PIXELS;
}

static double share_darker(const shot *a, const shot *b)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += a->pixels[i][GREEN] + 20 < b->pixels[i][GREEN];
    return (double)count / PIXELS;
}

TEST(the_deferred_host_lights_grass_and_balls_with_its_shadow_map)
{
    const shot shadowed = shoot(DEFERRED, "hills --quality low");
    const shot plain = shoot(DEFERRED, "hills --quality low --no-shadows");
    assert_between(share_of(&shadowed, BLUE), 0.05, 0.6);
    assert_between(share_of(&shadowed, GREEN), 0.2, 0.9);
    assert_between(share_of(&shadowed, RED), 0.02, 0.3);
    assert_between(share_darker(&shadowed, &plain), 0.01, 0.3);
    assert_near(share_darker(&plain, &shadowed), 0, 0);
}

TEST(the_heightmap_has_land_and_sea_and_follows_its_options)
{
    const shot whole = shoot(NOISE, "");
    assert_between(share_of(&whole, BLUE), 0.25, 0.75);
    assert_between(share_of(&whole, GREEN), 0.1, 0.6);
    const char *const options[] = {"--zoom 4", "--seed 9", "--noise worley"};
    for (size_t i = 0; i < COUNT(options); i++) {
        const shot other = shoot(NOISE, options[i]);
        assert_between(share_darker(&whole, &other) + share_darker(&other, &whole), 0.3, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_deferred_host_lights_grass_and_balls_with_its_shadow_map),
        cmocka_unit_test(the_heightmap_has_land_and_sea_and_follows_its_options),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
