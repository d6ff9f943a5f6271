if(NOT TARGET terrain-deferred)
  return()
endif()
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
terrain_add_tests(. gl PkgConfig::png)
add_dependencies(test_sketches terrain-deferred terrain-noise)
target_compile_definitions(test_sketches PRIVATE
  DEFERRED="$<TARGET_FILE:terrain-deferred>" NOISE="$<TARGET_FILE:terrain-noise>")
