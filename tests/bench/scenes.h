/* The scenes. docs/benchmark.md says what each figure means. */
#ifndef TESTS_BENCH_SCENES_H
#define TESTS_BENCH_SCENES_H

#include "run.h"

terrain_result scene_meadow(run *state, figures *list, terrain_error *error);
terrain_result scene_flight(run *state, figures *list, terrain_error *error);
terrain_result scene_peak(run *state, figures *list, terrain_error *error);
terrain_result scene_jump(run *state, figures *list, terrain_error *error);
terrain_result scene_valley(run *state, figures *list, terrain_error *error);
terrain_result scene_forest(run *state, figures *list, terrain_error *error);
terrain_result scene_river(run *state, figures *list, terrain_error *error);
terrain_result scene_play(run *state, figures *list, terrain_error *error);
terrain_result scene_updates(run *state, figures *list, terrain_error *error);
terrain_result scene_shimmer(run *state, figures *list, terrain_error *error);
terrain_result scene_layers(run *state, figures *list, terrain_error *error);
terrain_result scene_ground(run *state, figures *list, terrain_error *error);
terrain_result scene_grass(run *state, figures *list, terrain_error *error);
terrain_result scene_startup(run *state, figures *list, terrain_error *error);
terrain_result scene_plates(run *state, figures *list, terrain_error *error);
terrain_result scene_cpu(run *state, figures *list, terrain_error *error);

#endif
