/* The benchmark's figures, as a table and as JSON. */
#ifndef TESTS_BENCH_REPORT_H
#define TESTS_BENCH_REPORT_H

#include <terrain/common.h>

enum {
    REPORT_MAX_SCENES = 20,
    REPORT_MAX_FIGURES = 48
};

typedef struct figure {
    char name[64]; /* ends with its unit, if it has one */
    double value;  /* NaN where there is none */
} figure;

typedef struct figures {
    const char *scene;
    figure entries[REPORT_MAX_FIGURES];
    int count;
} figures;

typedef struct report {
    char renderer[256], driver[256]; /* empty if no scene needed OpenGL */
    const char *world, *quality;
    const char *const *settings;
    int setting_count;
    uint32_t seed, width, height, samples;
    figures scenes[REPORT_MAX_SCENES];
    int scene_count;
} report;

void figures_add(figures *list, const char *name, double value);

void report_print(const report *results);
terrain_result report_save(const report *results, const char *path, terrain_error *error);

#endif
