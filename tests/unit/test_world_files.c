#define _XOPEN_SOURCE 700

#include "support/files.h"
#include "support/recipes.h"

#include "world/settings/table.h"

#include <glob.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void check_bytes(const char *text, size_t size, const char *preset, const char *settings)
{
    terrain_world *loaded, *expected = test_world(preset, settings);
    assert_ok(terrain_world_load_memory(text, size, &loaded, &error));
    test_assert_same_world(loaded, expected);
    terrain_world_destroy(loaded);
    terrain_world_destroy(expected);
}

static void check_text(const char *text, const char *preset, const char *settings)
{
    check_bytes(text, strlen(text), preset, settings);
}

/* Saves and loads a world, and returns the copy. */
static terrain_world *round_trip(const terrain_world *world, const char *path)
{
    assert_ok(terrain_world_save(world, path, &error));
    terrain_world *loaded = test_load(path, "");
    test_assert_same_world(world, loaded);
    return loaded;
}

TEST(short_files_change_a_preset_or_replace_the_default_layers)
{
    check_text("preset = alps", "alps", "");
    check_text("seed = 7", "default", "world.seed=7;");
    check_text("layer2.octaves=3\n[world]\npreset=dunes", "dunes", "layer2.octaves=3;");
    test_write_text("own.ini", "[layer1]\n[layer2]\namplitude = 5\n");
    terrain_world_config config;
    assert_ok(terrain_world_config_load("own.ini", &config, &error));
    assert_int_equal(config.layer_count, 2);
    assert_near(config.layers[0].wavelength, terrain_height_layer_defaults().wavelength, 0);
    assert_near(config.layers[1].amplitude, 5, 0);
    assert_int_equal(config.grass_count, terrain_world_defaults().grass_count);
}

TEST(spelling_changes_nothing)
{
    static const char *const texts[] = {
        "\ufeffformat = 1\r\npreset = hills\r\n[layer1]\r\namplitude = 7.5\r\n",
        "preset\u00a0=\u00a0hills\n\u00a0layer1.amplitude = 7.5\u00a0; a",
        "preset=hills\r[layer1]\ramplitude=7.5",
        "\tPRESET\t=\tHills\n  [ Layer 1 ]\n\t\toctaves = 1\n\t\tAmplitude:\t+75E-1\t\n",
        "preset = \"hills\" ; a\n[layer1] # b\n# c\n; amplitude = 1\namplitude = '7.5' # d\n",
        "preset = hills;a\n[layer1]\namplitude = 7.5#b\n[sky]\n[layer1]\noctaves = 1.0 ; c",
    };
    for (size_t i = 0; i < COUNT(texts); i++)
        check_text(texts[i], "hills", "layer1.amplitude=7.5;");
    check_bytes("\xff\xfes\0e\0e\0d\0=\0\x39\0", 14, "default", "world.seed=9;");

    char text[9000];
    snprintf(text, sizeof text, ";%6000s=\nseed =%2000s", "x", "9");
    check_text(text, "default", "world.seed=9;");
}

