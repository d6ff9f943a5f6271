#define _XOPEN_SOURCE 700

#include "support/files.h"

#include <png.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    COLUMNS = 13,
    ROWS = 7
};

#define ON_GRID "layer1.spacing=2; layer1.height_max=65535;"
#define SIZED ON_GRID "layer1.columns=13;"

static unsigned level(int column, int row)
{
    return (unsigned)(3000 + 61 * column + 7 * row * row);
}

/* Each sample must be offset + scale * (level >> shift). */
static void check_file(const char *path, const char *settings, int shift, double scale,
                       double offset)
{
    terrain_world *world = test_load(path, settings);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            assert_near(test_sample(world, column, row),
                        (float)(offset + scale * (level(column, row) >> shift)), 0);
    terrain_world_destroy(world);
}

static void put(unsigned char *bytes, uint32_t value, int size, bool big)
{
    for (int i = 0; i < size; i++)
        bytes[big ? size - 1 - i : i] = (unsigned char)(value >> 8 * i);
}

/* Samples of four bytes are floats. After a header, rows run from the bottom up. */
static void write_bare(const char *path, const char *header, int size, bool big, int offset)
{
    unsigned char bytes[64 + 4 * COLUMNS * ROWS];
    unsigned char *next = bytes + sprintf((char *)bytes, "%s", header);
    for (int i = 0; i < COLUMNS * ROWS; i++, next += size) {
        const int value = (int)level(i % COLUMNS, *header ? ROWS - 1 - i / COLUMNS : i / COLUMNS);
        const float metres = (float)(value + offset);
        uint32_t word = (uint32_t)(value + offset);
        if (size == 4)
            memcpy(&word, &metres, sizeof word);
        put(next, word, size, big);
    }
    test_write_file(path, bytes, (size_t)(next - bytes));
}

