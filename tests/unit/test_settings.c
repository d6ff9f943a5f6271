#include "support/testing.h"

#include "base/text.h"
#include "world/settings/table.h"

#include <stdio.h>

typedef void visitor(const terrain_setting *setting, const char *key, void *user);

static void each_setting(visitor *visit, void *user)
{
    const terrain_section *section;
    for (uint32_t i = 0; (section = terrain_world_section(i)); i++) {
        for (size_t row = 0; row < section->setting_count; row++) {
            char key[64];
            snprintf(key, sizeof key, "%s%s.%s", section->name, section->stride ? "2" : "",
                     section->settings[row].name);
            visit(&section->settings[row], key, user);
        }
    }
}

static void check_row(const terrain_setting *setting, const char *key, void *config)
{
    char value[1024];
    assert_ok(terrain_world_config_set(config, key, setting->default_value, &error));
    assert_ok(terrain_world_config_get(config, key, value, sizeof value, &error));
    assert_string_equal(value, setting->default_value);
    assert_true(setting->size <= TRN_LARGEST_SETTING);
    assert_int_equal(setting->help[strlen(setting->help) - 1], '.');
    if (setting->type == TERRAIN_SETTING_TEXT)
        return;
    assert_fails(terrain_world_config_set(config, key, "1e39", &error), TERRAIN_ERROR_ARGUMENT,
                 key);
    assert_fails(terrain_world_config_set(config, key, "", &error), TERRAIN_ERROR_ARGUMENT, key);
}

TEST(every_default_is_in_range_and_every_row_is_checked)
{
    terrain_world_config config = terrain_world_defaults();
    each_setting(check_row, &config);
}

TEST(errors_name_the_cause_and_change_nothing)
{
    static const char *const cases[][3] = {
        {"layer9.octaves", "0", "layer9.octaves: 0 is out of range (1 to 16)"},
        {"layer1.octaves", "2.5", "not a whole number"},
        {"layer1.wavelength", "1,5", "write decimals with a point"},
        {"layer1.wavelength", "inf", "not a number"},
        {"layer1.noise", "perlin", "simplex, gradient, value, worley"},
        {"water.color", "1 1", "three numbers"},
        {"water.enabled", "maybe", "true or false"},
        {"wind.sped", "1", "the nearest is \"wind.speed\""},
        {"clouds", "1", "the nearest is \"sky.clouds\""},
        {"biome1.name", "a name that is far too long to be held", "longer than 31 bytes"},
    };
    terrain_world_config config = terrain_world_defaults(), before;
    memcpy(&before, &config, sizeof config);
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_fails(terrain_world_config_set(&config, cases[i][0], cases[i][1], &error),
                     TERRAIN_ERROR_ARGUMENT, cases[i][2]);
    assert_memory_equal(&config, &before, sizeof config);

    terrain_world *world;
    config.layers[0].amplitude = NAN;
    assert_fails(terrain_world_create(&config, &world, &error), TERRAIN_ERROR_ARGUMENT,
                 "layer1.amplitude");
}

TEST(numbers_read_back_exactly)
{
    uint32_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const double value = test_random(&seed, -1, 1) * pow(10, test_random(&seed, -44, 13));
        char text[TRN_NUMBER_SIZE];
        double read;
        trn_number_format(value, false, text);
        assert_true(trn_number_parse(text, &read) && read == value);
        trn_number_format((float)value, true, text);
        assert_true(trn_number_parse(text, &read) && (float)read == (float)value);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_is_in_range_and_every_row_is_checked),
        cmocka_unit_test(errors_name_the_cause_and_change_nothing),
        cmocka_unit_test(numbers_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
