/* Times heights in two builds of the shared library. They take turns in one process, so that the
 * machine's other load falls on both. It fails unless they give the same bits. */
#define _POSIX_C_SOURCE 200809L
#include <terrain/query.h>

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    TURNS = 100,
    SIDE = 128,
    POINTS = SIDE * SIDE
};

#define SIMPLEX "preset = none\n[layer1]\noctaves = 8\nwavelength = "

/* Each lies on a mountain of the default world, where every layer counts. */
#define X (-300.0)
#define Z (-4200.0)

static const struct job {
    const char *name, *world;
    bool grid;
} jobs[] = {
    {"one height, default world", "preset = default", false},
    {"grid, default world", "preset = default", true},
    {"grid, 8 simplex octaves from 256 m", SIMPLEX "256", true},
    {"grid, 8 simplex octaves from 1000 m", SIMPLEX "1000", true},
    {"grid, 8 simplex octaves from 4000 m", SIMPLEX "4000", true},
};

typedef struct build {
    terrain_result (*load)(const char *, size_t, terrain_world **, terrain_error *);
    void (*destroy)(terrain_world *);
    double (*height)(const terrain_world *, double, double);
    terrain_result (*sample)(const terrain_world *, const terrain_grid *, const terrain_samples *,
                             terrain_error *);
    terrain_world *world;
    double heights[POINTS], seconds;
} build;

static bool open_build(const char *path, build *self)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return false;
    *(void **)&self->load = dlsym(library, "terrain_world_load_memory");
    *(void **)&self->destroy = dlsym(library, "terrain_world_destroy");
    *(void **)&self->height = dlsym(library, "terrain_world_height");
    *(void **)&self->sample = dlsym(library, "terrain_world_sample_grid");
    return self->load && self->destroy && self->height && self->sample;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void take_turn(build *self, const struct job *job)
{
    const double start = now();
    if (job->grid)
        self->sample(self->world, &(terrain_grid){X, Z, 0.5, 0.5, SIDE, SIDE},
                     &(terrain_samples){.heights = self->heights}, NULL);
    for (int i = 0; !job->grid && i < POINTS; i++)
        self->heights[i] = self->height(self->world, X + 0.01 * i, Z + 0.3);
    self->seconds = fmin(self->seconds, now() - start);
}

static bool compare(build builds[2], const struct job *job)
{
    for (int i = 0; i < 2; i++) {
        builds[i].seconds = INFINITY;
        if (builds[i].load(job->world, strlen(job->world), &builds[i].world, NULL) != TERRAIN_OK)
            return false;
    }
    for (int turn = 0; turn < 2 * TURNS; turn++)
        take_turn(&builds[turn % 2], job);
    printf("%-36s %7.1f ns, then %7.1f ns: %.2f times as fast\n", job->name,
           1e9 * builds[0].seconds / POINTS, 1e9 * builds[1].seconds / POINTS,
           builds[0].seconds / builds[1].seconds);
    bool same = true;
    for (int i = 0; i < POINTS; i++)
        same &= builds[0].heights[i] == builds[1].heights[i];
    for (int i = 0; i < 2; i++)
        builds[i].destroy(builds[i].world);
    return same;
}

int main(int count, char **arguments)
{
    static build builds[2];
    if (count != 3 || !open_build(arguments[1], &builds[0]) ||
        !open_build(arguments[2], &builds[1])) {
        fprintf(stderr, "%s\n", count != 3 ? "usage: against OLD.so NEW.so" : dlerror());
        return 2;
    }
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (!compare(builds, &jobs[i])) {
            fprintf(stderr, "%s: the builds differ\n", jobs[i].name);
            return 1;
        }
    }
    return 0;
}
