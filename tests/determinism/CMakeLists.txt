# scripts/check-determinism builds the same program with other compilers, and for arm64.
add_executable(test_determinism main.c)
terrain_configure_target(test_determinism)
terrain_use_internals(test_determinism)
set_target_properties(test_determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_determinism PRIVATE terrain_internals m)
add_test(NAME test_determinism COMMAND test_determinism)

# The same program in a game that asks for fast math.
add_test(NAME package_fast_math COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/game ${CMAKE_CURRENT_BINARY_DIR}/game
  --build-generator ${CMAKE_GENERATOR} --build-noclean
  --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} "-DCMAKE_C_FLAGS=-O1 -ffast-math"
  --test-command game)

# A change to one of these hashes moves the land, the rivers or the trees of saved worlds.
set(hashes
  "recipe: land 152a1a370992535f"
  "erosion: land d5a997b01feeb302"
  "highlands: land 80ae748e53acf7c9"
  "lakeland: land 95d56d9acd9f9436"
  "mesas: land 7c7bb99f800d38c9")
list(JOIN hashes ".*\n" expected)
set_tests_properties(test_determinism PROPERTIES LABELS unit PASS_REGULAR_EXPRESSION "${expected}")
set_tests_properties(package_fast_math PROPERTIES
  LABELS package TIMEOUT 900 PASS_REGULAR_EXPRESSION "${expected}")
