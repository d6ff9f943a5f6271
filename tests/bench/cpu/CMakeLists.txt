# The world's speed figures, as a library for terrain-bench.
add_library(bench_cpu STATIC cpu.c evaluator_scalar.c)
terrain_configure_target(bench_cpu)
terrain_use_internals(bench_cpu)
target_include_directories(bench_cpu PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_cpu PUBLIC terrain_internals m)
set_property(SOURCE evaluator_scalar.c PROPERTY COMPILE_OPTIONS
  -fno-tree-vectorize -fno-tree-slp-vectorize)

# ./against builds this program itself. Compiling it here too gives it the project's warnings and an
# entry for clang-tidy.
if(TERRAIN_BUILD_TESTS)
  add_library(bench_against OBJECT against.c)
  terrain_configure_target(bench_against)
  target_include_directories(bench_against PRIVATE ${PROJECT_SOURCE_DIR}/include)
endif()
