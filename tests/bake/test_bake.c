#define _XOPEN_SOURCE 700

#include "support/files.h"

#include <png.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define REGION " --region 10,-20,40,15 --size 5x4 "

/* Returns what it printed, valid until the next call. */
static const char *bake(const char *arguments, int status)
{
    static char output[1 << 16];
    char command[1024];
    snprintf(command, sizeof command, "'" BAKE "' %s 2>&1", arguments);
    FILE *pipe = popen(command, "r");
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    if (WEXITSTATUS(pclose(pipe)) != status)
        FAIL("%s did not exit with %d: %s", arguments, status, output);
    return output;
}

static void assert_same_files(const char *a, const char *b)
{
    size_t size, other_size;
    char *first = test_read_file(a, &size), *second = test_read_file(b, &other_size);
    assert_int_equal(size, other_size);
    assert_memory_equal(first, second, size);
    free(first);
    free(second);
}

TEST(floats_are_the_heights_in_rows_toward_z)
{
    assert_non_null(strstr(bake("hills --seed 4 --set layer1.amplitude=9" REGION "--out a.R32", 0),
                           "heights: "));
    terrain_world *world = test_world("hills", "world.seed=4; layer1.amplitude=9;");
    size_t size;
    float *heights = (float *)test_read_file("a.R32", &size);
    assert_int_equal(size, 80);
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 5; column++)
            assert_near(heights[row * 5 + column],
                        terrain_world_height(world, 10 + 10 * column, 5 * row - 20), 0);
    free(heights);
    terrain_world_destroy(world);
}

TEST(a_map_comes_back_exactly_through_every_format)
{
    uint16_t levels[37 * 20];
    uint32_t seed = 1;
    for (size_t i = 0; i < COUNT(levels); i++)
        levels[i] = (uint16_t)test_random(&seed, 900, 60000);
    test_write_file("in.r16", levels, sizeof levels);
    bake("in.r16 --set layer1.columns=37 --set layer1.spacing=0.731 --out map.ini", 0);
    bake("map.ini --out map.png", 0);
    bake("map.png --out out.r16", 0);
    assert_same_files("in.r16", "out.r16");
    bake("map.png --out first.r32", 0);
    bake("hills --set layer3.file=map.png --set layer3.combine=replace --out second.r32", 0);
    assert_same_files("first.r32", "second.r32");
    bake("first.r32 --set layer1.rows=20 --out second.r32", 0);
    assert_same_files("first.r32", "second.r32");
    bake("first.r32 --set layer1.rows=20 --range 0,250 --out out.r16", 0);
    assert_same_files("in.r16", "out.r16");
}

static uint32_t word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

TEST(a_mesh_lies_on_the_surface_and_faces_up)
{
    bake("hills" REGION "--out a.glb", 0);
    terrain_world *world = test_world("hills", "");
    size_t size;
    char *bytes = test_read_file("a.glb", &size);
    const uint32_t start = 28 + word_at(bytes + 12);
    assert_true(word_at(bytes + 8) == size && start % 4 == 0 && size == start + 20 * 24 + 12 * 24);
    const float(*points)[3] = (const void *)(bytes + start);
    const uint32_t *indices = (const void *)(points + 40);
    for (int i = 0; i < 72; i += 3) {
        const float *a = points[indices[i]], *b = points[indices[i + 1]],
                    *c = points[indices[i + 2]];
        assert_near(c[1], terrain_world_height(world, c[0], c[2]), 0);
        assert_near((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]), 50, 0);
    }
    free(bytes);
    terrain_world_destroy(world);

    test_write_text("hole.ini", "preset=hills\n[edit]\nkind=hole\nx=15\nz=-17.5\n");
    bake("hole.ini" REGION "--out a.obj", 0);
    char *text = test_read_file("a.obj", NULL);
    int faces = 0;
    for (const char *next = text; (next = strstr(next, "\nf ")); next++)
        faces++;
    assert_int_equal(faces, 22);
    free(text);
}

/* Returns the number of different colours in a 16 x 16 picture, and the first. */
static int count_colors(const char *arguments, uint32_t *first)
{
    char all[256];
    snprintf(all, sizeof all, "%s --size 16x16 --out a.png", arguments);
    bake(all, 0);
    uint32_t pixels[256];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "a.png"));
    assert_true(image.width == 16 && image.height == 16);
    image.format = PNG_FORMAT_BGRA;
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    int count = 0;
    for (int i = 0; i < 256; i++) {
        int same = 0;
        while (pixels[same] != pixels[i])
            same++;
        count += same == i;
    }
    *first = pixels[0] & 0xffffff;
    return count;
}

TEST(pictures_show_what_they_name)
{
    uint32_t first;
    test_write_file("slope.r32", (const float[]){0, 10, 0, 10}, 16); /* rises toward +X at 45 */
    count_colors("slope.r32 --map normals --set layer1.amplitude=0", &first);
    assert_int_equal(first, 0x8080ff);
    count_colors("slope.r32 --map normals", &first);
    assert_true(first >> 16 < 100 && (first >> 8 & 255) == 128);
    assert_int_equal(count_colors("biomes --map biomes --region 0,0,9e4,9e4", &first), 6);
    assert_int_equal(count_colors("continents --map plates --set plates.count=3", &first), 3);
    assert_between(count_colors("alps --map relief", &first), 100, 256);
}