TEST(errors_give_the_file_the_line_and_the_cause)
{
    static const struct {
        const char *text;
        terrain_result code;
        const char *words;
    } cases[] = {
        {"[layer1]\n\namplitud = 3", TERRAIN_ERROR_FORMAT,
         "bad.ini:3: unknown setting \"layer1.amplitud\"; the nearest is \"layer1.amplitude\""},
        {"prest = alps", TERRAIN_ERROR_FORMAT, "nearest is \"preset\""},
        {"\n[watr]", TERRAIN_ERROR_FORMAT, ":2: unknown section [watr]; the nearest is [water]"},
        {"[layer]", TERRAIN_ERROR_FORMAT, "the nearest is [layer1]"},
        {"seed=1\n[world]\nSEED=1", TERRAIN_ERROR_FORMAT, ":3: \"SEED\" is a duplicate: line 1"},
        {"preset=alps\npreset=dunes", TERRAIN_ERROR_FORMAT, ":2: \"preset\" is a duplicate"},
        {"spacing = 1,5", TERRAIN_ERROR_FORMAT, ":1: world.spacing: \"1,5\" has a comma"},
        {"[layer1]\noctaves = 17", TERRAIN_ERROR_FORMAT, ":2: layer1.octaves: 17 is out of range"},
        {"spacing = nan", TERRAIN_ERROR_FORMAT, "not a number"},
        {"spacing =", TERRAIN_ERROR_FORMAT, "expected one number"},
        {"new = 1\nformat = 3\n<>", TERRAIN_ERROR_UNSUPPORTED, ":2: format 3 needs a newer"},
        {"preset = alp", TERRAIN_ERROR_FORMAT, "alps"},
        {"seed = 1\nseed 2\n", TERRAIN_ERROR_FORMAT, ":2: expected key = value"},
        {"[sky\n", TERRAIN_ERROR_FORMAT, ":1: expected [section]"},
        {"[sky] clouds = 1", TERRAIN_ERROR_FORMAT, "a line of its own"},
        {"biome1.name = \"a", TERRAIN_ERROR_FORMAT, "closing quote"},
        {"[layer13]", TERRAIN_ERROR_LIMIT, "layer1 to layer12"},
        {"[layer2]", TERRAIN_ERROR_FORMAT, "[layer2] comes without [layer1]"},
        {"[layer1]\n[world]\nlayer_count=0", TERRAIN_ERROR_FORMAT, "past the count on line 3"},
        {"[edit]\nradios = 1", TERRAIN_ERROR_FORMAT, ":2: unknown setting \"edit.radios\""},
        {"[edit]\nid=4\n[edit]\nid=4\n", TERRAIN_ERROR_FORMAT, ":3: edit.id: 4 is in use"},
        {"[layer1]\nfile = gone.png", TERRAIN_ERROR_FILE, "gone.png: cannot open"},
    };
    terrain_world *world;
    for (size_t i = 0; i < COUNT(cases); i++) {
        test_write_text("bad.ini", cases[i].text);
        assert_fails(terrain_world_load("bad.ini", &world, &error), cases[i].code, cases[i].words);
        assert_null(world);
    }
    assert_int_equal(truncate("bad.ini", TERRAIN_MAX_FILE_SIZE + 1), 0);
    assert_fails(terrain_world_load("bad.ini", &world, &error), TERRAIN_ERROR_LIMIT, "512 MB");
    assert_fails(terrain_world_load(NULL, &world, &error), TERRAIN_ERROR_ARGUMENT, "NULL");
}

TEST(every_preset_survives_and_owes_nothing_to_defaults)
{
    for (uint32_t i = 0; terrain_preset_name(i); i++) {
        terrain_world *world = test_world(terrain_preset_name(i), "plates.steps=2;");
        terrain_world *loaded = round_trip(world, "preset.ini");
        size_t size, length;
        char *text = test_read_file("preset.ini", &size), *again = malloc(size + 1);
        const bool is_of_1_0 = i < 10;
        assert_contains(text,
                        is_of_1_0 ? "format = 1\npreset = none\n" : "format = 2\npreset = none\n");
        assert_non_null(strstr(text, "\nterrace_steps = 4\n"));
        assert_fails(terrain_world_save_memory(loaded, again, size, &length, &error),
                     TERRAIN_ERROR_LIMIT, "needs");
        assert_ok(terrain_world_save_memory(loaded, again, length + 1, &length, &error));
        assert_string_equal(again, text);
        free(text);
        free(again);
        terrain_world_destroy(loaded);
        terrain_world_destroy(world);
    }
}

static void assert_same_settings(const terrain_world_config *a, const terrain_world_config *b)
{
    const terrain_section *section;
    for (uint32_t i = 0; (section = terrain_world_section(i)); i++) {
        for (uint32_t instance = 0; instance < trn_section_count(section, a); instance++) {
            for (size_t row = 0; row < section->setting_count; row++) {
                const terrain_setting *setting = &section->settings[row];
                const size_t at = trn_place_offset((trn_setting_place){section, instance, setting});
                if (memcmp((const char *)a + at, (const char *)b + at, setting->size) != 0)
                    FAIL("%s.%s came back changed", section->name, setting->name);
            }
        }
    }
}

