/* Saving keeps what the user had: a file's text, its links and its mode, and a world's maps. */
#define _XOPEN_SOURCE 700

#include "support/files.h"

#include <png.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Saves over "mine.ini", checks that it gives the same world, and returns its text. */
static char *save(const terrain_world *world)
{
    assert_ok(terrain_world_save(world, "mine.ini", &error));
    terrain_world *loaded = test_load("mine.ini", "");
    test_assert_same_world(world, loaded);
    terrain_world_destroy(loaded);
    return test_read_file("mine.ini", NULL);
}

static void assert_saves_as(terrain_world *world, const char *expected)
{
    for (int again = 0; again < 2; again++) {
        char *text = save(world);
        assert_string_equal(text, expected);
        free(text);
    }
    terrain_world_destroy(world);
}

static void assert_becomes(const char *before, const char *settings, const char *after)
{
    test_write_text("mine.ini", before);
    assert_saves_as(test_load("mine.ini", settings), after);
}

#define VALLEY(seed, level, more)                                                                  \
    "; My valley\n\npreset = hills   # gentle\n" seed "\n"                                         \
    "; The lake\n[Water]\n  level:\t" level " ; was 30\nenabled = TRUE\n" more                     \
    "\n; Bumps\n[layer 1]\namplitude = 4.50"

TEST(only_what_changed_is_rewritten)
{
    assert_becomes(VALLEY("", "40.0", ""), "", VALLEY("", "40.0", ""));
    assert_becomes(VALLEY("", "40.0", ""), "water.level=-2.5;", VALLEY("", "-2.5", ""));
    assert_becomes(VALLEY("", "40", ""), "world.seed=9; water.clarity=2;",
                   VALLEY("seed = 9\n", "40", "clarity = 2\n"));
    assert_becomes(VALLEY("", "40", ""), "wind.speed=1.5;",
                   VALLEY("", "40", "") "\n\n[wind]\nspeed = 1.5\n");
    assert_becomes("\xef\xbb\xbfpreset=hills\r\n[biome1]\r\nname = 'a;b' ; mine\r\n",
                   "biome1.name=c; biome1.sand=1;",
                   "\xef\xbb\xbfpreset=hills\r\n[biome1]\r\nname = \"c\" ; mine\r\nsand = 1\r\n");
}

TEST(layers_come_and_go_and_the_format_follows)
{
    assert_becomes(
        "# Flat\n\n[layer1]\namplitude = 2\n[layer2] # far\n; hills\namplitude = 9 ; tall\n",
        "world.layer_count=1;", "# Flat\n\n[layer1]\namplitude = 2\n# far\n; hills\n; tall\n");
    assert_becomes("# Flat\n\npreset = none\n[layer1]\namplitude = 2\n",
                   "layer2.offset=3; erosion.enabled=true;",
                   "# Flat\nformat = 2\n\npreset = none\n[layer1]\namplitude = 2\n"
                   "\n[layer2]\noffset = 3\n\n[erosion]\nenabled = true\n");
}

TEST(a_path_keeps_its_spelling)
{
    mkdir("maps", 0777);
    test_write_text("maps/a.r16", "12345678");
    const char text[] = "preset = none\n[layer1]\nfile = .\\maps\\a.r16 ; from Gaea\n";
    assert_becomes(text, "", text);
}

TEST(edits_keep_their_comments)
{
    test_write_text(
        "mine.ini",
        "preset = hills\n; A mound\n[edit]\nheight = 5.0 ; high\n"
        "; A pit\n[edit]\nkind = lower\n; A road\n[path]\npoint = 0 0 ; gate\npoint = 9.0 0\n");
    terrain_world *world = test_load("mine.ini", "");
    assert_ok(terrain_world_remove_edit(world, 2, &error));
    const terrain_edit added = test_disc(TERRAIN_EDIT_RAISE, 77, 0, 5, 1);
    assert_ok(terrain_world_add_edit(world, &added, NULL, &error));
    char *text = save(world);
    assert_contains(
        text, "last_edit_id = 4\npreset = hills\n; A mound\n[edit]\nheight = 5.0 ; high\nid = 1\n"
              "; A pit\n; A road\n[path]\npoint = 0 0 ; gate\npoint = 9.0 0\nid = 3\n");
    assert_contains(text, "\nx = 77\n");
    assert_saves_as(world, text);
    free(text);
}

TEST(what_cannot_be_read_stays_as_comments)
{
    test_write_text("mine.ini", "preset = hills\n[water]\nlevle = 4 ; typo\n[rain]\nmuch = yes\n");
    assert_saves_as(test_world("hills", ""),
                    "preset = hills\n[water]\n; levle = 4 ; typo\n; [rain]\n; much = yes\n");
    test_write_text("mine.ini", "; Notes\nthis is no setting\n");
    terrain_world *world = test_world("hills", "");
    char *text = save(world);
    assert_contains(text, "\n; ; Notes\n; this is no setting\n");
    free(text);
    terrain_world_destroy(world);
}

/* Whatever a world is, a file that was about another must end up giving it. */
TEST(any_world_can_be_saved_over_any_other)
{
    static const char *const starts[] = {"; mine\n",
                                         "; mine\npreset = biomes\nlayer2.amplitude = 4\n",
                                         "; mine\n[world]\nlayer_count = 2\n[layer1]\n[grass1]\n"};
    remove("mine.ini");
    for (uint32_t i = 0; terrain_preset_name(i); i++) {
        terrain_world *world = test_world(terrain_preset_name(i), "plates.steps=2;");
        for (size_t start = 0; start <= COUNT(starts); start++) {
            if (start) /* first, over the preset before */
                test_write_text("mine.ini", starts[start - 1]);
            char *text = save(world);
            assert_null(strstr(text, "could not be read"));
            assert_true(!start || strstr(text, "; mine\n"));
            free(text);
        }
        terrain_world_destroy(world);
    }
}

