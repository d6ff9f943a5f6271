/* Runs the small examples without a display, and looks at their pictures. */
#include "support/files.h"

#include <png.h>
#include <stdio.h>

#define DEFERRED "'" PROGRAMS "/terrain-deferred' --headless"
#define NOISE "'" PROGRAMS "/terrain-noise' --headless"
#define PLAIN_WORLD "hills --quality medium --set sky.clouds=0 --set render.shadow_size=0"
#define GAME "echo 0.5 - | '" PROGRAMS "/terrain-game' --script /dev/stdin " PLAIN_WORLD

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

/* `program` is quoted, with the option that runs it without a display. */
static shot shoot(const char *program, const char *arguments)
{
    char command[1024];
    snprintf(command, sizeof command, "%s %s --size %dx%d --screenshot shot.png", program,
             arguments, WIDTH, HEIGHT);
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

    const shot unrestored = shoot(DEFERRED, "hills --quality low --set render.restore_state=false");
    assert_memory_equal(&unrestored, &shadowed, sizeof shadowed);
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

TEST(the_heightmap_zooms_into_a_coast)
{
    const shot close = shoot(NOISE, "--zoom 1000");
    assert_between(share_of(&close, BLUE), 0.1, 0.9);
    assert_between(share_of(&close, GREEN), 0.1, 0.9);
}

TEST(the_games_trees_bend_in_the_wind_and_take_the_skys_haze)
{
    const shot still = shoot(GAME, "--set render.layers=none --set wind.speed=0");
    const shot windy = shoot(GAME, "--set render.layers=none --set wind.speed=30");
    const shot hazy =
        shoot(GAME, "--set render.layers=none --set wind.speed=0 --set sky.visibility=50");
    assert_between(share_darker(&still, &windy), 0.002, 0.2);
    assert_between(share_darker(&still, &hazy), 0.01, 0.5);
}

/* Of the ground on one side of the ball, which rests below the picture's middle. */
static double brightness_beside_ball(const shot *taken, int side)
{
    const int middle = WIDTH / 2;
    int sum = 0;
    for (int y = 73; y < 78; y++)
        for (int x = 14; x < 26; x++)
            sum += taken->pixels[y * WIDTH + middle + side * x][GREEN];
    return sum;
}

TEST(the_games_ball_casts_a_shadow_through_the_light_hook)
{
    const shot taken =
        shoot(GAME, "--set render.layers=1 --set sky.sun_azimuth=-90 --set sky.sun_elevation=25");
    assert_between(brightness_beside_ball(&taken, 1) / brightness_beside_ball(&taken, -1), 0.1,
                   0.8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_deferred_host_lights_grass_and_balls_with_its_shadow_map),
        cmocka_unit_test(the_heightmap_has_land_and_sea_and_follows_its_options),
        cmocka_unit_test(the_heightmap_zooms_into_a_coast),
        cmocka_unit_test(the_games_trees_bend_in_the_wind_and_take_the_skys_haze),
        cmocka_unit_test(the_games_ball_casts_a_shadow_through_the_light_hook),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
