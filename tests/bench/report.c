#include "report.h"

#include "failure.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void figures_add(figures *list, const char *name, double value)
{
    assert(list->count < REPORT_MAX_FIGURES);
    figure *entry = &list->entries[list->count++];
    snprintf(entry->name, sizeof entry->name, "%s", name);
    entry->value = value;
}

static double find_value(const figures *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->entries[i].name, name) == 0)
            return list->entries[i].value;
    return NAN;
}

static int decimals(double value)
{
    return value == floor(value) || fabs(value) >= 1000 ? 0 : 3;
}

static void print_row(const figures *scenes, int count, const char *name)
{
    printf("%-42s", name);
    for (int i = 0; i < count; i++) {
        const double value = find_value(&scenes[i], name);
        if (isfinite(value))
            printf(" %11.*f", decimals(value), value);
        else
            printf(" %11s", "-");
    }
    putchar('\n');
}

/* A column for each scene, and a row for each figure that any of them has. */
static void print_table(const figures *scenes, int count)
{
    printf("\n%-42s", "");
    for (int i = 0; i < count; i++)
        printf(" %11s", scenes[i].scene);
    putchar('\n');
    for (int i = 0; i < count; i++) {
        for (int row = 0; row < scenes[i].count; row++) {
            const char *name = scenes[i].entries[row].name;
            bool printed = false;
            for (int earlier = 0; earlier < i; earlier++)
                printed |= !isnan(find_value(&scenes[earlier], name));
            if (!printed)
                print_row(scenes, count, name);
        }
    }
}

void report_print(const report *results)
{
    printf("libterrain %s, world %s, seed %u", terrain_version(), results->world, results->seed);
    for (int i = 0; i < results->setting_count; i++)
        printf(", %s", results->settings[i]);
    putchar('\n');
    if (results->renderer[0])
        printf("%s, %s\nquality %s, %ux%u, samples %u\n", results->renderer, results->driver,
               results->quality, results->width, results->height, results->samples);

    /* Neighbours whose first figure is the same share a table. */
    const figures *scenes = results->scenes;
    for (int first = 0, end = 1; end <= results->scene_count; end++) {
        if (end < results->scene_count &&
            strcmp(scenes[first].entries[0].name, scenes[end].entries[0].name) == 0)
            continue;
        print_table(&scenes[first], end - first);
        first = end;
    }
}

static void write_string(FILE *file, const char *before, const char *text)
{
    fprintf(file, "%s\"", before);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            fprintf(file, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, file);
    }
    fputc('"', file);
}

static void write_scene(FILE *file, const figures *list)
{
    write_string(file, "\n    {\n      \"name\": ", list->scene);
    for (int i = 0; i < list->count; i++) {
        const double value = list->entries[i].value;
        write_string(file, ",\n      ", list->entries[i].name);
        if (isfinite(value))
            fprintf(file, ": %.10g", value);
        else
            fputs(": null", file);
    }
    fputs("\n    }", file);
}

static void write_report(FILE *file, const report *results)
{
    write_string(file, "{\n  \"version\": ", terrain_version());
    if (results->renderer[0]) {
        write_string(file, ",\n  \"renderer\": ", results->renderer);
        write_string(file, ",\n  \"driver\": ", results->driver);
        write_string(file, ",\n  \"quality\": ", results->quality);
        fprintf(file, ",\n  \"width\": %u,\n  \"height\": %u,\n  \"samples\": %u", results->width,
                results->height, results->samples);
    }
    write_string(file, ",\n  \"world\": ", results->world);
    fprintf(file, ",\n  \"seed\": %u,\n  \"settings\": [", results->seed);
    for (int i = 0; i < results->setting_count; i++)
        write_string(file, i ? ", " : "", results->settings[i]);
    fputs("],\n  \"scenes\": [", file);
    for (int i = 0; i < results->scene_count; i++) {
        fputs(i ? "," : "", file);
        write_scene(file, &results->scenes[i]);
    }
    fputs("\n  ]\n}\n", file);
}

terrain_result report_save(const report *results, const char *path, terrain_error *error)
{
    FILE *file = fopen(path, "w");
    if (file) {
        write_report(file, results);
        const bool written = !ferror(file);
        if (fclose(file) == 0 && written)
            return TERRAIN_OK;
    }
    return FAILURE(error, TERRAIN_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
}
