terrain_add_tests(. unit)
target_compile_definitions(test_corrections PRIVATE
  FORMAT_1="${CMAKE_CURRENT_SOURCE_DIR}/format_1/")