/* With `base`, a pixel is that plus the level, as a 24-bit number. */
static void write_png(const char *path, int type, int depth, int interlace, uint32_t base)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, COLUMNS, ROWS, depth, type, interlace, 0, 0);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[255 - i] = (png_color){(png_byte)i, (png_byte)i, (png_byte)i};
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 256);
    const int channels = png_get_channels(png, info), size = depth / 8;
    unsigned char pixels[ROWS][COLUMNS * 8], *rows[ROWS];
    for (int row = 0; row < ROWS; row++) {
        rows[row] = pixels[row];
        for (int i = 0; i < COLUMNS * channels; i++) {
            uint32_t value = level(i / channels, row) >> (16 - depth);
            if (base)
                value = (base + level(i / channels, row)) >> 8 * (2 - i % channels);
            if (type == PNG_COLOR_TYPE_PALETTE)
                value = 255 - value;
            if (type & PNG_COLOR_MASK_ALPHA && i % channels == channels - 1)
                value = 9;
            put(rows[row] + i * size, value, size, true);
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

TEST(every_kind_of_png_gives_its_levels)
{
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGBA, PNG_COLOR_TYPE_PALETTE};
    for (int i = 0; i < 20; i++) {
        const int depth = i % 2 && types[i / 4] != PNG_COLOR_TYPE_PALETTE ? 16 : 8;
        write_png("Map.PNG", types[i / 4], depth, i / 2 % 2, 0);
        check_file("Map.PNG", ON_GRID, 16 - depth, depth == 8 ? 257 : 1, 0);
    }
}

TEST(colours_encode_metres_when_named)
{
    write_png("tile.png", PNG_COLOR_TYPE_RGB, 8, 0, 100000);
    check_file("tile.png", ON_GRID "layer1.format=terrain_rgb;", 0, 0.1, 0);
    write_png("tile.png", PNG_COLOR_TYPE_RGB, 8, 0, 32700 * 256);
    check_file("tile.png", ON_GRID "layer1.format=terrarium;", 0, 1.0 / 256, -68);
}

TEST(bare_samples_are_read_in_either_byte_order)
{
    for (int big = 0; big < 2; big++) {
        write_bare("a.R16", "", 2, big, 0);
        check_file("a.R16", SIZED, 0, 1, 0);
        write_bare("a.raw", "", 2, big, 0);
        check_file("a.raw", ON_GRID "layer1.rows=7;", 0, 1, 0);
        write_bare("a.pfm", big ? "Pf\n13 7\n1.0\n" : "Pf\n13 7\n-1.000000\n", 4, big, -5000);
        check_file("a.pfm", ON_GRID, 0, 1, -5000);
        write_bare("a.r32", "", 4, big, -3100);
        check_file("a.r32", big ? SIZED "layer1.byte_order=big;" : SIZED, 0, 1, -3100);
    }
    write_bare("a.HGT", "", 2, true, -3100);
    check_file("a.HGT", SIZED, 0, 1, -3100);
}

TEST(a_pattern_that_is_a_little_smoother_swapped_stays_little_endian)
{
    uint16_t levels[32 * 32];
    for (int i = 0; i < 32 * 32; i++)
        levels[i] = (uint16_t)(i % 32 * 1024 + i / 32);
    test_write_file("steps.r16", levels, sizeof levels);
    terrain_world *world = test_load("steps.r16", ON_GRID);
    assert_near(test_sample(world, 3, 5), 3 * 1024 + 5, 0);
    terrain_world_destroy(world);
}

TEST(a_ramp_keeps_every_level_and_its_end_points)
{
    static uint16_t ramp[65536];
    for (int i = 0; i < 65536; i++)
        ramp[i] = (uint16_t)i;
    test_write_file("ramp.r16", ramp, sizeof ramp);
    terrain_world *world =
        test_load("ramp.r16", "layer1.height_min=-12.7; layer1.height_max=800.1;");
    assert_near(test_sample(world, 0, 0), -12.7f, 0);
    assert_near(test_sample(world, 255, 255), 800.1f, 0);
    for (int i = 0; i < 65536; i++)
        assert_near((test_sample(world, i % 256, i / 256) + 12.7) / 812.8 * 65535, i, 0.02);
    terrain_world_destroy(world);

    terrain_world *none;
    test_write_file("ramp.raw", ramp, sizeof ramp);
    assert_fails(terrain_world_load("ramp.raw", &none, &error), TERRAIN_ERROR_FORMAT,
                 "set layer1.byte_order");
}

TEST(an_srtm_tile_is_placed_by_its_name_and_has_no_pits)
{
    enum {
        SIDE = 121
    };
    static unsigned char bytes[2 * SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const bool missing = i == 0 || i == 999 || (abs(column - 60) < 15 && abs(row - 40) < 9);
        put(bytes + 2 * i, missing ? 0x8000 : (uint32_t)(1000 + 3 * column - 2 * row), 2, true);
    }
    test_write_file("s61e010.SRTMGL3.hgt", bytes, sizeof bytes);
    terrain_world *world = test_load("s61e010.SRTMGL3.hgt", "");
    terrain_heightmap_info map;
    assert_true(terrain_world_heightmap(world, 0, &map));
    assert_near(map.spacing_x * 120, 54956, 10); /* a degree at 60.5 south, on WGS 84 */
    assert_near(map.spacing_z * 120, 111421, 10);
    assert_near(map.x, -60 * map.spacing_x, 1e-6);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            assert_near(test_sample(world, column, row), 1000 + 3 * column - 2 * row, 1.5);
    terrain_world_destroy(world);

    test_write_file("tile.hgt", bytes, sizeof bytes);
    assert_fails(terrain_world_load("tile.hgt", &world, &error), TERRAIN_ERROR_FORMAT,
                 "set layer1.spacing");
}

#define assert_refused(path, settings, code, words)                                                \
    do {                                                                                           \
        terrain_world *refused;                                                                    \
        assert_fails(test_try_load(path, settings, &refused, &error), code, words);                \
        assert_null(refused);                                                                      \
    } while (0)

TEST(errors_name_the_file_and_the_remedy)
{
    write_bare("wide.r16", "", 2, false, 0);
    assert_refused("wide.r16", "", TERRAIN_ERROR_FORMAT, "set layer1.columns and layer1.rows");
    assert_refused("wide.r16", "layer1.rows=6;", TERRAIN_ERROR_FORMAT, "wide.r16: its 182 bytes");
    write_bare("big.r32", "", 4, true, 0);
    assert_refused("big.r32", SIZED, TERRAIN_ERROR_FORMAT, "set layer1.byte_order");
    assert_refused("absent.png", "", TERRAIN_ERROR_FILE, "absent.png: cannot open");
    assert_int_equal(mkdir("vacant", 0777), 0);
    assert_refused("vacant", "", TERRAIN_ERROR_FILE, "a folder with no heightmap");
    test_write_text("empty.r16", "");
    assert_refused("empty.r16", "", TERRAIN_ERROR_FORMAT, "empty");
    test_write_file("photo.tif", "II*\0\0\0\0\0", 8);
    assert_refused("photo.tif", "", TERRAIN_ERROR_UNSUPPORTED,
                   "TIFF file, which needs terrain::import");
    test_write_file("photo.bin", "\1\2\0\0\0\0\0\0", 8);
    assert_refused("photo.bin", "", TERRAIN_ERROR_FORMAT, "set layer1.format");
    test_write_file("N00E000.hgt", "\x80\0\x80\0\x80\0\x80\0", 8);
    assert_refused("N00E000.hgt", "", TERRAIN_ERROR_FORMAT, "every sample is a void");
    write_png("grey.png", PNG_COLOR_TYPE_GRAY, 8, 0, 0);
    assert_refused("grey.png", "layer1.format=terrarium;", TERRAIN_ERROR_FORMAT, "it is grey");
}

TEST(oversized_claims_are_refused)
{
    test_write_text("huge.pfm", "Pf\n99999999 99999999\n-1\n....");
    assert_refused("huge.pfm", "", TERRAIN_ERROR_LIMIT, "16385");
    test_write_text("huge.pfm", "Pf\n16000 16000\n-1\n....");
    assert_refused("huge.pfm", "", TERRAIN_ERROR_FORMAT, "truncated");
    test_write_text("huge.r16", "x");
    assert_int_equal(truncate("huge.r16", (off_t)2 * 20000 * 20000), 0);
    assert_refused("huge.r16", "", TERRAIN_ERROR_LIMIT, "20000 x 20000");
}

TEST(any_cut_or_flipped_bit_in_a_png_is_an_error)
{
    write_png("whole.png", PNG_COLOR_TYPE_GRAY, 16, 0, 0);
    size_t size;
    char *bytes = test_read_file("whole.png", &size);
    terrain_load_options options = {.path = "whole.png", .data = bytes};
    for (size_t i = 0; i < size; i++) {
        terrain_world *world;
        options.data_size = i;
        assert_int_equal(terrain_world_load_with(&options, &world, NULL), TERRAIN_ERROR_FORMAT);
        options.data_size = size;
        bytes[i] ^= 4;
        assert_int_not_equal(terrain_world_load_with(&options, &world, NULL), TERRAIN_OK);
        bytes[i] ^= 4;
    }
    free(bytes);
}

static void *allocate_after_decoding(size_t size, void *user)
{
    (void)user;
    terrain_world_destroy(test_load("map.png", ""));
    return malloc(size);
}

static void release(void *memory, void *user)
{
    (void)user;
    free(memory);
}

TEST(an_allocator_may_itself_decode_a_png)
{
    write_png("map.png", PNG_COLOR_TYPE_GRAY, 8, 0, 0);
    const terrain_load_options options = {.path = "map.png",
                                          .allocator = {allocate_after_decoding, release, NULL}};
    terrain_world *world, *expected = test_load("map.png", "");
    assert_ok(terrain_world_load_with(&options, &world, &error));
    test_assert_same_world(world, expected);
    terrain_world_destroy(world);
    terrain_world_destroy(expected);
}

static terrain_world *load_public(const char *name, const char *settings,
                                  terrain_heightmap_info *map)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("TERRAIN_HEIGHTMAPS"), name);
    terrain_world *world = test_load(path, settings);
    assert_true(terrain_world_heightmap(world, 0, map));
    return world;
}

