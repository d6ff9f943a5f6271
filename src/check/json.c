#include "check/json.h"

#include <math.h>
#include <stdio.h>

/* A driver's strings and logs may hold anything, in any encoding, so all but ASCII is escaped. */
static void write_string(trn_text *text, const char *string)
{
    trn_text_append(text, "\"", 1);
    for (; string && *string; string++) {
        const unsigned char byte = (unsigned char)*string;
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            trn_text_format(text, "\\u%04x", byte);
        else
            trn_text_append(text, string, 1);
    }
    trn_text_append(text, "\"", 1);
}

static void write_member(trn_text *text, const char *before, const char *name, const char *value)
{
    trn_text_format(text, "%s\"%s\": ", before, name);
    write_string(text, value);
}

/* printf would write the locale's decimal comma. */
static void write_milliseconds(trn_text *text, const char *name, double seconds)
{
    char number[TRN_NUMBER_SIZE];
    trn_number_format(round(seconds * 1e6) / 1e3, false, number);
    trn_text_format(text, ", \"%s_ms\": %s", name, number);
}

static void write_trials(trn_text *text, const terrain_check_report *report)
{
    static const char *const verdicts[] = {"passed", "failed", "skipped"};
    trn_text_format(text, ",\n  \"trials\": [");
    for (uint32_t i = 0; i < report->trial_count; i++) {
        const terrain_check_trial *trial = &report->trials[i];
        write_member(text, i ? ",\n    {" : "\n    {", "name", trial->name);
        write_member(text, ", ", "verdict", verdicts[trial->verdict]);
        write_member(text, ", ", "detail", trial->detail);
        trn_text_format(text, "}");
    }
    trn_text_format(text, "\n  ]");
}

static void write_paths(trn_text *text, const terrain_check_report *report,
                        const terrain_check_config *config)
{
    trn_text_format(text, ",\n  \"width\": %u,\n  \"height\": %u,\n  \"paths\": [",
                    (unsigned)config->width, (unsigned)config->height);
    for (uint32_t i = 0; i < report->path_count; i++) {
        const terrain_check_path *path = &report->paths[i];
        write_member(text, i ? ",\n    {" : "\n    {", "name", path->name);
        trn_text_format(text, ", \"frames\": %u", (unsigned)path->frames);
        write_milliseconds(text, "median", path->median);
        write_milliseconds(text, "p99", path->percentile_99);
        write_milliseconds(text, "worst", path->worst);
        write_milliseconds(text, "sustained", path->sustained);
        trn_text_format(text, "}");
    }
    trn_text_format(text, "\n  ]");
}

static void write_settings(trn_text *text, const terrain_renderer_config *config)
{
    const char *before = "\n    ";
    const terrain_section *section;
    trn_text_format(text, ",\n  \"settings\": {");
    for (uint32_t index = 0; (section = terrain_renderer_section(index)); index++) {
        for (size_t i = 0; i < section->setting_count; i++) {
            char key[128], value[256];
            snprintf(key, sizeof key, "%s.%s", section->name, section->settings[i].name);
            if (terrain_renderer_config_get(config, key, value, sizeof value, NULL) != TERRAIN_OK)
                continue;
            write_member(text, before, key, value);
            before = ",\n    ";
        }
    }
    trn_text_format(text, "\n  }");
}

static void write_extensions(trn_text *text, const trn_gl *gl)
{
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    trn_text_format(text, ",\n  \"extensions\": [");
    for (GLint i = 0; i < count; i++) {
        trn_text_format(text, "%s", i ? ",\n    " : "\n    ");
        write_string(text, (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i));
    }
    trn_text_format(text, "\n  ]");
}

void trn_check_write_json(trn_text *text, const terrain_check_report *report,
                          const terrain_check_config *config, const trn_stage *stage)
{
    write_member(text, "{\n  ", "version", terrain_version());
    trn_text_format(text, ",\n  \"finished\": %s,\n  \"passed\": %s",
                    report->finished ? "true" : "false", report->passed ? "true" : "false");
    write_member(text, ",\n  ", "vendor", report->vendor);
    write_member(text, ",\n  ", "gpu", report->gpu);
    write_member(text, ",\n  ", "driver", report->driver);
    trn_text_format(text, ",\n  \"world_hash\": \"%016llx\"",
                    (unsigned long long)terrain_world_hash(stage->world));
    write_trials(text, report);
    write_paths(text, report, config);
    write_settings(text, &config->renderer);
    write_extensions(text, &stage->gpu.gl);
    trn_text_format(text, "\n}\n");
}