TEST(any_valid_recipe_survives_bit_for_bit)
{
    static char text[1 << 17];
    for (uint32_t number = 0; number < test_recipe_count(200); number++) {
        terrain_world *world = test_random_world(number), *loaded;
        terrain_load_options options = {.data = text, .adjust = test_supply_maps};
        assert_ok(terrain_world_save_memory(world, text, sizeof text, &options.data_size, &error));
        assert_ok(terrain_world_load_with(&options, &loaded, &error));
        assert_same_settings(terrain_world_get_config(world), terrain_world_get_config(loaded));
        test_assert_same_world(world, loaded);
        terrain_world_destroy(world);
        terrain_world_destroy(loaded);
    }
}

TEST(edits_keep_their_ids_and_order)
{
    terrain_world *world = test_world("hills", "");
    uint32_t seed = 1, id = 0;
    for (uint32_t i = 0; i < 20000; i++) {
        terrain_edit edit = terrain_edit_defaults();
        edit.kind = (terrain_edit_kind)(i % 7);
        edit.shape = (terrain_edit_shape)(i % 3);
        edit.end_x = 3 + (edit.x = test_random(&seed, -900, 900));
        edit.end_z = edit.z = test_random(&seed, -900, 900);
        edit.height = (float)test_random(&seed, 0, 3);
        assert_ok(terrain_world_add_edit(world, &edit, &id, &error));
    }
    assert_ok(terrain_world_remove_edit(world, 77, &error));
    assert_ok(terrain_world_remove_edit(world, id, &error));
    terrain_world *loaded = round_trip(world, "edits.ini");
    assert_int_equal(terrain_world_edit_count(loaded), 19998);
    for (terrain_edit edit = {0}, copy; terrain_world_edits(loaded, edit.id, &copy, 1);) {
        assert_int_equal(terrain_world_edits(world, edit.id, &edit, 1), 1);
        assert_memory_equal(&edit, &copy, sizeof edit);
    }
    const terrain_edit next = terrain_edit_defaults();
    assert_ok(terrain_world_add_edit(loaded, &next, &id, &error));
    assert_int_equal(id, 20001);
    terrain_world_destroy(loaded);
    terrain_world_destroy(world);
}

TEST(odd_names_come_back_or_are_refused)
{
    static const char *const names[] = {
        "a;b", " a ; b # c ", "x=y:z", "\"", "'q'\"\"", "[s]", "", "\\n\\", "\xc3\xa9t\xc3\xa9"};
    terrain_world_config config = test_config("hills", "");
    terrain_world *world;
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_ok(terrain_world_config_set(&config, "biome1.name", names[i], &error));
        assert_ok(terrain_world_create(&config, &world, &error));
        terrain_world *loaded = round_trip(world, "a; \"b\" =.ini");
        assert_string_equal(terrain_world_get_config(loaded)->biomes[0].name, names[i]);
        terrain_world_destroy(loaded);
        terrain_world_destroy(world);
    }
    memcpy(config.biomes[0].name, "a\nb", 4);
    assert_fails(terrain_world_create(&config, &world, &error), TERRAIN_ERROR_ARGUMENT,
                 "line break");

    test_write_text("a\\b.r16", "12345678");
    world = test_load("a\\b.r16", "");
    assert_fails(terrain_world_save(world, "a.ini", &error), TERRAIN_ERROR_UNSUPPORTED,
                 "backslash");
    terrain_world_destroy(world);
}

TEST(odd_paths_come_back_or_are_refused)
{
    static const char *const maps[] = {"a;b=c.r16", " \"q\" 'q' ; #.r16", "[s]:\xc2\xa0.r16"};
    for (size_t i = 0; i < COUNT(maps); i++) {
        test_write_text(maps[i], "12345678");
        terrain_world *world = test_load(maps[i], "");
        terrain_world_destroy(round_trip(world, "two\nlines.ini"));
        terrain_world_destroy(world);
    }
    terrain_world *world;
    assert_int_equal(mkdir("a\nb", 0777) | chdir("a\nb"), 0);
    test_write_text("map.r16", "12345678");
    assert_fails(terrain_world_load("../a\nb/map.r16", &world, &error), TERRAIN_ERROR_ARGUMENT,
                 "line break");
    world = test_load("map.r16", "");
    assert_int_equal(chdir(".."), 0);
    assert_fails(terrain_world_save(world, "refused.ini", &error), TERRAIN_ERROR_UNSUPPORTED,
                 "line break");
    assert_int_not_equal(access("refused.ini", F_OK), 0);
    terrain_world_destroy(world);
}