/* TERRAIN_HEIGHTMAPS names a folder of the public files that docs/heightmaps.md lists. */
TEST(public_files_match_their_descriptions)
{
    if (!getenv("TERRAIN_HEIGHTMAPS"))
        skip();
    terrain_heightmap_info map;
    terrain_world_destroy(load_public("N44W072.hgt", "", &map));
    assert_true(map.columns == 1201 && map.lowest == 115 && map.highest == 1908);
    terrain_world_destroy(load_public("heightmap.r16", ON_GRID, &map));
    assert_true(map.rows == 256 && map.lowest == 4500 && map.highest == 48308);
    terrain_world_destroy(load_public("heightmap.png", "", &map));
    assert_true(map.columns == 128 && map.rows == 128);
    terrain_world *plain = load_public("basn0g16.png", "", &map);
    terrain_world *interlaced = load_public("basi0g16.png", "", &map);
    test_assert_same_world(plain, interlaced);
    terrain_world_destroy(plain);
    terrain_world_destroy(interlaced);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_its_levels),
        cmocka_unit_test(colours_encode_metres_when_named),
        cmocka_unit_test(bare_samples_are_read_in_either_byte_order),
        cmocka_unit_test(a_pattern_that_is_a_little_smoother_swapped_stays_little_endian),
        cmocka_unit_test(a_ramp_keeps_every_level_and_its_end_points),
        cmocka_unit_test(an_srtm_tile_is_placed_by_its_name_and_has_no_pits),
        cmocka_unit_test(errors_name_the_file_and_the_remedy),
        cmocka_unit_test(oversized_claims_are_refused),
        cmocka_unit_test(any_cut_or_flipped_bit_in_a_png_is_an_error),
        cmocka_unit_test(an_allocator_may_itself_decode_a_png),
        cmocka_unit_test(public_files_match_their_descriptions),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