TEST(links_and_modes_stay_and_a_read_only_file_is_refused)
{
    terrain_world *world = test_world("hills", "");
    struct stat status;
    assert_int_equal(mkdir("real", 0777) | symlink("real/world.ini", "link.ini"), 0);
    assert_ok(terrain_world_save(world, "link.ini", &error));
    assert_int_equal(chmod("real/world.ini", 0640), 0);
    assert_ok(terrain_world_save(world, "link.ini", &error));
    assert_true(lstat("link.ini", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("link.ini", &status) == 0 && (status.st_mode & 0777) == 0640);

    test_write_text("real/world.ini", "seed = 1");
    assert_int_equal(chmod("real/world.ini", 0444), 0);
    assert_fails(terrain_world_save(world, "link.ini", &error), TERRAIN_ERROR_FILE, "read-only");
    assert_true(stat("link.ini", &status) == 0 && status.st_size == 8);
    assert_fails(terrain_world_save(world, "real", &error), TERRAIN_ERROR_FILE, "folder");
    terrain_world_destroy(world);
}

TEST(a_grass_map_is_saved_in_lines_that_1_0_skips)
{
    float densities[37 * 9];
    for (size_t i = 0; i < COUNT(densities); i++)
        densities[i] = i < 200 ? 0.0f : (float)(i % 256) / 255;
    terrain_world *world = test_world("hills", "");
    const uint64_t without = terrain_world_hash(world);
    assert_ok(terrain_world_set_grass_map(
        world, &(terrain_grass_map){{-5, 2, 30, 8}, 37, 9, densities}, &error));
    assert_true(terrain_world_hash(world) != without);
    remove("mine.ini");
    char *text = save(world);
    assert_contains(text, "format = 1\n");
    for (char *line = strstr(text, "[grass_map]"); (line = strchr(line, '\n'))[1]; line++)
        assert_int_equal(line[1], ';');
    free(text);

    test_write_text("mine.ini", "preset = hills ; mine\n");
    text = save(world);
    assert_saves_as(test_load("mine.ini", ""), text);
    free(text);
    assert_ok(terrain_world_set_grass_map(world, NULL, &error));
    assert_saves_as(world, "preset = hills ; mine\n");
}

TEST(artists_maps_are_named_from_the_file)
{
    assert_int_equal(mkdir("art", 0777) | mkdir("saves", 0777), 0);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGB};
    assert_true(png_image_write_to_file(&image, "art/splat.png", 0,
                                        (uint8_t[]){255, 0, 0, 0, 0, 255}, 0, NULL));
    test_write_text("art/world.ini",
                    "preset = hills\n[map1]\nfile = splat.png\nwidth = 200\ndepth = 200\n");
    terrain_world *world = test_load("art/world.ini", "");
    assert_ok(terrain_world_save(world, "saves/1.ini", &error));
    assert_fails(terrain_world_save(world, "art/splat.png", &error), TERRAIN_ERROR_ARGUMENT,
                 "overwrite");
    terrain_world *loaded = test_load("saves/1.ini", "");
    assert_string_equal(terrain_world_get_config(loaded)->maps[0].file, "saves/../art/splat.png");
    test_assert_same_world(world, loaded);
    terrain_underfoot ground;
    assert_true(terrain_world_underfoot(loaded, 70, 0, &ground) &&
                ground.material == TERRAIN_MATERIAL_SAND);

    terrain_world_config config = *terrain_world_get_config(loaded);
    remove("art/splat.png");
    assert_ok(terrain_world_configure(loaded, &config, &error)); /* it is not read again */
    assert_ok(terrain_world_config_set(&config, "map1.file", "absent.png", &error));
    assert_fails(terrain_world_configure(loaded, &config, &error), TERRAIN_ERROR_FILE,
                 "map1: absent.png");
    test_assert_same_world(world, loaded);
    terrain_world_destroy(loaded);
    terrain_world_destroy(world);
}

TEST(running_out_of_memory_leaves_the_file_as_it_was)
{
    static const char before[] = VALLEY("", "40", "") "\n[edit] ; mine\n";
    test_write_text("mine.ini", before);
    test_heap heap = {0};
    terrain_world *world = test_load_with(
        (terrain_load_options){.path = "mine.ini", .allocator = test_allocator(&heap)},
        "wind.speed=1;", NULL);
    const size_t live = heap.live;
    for (size_t step = 1, failed = 1; failed; step++) {
        heap.fail_at = heap.calls + step;
        const terrain_result result = terrain_world_save(world, "mine.ini", NULL);
        failed = result == TERRAIN_ERROR_MEMORY;
        char *text = test_read_file("mine.ini", NULL);
        assert_true(failed ? strcmp(text, before) == 0
                           : strstr(text, "[edit] ; mine\nid = 1\n") != NULL);
        assert_int_equal(heap.live, live);
        free(text);
    }
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_rewritten),
        cmocka_unit_test(layers_come_and_go_and_the_format_follows),
        cmocka_unit_test(a_path_keeps_its_spelling),
        cmocka_unit_test(edits_keep_their_comments),
        cmocka_unit_test(what_cannot_be_read_stays_as_comments),
        cmocka_unit_test(any_world_can_be_saved_over_any_other),
        cmocka_unit_test(links_and_modes_stay_and_a_read_only_file_is_refused),
        cmocka_unit_test(a_grass_map_is_saved_in_lines_that_1_0_skips),
        cmocka_unit_test(artists_maps_are_named_from_the_file),
        cmocka_unit_test(running_out_of_memory_leaves_the_file_as_it_was),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
