if(NOT TARGET example_support)
  return()
endif()

add_subdirectory(cpu)
add_subdirectory(plain)
add_executable(terrain-bench comparisons.c main.c paths.c plates.c play.c report.c run.c scenes.c
  self_check.c shimmer.c startup.c updates.c)
terrain_configure_target(terrain-bench)
target_link_libraries(terrain-bench PRIVATE example_support bench_cpu bench_plain)

if(TERRAIN_BUILD_TESTS)
  add_test(NAME bench
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_bench.py $<TARGET_FILE:terrain-bench>)
  set_tests_properties(bench PROPERTIES LABELS gl TIMEOUT 900)
endif()
