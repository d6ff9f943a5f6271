# scripts/check-determinism builds the same program with other compilers, and for arm64.
add_executable(test_determinism main.c)
terrain_configure_target(test_determinism)
terrain_use_internals(test_determinism)
set_target_properties(test_determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_determinism PRIVATE terrain_internals m)
add_test(NAME test_determinism COMMAND test_determinism)
# A change to this hash moves the land under every saved world.
set_tests_properties(test_determinism PROPERTIES
  LABELS unit PASS_REGULAR_EXPRESSION "^recipe: land 152a1a370992535f")