TEST(paths_are_relative_to_the_file)
{
    char path[512], text[512];
    assert_int_equal(mkdir("game", 0777) | mkdir("game/maps", 0777) | mkdir("game/saves", 0777), 0);
    snprintf(path, sizeof path, "game/maps/%0240d ;.r16", 1); /* longer than inih's lines */
    test_write_text(path, "12345678");
    snprintf(text, sizeof text, "[layer1]\nfile = \"maps\\%0240d ;.r16\"\n", 1);
    test_write_text("game/world.ini", text);
    terrain_world *world = test_load("game/world.ini", "");
    assert_fails(terrain_world_save(world, path, &error), TERRAIN_ERROR_ARGUMENT, "overwrite");

    assert_int_equal(chdir("game/saves"), 0);
    terrain_world_destroy(round_trip(world, "1.ini"));
    assert_int_equal(chdir("../..") | rename("game", "moved"), 0);
    terrain_world *loaded = test_load("moved/saves/1.ini", "");
    test_assert_same_world(world, loaded);
    terrain_world_destroy(loaded);
    terrain_world_destroy(world);
}

/* A limit on file size stands in for a full disk; unless its signal is ignored, it kills. */
static int save_within(const terrain_world *world, rlim_t size, void (*on_limit)(int))
{
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, on_limit);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, size});
        _exit((int)terrain_world_save(world, "kept.ini", NULL));
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

TEST(a_save_that_fails_or_is_killed_leaves_the_old_file)
{
    terrain_world *world = test_world("alps", "");
    test_write_text("kept.ini", "seed = 5");
    assert_int_equal(WEXITSTATUS(save_within(world, 50, SIG_IGN)), TERRAIN_ERROR_FILE);
    glob_t leftovers;
    assert_int_equal(glob(".*.tmp", 0, NULL, &leftovers), GLOB_NOMATCH);
    assert_int_equal(WTERMSIG(save_within(world, 50, SIG_DFL)), SIGXFSZ);
    char *text = test_read_file("kept.ini", NULL);
    assert_string_equal(text, "seed = 5");
    free(text);
    assert_fails(terrain_world_save(world, "absent/a.ini", &error), TERRAIN_ERROR_FILE,
                 "absent/a.ini");

    struct stat status;
    assert_int_equal(chmod("kept.ini", 0600) | symlink("kept.ini", "link.ini"), 0);
    terrain_world_destroy(round_trip(world, "link.ini"));
    assert_int_equal(lstat("kept.ini", &status), 0);
    assert_true(status.st_size > 50 && (status.st_mode & 0777) == 0600);
    terrain_world_destroy(world);
}

/* Builds the locale itself, as few systems have one installed. */
TEST(a_locale_with_decimal_commas_changes_nothing)
{
    test_write_text("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                              "END LC_NUMERIC\n");
    char here[4096];
    if (system("localedef -c -i source ./commas 2>/dev/null") == -1 || !getcwd(here, sizeof here))
        skip();
    setenv("LOCPATH", here, 1);
    if (!setlocale(LC_NUMERIC, "commas"))
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    terrain_world *world = test_world("canyon", "layer2.amplitude=1234.5;");
    assert_near(terrain_world_get_config(world)->layers[1].amplitude, 1234.5, 0);
    terrain_world_destroy(round_trip(world, "commas.ini"));
    setlocale(LC_NUMERIC, "C");
    terrain_world *loaded = test_load("commas.ini", "");
    test_assert_same_world(world, loaded);
    terrain_world_destroy(loaded);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_files_change_a_preset_or_replace_the_default_layers),
        cmocka_unit_test(spelling_changes_nothing),
        cmocka_unit_test(errors_give_the_file_the_line_and_the_cause),
        cmocka_unit_test(every_preset_survives_and_owes_nothing_to_defaults),
        cmocka_unit_test(any_valid_recipe_survives_bit_for_bit),
        cmocka_unit_test(edits_keep_their_ids_and_order),
        cmocka_unit_test(odd_names_come_back_or_are_refused),
        cmocka_unit_test(odd_paths_come_back_or_are_refused),
        cmocka_unit_test(paths_are_relative_to_the_file),
        cmocka_unit_test(a_save_that_fails_or_is_killed_leaves_the_old_file),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_nothing),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
