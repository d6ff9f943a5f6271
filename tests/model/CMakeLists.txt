if(NOT TARGET example_support)
  return()
endif()

# The half of scripts/phone-model that draws.
add_executable(terrain-model-walk walk.c trace.c ../bench/paths.c)
terrain_configure_target(terrain-model-walk)
target_include_directories(terrain-model-walk PRIVATE ../bench)
target_compile_definitions(terrain-model-walk PRIVATE EGL_NO_X11)
target_link_libraries(terrain-model-walk PRIVATE example_support)

add_test(NAME phone_model COMMAND Python3::Interpreter -B
  ${CMAKE_CURRENT_SOURCE_DIR}/test_model.py $<TARGET_FILE:terrain-model-walk>)
set_tests_properties(phone_model PROPERTIES LABELS gl TIMEOUT 900)
