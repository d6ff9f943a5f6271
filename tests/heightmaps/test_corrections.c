/* What 1.0 misread is read rightly, except in the worlds that it saved. */
#include "support/files.h"

#include <stdio.h>

enum {
    SIDE = 12
};

/* Each map is `base + east * column + south * row`, and 1.0's warning has these words. */
static const struct {
    const char *name, *file, *settings, *warning;
    double base, east, south;
} cases[] = {
    {"nodata", "nodata.r32", "", "no-data values", 800, 3, 2},
    {"transparent", "transparent.png", "layer1.format=terrain_rgb;", "transparent", 800, 3, 2},
    {"signed", "signed.r16", "", "look signed", -45, 30, 20},
    {"shares", "shares.r32", "layer1.height_max=600;", "ignored", 0, 600.0 / 22, 600.0 / 22},
    {"terrarium", "terrarium.png", "layer1.format=terrarium;", "terrarium", 800, 3, 2},
};

static const char *fixture(const char *name, const char *ending)
{
    static char path[1024];
    snprintf(path, sizeof path, FORMAT_1 "%s%s", name, ending);
    return path;
}

static terrain_world *load(const char *path, const char *settings, test_log *log)
{
    return test_load_with((terrain_load_options){.path = path}, settings, log);
}

static void assert_heights_of_1_0(const terrain_world *world, const char *name)
{
    float *heights = (float *)test_read_file(fixture(name, ".heights.r32"), NULL);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_near(test_sample(world, i % SIDE, i / SIDE), heights[i], 0);
    free(heights);
}

static void assert_right(const terrain_world *world, size_t index)
{
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            assert_near(test_sample(world, column, row),
                        cases[index].base + cases[index].east * column + cases[index].south * row,
                        0.05);
}

/* Saves a world, checks the file's format, and loads it again. */
static terrain_world *saved_as(terrain_world *world, const char *format)
{
    remove("saved.ini");
    assert_ok(terrain_world_save(world, "saved.ini", &error));
    terrain_world_destroy(world);
    char *text = test_read_file("saved.ini", NULL);
    assert_contains(text, format);
    free(text);
    return test_load("saved.ini", "");
}

TEST(worlds_that_1_0_saved_keep_their_heights_and_are_warned)
{
    for (size_t i = 0; i < COUNT(cases); i++) {
        test_log log;
        terrain_world *world = load(fixture(cases[i].name, ".ini"), "", &log);
        assert_heights_of_1_0(world, cases[i].name);
        assert_contains(log.text, cases[i].warning);
        assert_contains(log.text, "layer1.corrections = true");

        const terrain_world_config same = *terrain_world_get_config(world);
        assert_ok(terrain_world_configure(world, &same, &error));
        assert_int_equal(log.lines, 1);
        world = saved_as(world, "format = 1\n");
        assert_heights_of_1_0(world, cases[i].name);
        terrain_world_destroy(world);
    }
}

TEST(they_keep_them_when_something_else_needs_format_2)
{
    terrain_world *world =
        saved_as(load(fixture("nodata", ".ini"), "layer1.edge=settle;", NULL), "format = 2\n");
    assert_heights_of_1_0(world, "nodata");
    terrain_world_destroy(world);
}

TEST(the_setting_that_the_warning_names_corrects_them)
{
    for (size_t i = 0; i + 1 < COUNT(cases); i++) {
        terrain_world *world =
            load(fixture(cases[i].name, ".ini"), "layer1.corrections=true;", NULL);
        world = saved_as(world, "format = 2\n");
        assert_right(world, i);
        terrain_world_destroy(world);
    }
    terrain_world *world;
    assert_fails(
        test_try_load(fixture("terrarium", ".ini"), "layer1.corrections=true;", &world, &error),
        TERRAIN_ERROR_FORMAT, "set layer1.format = terrarium");
}

TEST(a_map_alone_is_read_rightly)
{
    for (size_t i = 0; i < COUNT(cases); i++) {
        terrain_world *world = load(fixture(cases[i].file, ""), cases[i].settings, NULL);
        assert_right(world, i);
        terrain_world_destroy(world);
    }
    terrain_world *world;
    assert_fails(
        test_try_load(fixture("transparent.png", ""), "layer1.format=terrarium;", &world, &error),
        TERRAIN_ERROR_FORMAT, "set layer1.format = terrain_rgb");
}