TEST(several_maps_are_baked_whole)
{
    test_write_file("west.r32", (const float[]){1, 2, 1, 2}, 16);
    test_write_file("east.r32", (const float[]){2, 3, 2, 3}, 16);
    test_write_file("expected", (const float[]){1, 2, 3, 1, 2, 3}, 24);
    test_write_text("two.ini",
                    "[layer1]\nfile = west.r32\n[layer2]\nfile = east.r32\norigin_x = 10\n"
                    "combine = replace\nedge = fade\n");
    assert_contains(bake("two.ini --out two.r32", 0), "region -5,-5,20,10");
    assert_same_files("two.r32", "expected");
    bake("two.r32 --set layer1.rows=2 --out two.tiles", 0);
    bake("two.tiles --out again.r32", 0);
    assert_same_files("again.r32", "expected");
}

#define STREAM "river.ini --region -20,-20,40,40 --size 9x9 --out a.png --map "

TEST(water_and_flow_are_the_worlds)
{
    test_write_text("river.ini", "preset = none\n[layer1]\namplitude = 0\noffset = 9\n"
                                 "[course1]\nx = -90\nz = 90\n[course2]\nx = 90\nz = -90\n");
    terrain_world *world = test_load("river.ini", "");
    uint16_t depths[81];
    uint8_t flows[81][3];
    for (int flow = 0; flow < 2; flow++) {
        bake(flow ? STREAM "flow" : STREAM "water", 0);
        png_image image = {.version = PNG_IMAGE_VERSION};
        assert_true(png_image_begin_read_from_file(&image, "a.png"));
        image.format = flow ? PNG_FORMAT_RGB : PNG_FORMAT_LINEAR_Y;
        assert_true(png_image_finish_read(&image, NULL, flow ? (void *)flows : depths, 0, NULL));
    }
    for (int i = 0; i < 81; i++) {
        terrain_water_sample water = {0};
        const int x = i % 9 * 5 - 20, z = i / 9 * 5 - 20;
        const bool wet = terrain_world_water(world, x, z, &water);
        assert_true(wet == (depths[i] > 0) && wet == (flows[i][2] == 255));
        assert_near(depths[i], wet ? 100 * water.depth : 0, 1);
        assert_near(flows[i][0], 128 + (wet ? water.flow[0] * 127 / 4 : 0), 0.51);
        assert_near(flows[i][1], 128 - (wet ? water.flow[1] * 127 / 4 : 0), 0.51);
    }
    assert_true(depths[0] == 0 && depths[40] > 10 && flows[40][0] > 128 && flows[40][1] > 128);
    terrain_world_destroy(world);
}

TEST(links_and_modes_stay_and_a_read_only_file_is_refused)
{
    struct stat status;
    assert_int_equal(mkdir("a", 0777) | symlink("real.r32", "a/link.r32"), 0);
    bake("hills --size 2x2 --out a/link.r32", 0);
    assert_int_equal(chmod("a/real.r32", 0640), 0);
    bake("hills --size 3x3 --out a/link.r32", 0);
    assert_true(lstat("a/link.r32", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("a/real.r32", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_int_equal(chmod("a/real.r32", 0444), 0);
    assert_contains(bake("hills --size 4x4 --out a/link.r32", 1), "read-only");
    assert_true(stat("a/real.r32", &status) == 0 && status.st_size == 36);
}

TEST(a_failure_is_one_line_and_keeps_the_old_file)
{
    static const struct {
        const char *arguments, *words;
        int status;
    } cases[] = {
        {"hills", "--out FILE is missing", 2},
        {"--out a.gif", "does not end in", 2},
        {"--out old.png --size 0x4", "--size", 2},
        {"--out old.png --size 99999x4", "32769", 2},
        {"--out old.png --region 0,0,nan,1", "--region", 2},
        {"--out old.png --colour", "unknown option --colour", 2},
        {"--out old.png --set seed", "section.key=value", 2},
        {"--out old.png --seed -1", "out of range", 1},
        {"--out old.png --region 1e12,0,1,1", "leaves the world", 1},
        {"--out old.png alp", "alps", 1},
        {"--out old.png --map plates", "plates", 1},
        {"--out absent/a.png --size 2x2", "absent/a.png", 1},
    };
    test_write_text("old.png", "old");
    test_write_text("expected", "old");
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *output = bake(cases[i].arguments, cases[i].status);
        assert_non_null(strstr(output, cases[i].words));
        assert_string_equal(strchr(output, '\n'), "\n");
    }
    assert_same_files("old.png", "expected");
}

TEST(the_settings_page_is_current)
{
    char *page = test_read_file(SETTINGS_PAGE, NULL);
    char *renderer_part = strstr(page, "\n## render\n");
    assert_non_null(renderer_part);
    if (!HAS_RENDERER)
        *renderer_part = '\0';
    if (strcmp(page, bake("--list-settings", 0)) != 0)
        FAIL("docs/settings.md is stale: run cmake --build build --target settings-page");
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_the_heights_in_rows_toward_z),
        cmocka_unit_test(a_map_comes_back_exactly_through_every_format),
        cmocka_unit_test(a_mesh_lies_on_the_surface_and_faces_up),
        cmocka_unit_test(pictures_show_what_they_name),
        cmocka_unit_test(several_maps_are_baked_whole),
        cmocka_unit_test(water_and_flow_are_the_worlds),
        cmocka_unit_test(links_and_modes_stay_and_a_read_only_file_is_refused),
        cmocka_unit_test(a_failure_is_one_line_and_keeps_the_old_file),
        cmocka_unit_test(the_settings_page_is_current),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
