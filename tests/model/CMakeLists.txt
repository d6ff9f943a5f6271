if(NOT TARGET example_support)
  return()
endif()

add_library(model_trace STATIC geometry.c resources.c trace.c twins.c)
target_compile_definitions(model_trace PRIVATE EGL_NO_X11)
target_link_libraries(model_trace PUBLIC example_support)
terrain_configure_target(model_trace)

# The half of scripts/phone-model that draws.
add_executable(terrain-model-walk views.c walk.c)
add_executable(model_known_scene known_scene.c)
example_add_shaders(model_known_scene known_scene.vert known_scene.frag)
set_target_properties(model_known_scene PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(program terrain-model-walk model_known_scene)
  terrain_configure_target(${program})
  target_link_libraries(${program} PRIVATE model_trace)
endforeach()

add_test(NAME phone_model COMMAND Python3::Interpreter -B
  ${CMAKE_CURRENT_SOURCE_DIR}/test_model.py $<TARGET_FILE:model_known_scene>)
set_tests_properties(phone_model PROPERTIES LABELS model TIMEOUT 900)