TEST(every_mark_for_no_data_is_a_void)
{
    static const float marks[] = {-9999,          -32767, -99999, 3.4028235e38f,
                                  -3.4028235e38f, NAN,    0,      255};
    for (size_t i = 0; i < COUNT(marks); i++) {
        float heights[9] = {70, 70, 70, 70, marks[i], 70, 70, 70, 70};
        char setting[64] = "";
        if (marks[i] >= 0 && marks[i] < 256)
            snprintf(setting, sizeof setting, "layer1.nodata=%g;", marks[i]);
        test_write_file("hole.r32", heights, sizeof heights);
        terrain_world *world = test_load("hole.r32", setting);
        assert_near(test_sample(world, 1, 1), 70, 0);
        terrain_world_destroy(world);
    }
}

static terrain_heightmap_info describe_words(int (*word)(int x, int z), bool big)
{
    unsigned char bytes[2 * 32 * 32];
    for (int i = 0; i < 2 * 32 * 32; i++)
        bytes[i] = (unsigned char)((unsigned)word(i / 2 % 32, i / 64) >> (i % 2 == big ? 0 : 8));
    test_write_file("words.raw", bytes, sizeof bytes);
    terrain_world *world = test_load("words.raw", "layer1.height_max=65535;");
    terrain_heightmap_info map;
    assert_true(terrain_world_heightmap(world, 0, &map));
    terrain_world_destroy(world);
    return map;
}

static int shore(int x, int z)
{
    return 9 * x + z - 1;
}

static int with_voids(int x, int z)
{
    return x == 9 && z == 9 ? -32768 : 100 + 9 * x + z;
}

static int walled(int x, int z)
{
    return x == 0 ? 65535 : 100 + 9 * x + z;
}

static int through_the_middle(int x, int z)
{
    return 32768 + 9 * (x - 16) + z;
}

TEST(signed_words_are_told_from_unsigned_ones_in_either_order)
{
    for (int big = 0; big < 2; big++) {
        assert_near(describe_words(shore, big).lowest, -1, 0);
        assert_near(describe_words(with_voids, big).highest, with_voids(31, 31), 0);
        assert_near(describe_words(through_the_middle, big).lowest, through_the_middle(0, 0), 0);
    }
    assert_near(describe_words(walled, false).highest, 65535, 0);
}

TEST(a_raw_file_of_bytes_is_told_from_one_of_floats)
{
    unsigned char levels[32 * 32];
    float heights[16 * 16];
    for (int i = 0; i < 32 * 32; i++) {
        levels[i] = (unsigned char)(i % 32 * 8);
        heights[i / 4] = 700.0f + 0.37f * (float)i;
    }
    test_write_file("bytes.raw", levels, sizeof levels);
    terrain_world *world = test_load("bytes.raw", "layer1.height_max=255;");
    assert_near(test_sample(world, 31, 7), 248, 0);
    terrain_world_destroy(world);
    test_write_file("floats.raw", heights, sizeof heights);
    assert_fails(terrain_world_load("floats.raw", &world, &error), TERRAIN_ERROR_FORMAT,
                 "r8, r16, s16 or r32");
}

TEST(heights_that_do_not_apply_are_remarked_on)
{
    test_log log;
    terrain_world_destroy(load(fixture("nodata.r32", ""), "layer1.height_max=600;", &log));
    assert_contains(log.text, "do not apply");
    terrain_world_destroy(load(fixture("shares.r32", ""), "", &log));
    assert_contains(log.text, "layer1.unit = levels");
    terrain_world *world = load(fixture("nodata.r32", ""), "layer1.unit=feet;", &log);
    assert_near(test_sample(world, 0, 0), 243.84, 1e-4);
    assert_int_equal(log.lines, 0);
    terrain_world_destroy(world);
}

#define GRID_HEADER                                                                                \
    "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 2.5\nNODATA_value -1\n"

TEST(an_ascii_grid_may_be_spelt_in_many_ways)
{
    static const char *const texts[] = {
        GRID_HEADER "1.5 2 3\n4 5 60\n",
        GRID_HEADER "1,5 2 3 4\n5 6e1",
        ("\xef\xbb\xbfNCOLS\t3\r\nNROWS 2\r\nXLLCENTER 1\r\nYLLCENTER 1\r\nDX 2.5\r\nDY 2.5\r\n\r\n"
         " +1.50 2 3 \r\n 4 nan 60 \r\n\r\n\x1a"),
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        test_write_text("grid.txt", texts[i]);
        terrain_world *world = test_load("grid.txt", "");
        assert_near(terrain_world_height(world, -2.5, -1.25), 1.5, 1.0);
        terrain_heightmap_info map;
        assert_true(terrain_world_heightmap(world, 0, &map));
        assert_true(map.spacing_z == 2.5 && map.lowest == 1.5f && map.highest == 60);
        terrain_world_destroy(world);
    }
}

TEST(a_faulty_ascii_grid_is_refused_with_its_line)
{
    static const char *const faults[][2] = {
        {GRID_HEADER "1 2 3\n4 x5 6\n", "line 8: expected a number, not \"x5\""},
        {GRID_HEADER "1,2,3\n4,5,6\n", "line 7: expected a number"},
        {GRID_HEADER "1 2 3\n4 5\n", "ends in row 2 of 2"},
        {GRID_HEADER "1 2 3\n4 5 6\n7\n", "line 9: \"7\" follows the last"},
        {"ncols 3\nnrows 2\n1 2 3\n4 5 6\n", "no valid cellsize"},
        {"ncols 16000\nnrows 16000\ncellsize 1\n1 2\n", "too short"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        terrain_world *world;
        test_write_text("bad.asc", faults[i][0]);
        assert_fails(terrain_world_load("bad.asc", &world, &error), TERRAIN_ERROR_FORMAT,
                     faults[i][1]);
    }
}

TEST(without_the_importer_a_file_is_refused_by_its_formats_name)
{
    static const char *const files[][3] = {
        {"a.dat", "MM\0+", "TIFF"},     {"a.exr", "v/1\1", "OpenEXR"},
        {"a.hgt.zip", "PK\3\4", "zip"}, {"a.hgt.gz", "\x1f\x8b\x08\x08", "gzip"},
        {"a.webp", "RIFF", "WebP"},     {"a.jpg", "\xff\xd8\xff\xe0", "JPEG"},
        {"a.tga", "\0\0\3\0", "TGA"},
    };
    terrain_world *world;
    for (size_t i = 0; i < COUNT(files); i++) {
        test_write_file(files[i][0], files[i][1], 4);
        assert_fails(terrain_world_load(files[i][0], &world, &error), TERRAIN_ERROR_UNSUPPORTED,
                     files[i][2]);
        assert_fails(terrain_world_load(files[i][0], &world, &error), TERRAIN_ERROR_UNSUPPORTED,
                     "terrain::import");
    }
    test_write_text("a.img", "EHFA_HEADER_TAG");
    assert_fails(terrain_world_load("a.img", &world, &error), TERRAIN_ERROR_UNSUPPORTED,
                 "gdal_translate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_that_1_0_saved_keep_their_heights_and_are_warned),
        cmocka_unit_test(they_keep_them_when_something_else_needs_format_2),
        cmocka_unit_test(the_setting_that_the_warning_names_corrects_them),
        cmocka_unit_test(a_map_alone_is_read_rightly),
        cmocka_unit_test(every_mark_for_no_data_is_a_void),
        cmocka_unit_test(signed_words_are_told_from_unsigned_ones_in_either_order),
        cmocka_unit_test(a_raw_file_of_bytes_is_told_from_one_of_floats),
        cmocka_unit_test(heights_that_do_not_apply_are_remarked_on),
        cmocka_unit_test(an_ascii_grid_may_be_spelt_in_many_ways),
        cmocka_unit_test(a_faulty_ascii_grid_is_refused_with_its_line),
        cmocka_unit_test(without_the_importer_a_file_is_refused_by_its_formats_name),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
