if(NOT TARGET terrain-viewer)
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(TERRAIN_XVFB_RUN xvfb-run REQUIRED)
find_program(TERRAIN_XDOTOOL xdotool REQUIRED)
set(on_display ${TERRAIN_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1024x768x24 -noreset")

function(viewer_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS viewer TIMEOUT 900
    ENVIRONMENT "PYTHONDONTWRITEBYTECODE=1;TERRAIN_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

# These link the public library, as the programs do, and take only macros from tests/support.
function(viewer_add_executable name source)
  add_executable(${name} ${source})
  terrain_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${name} PRIVATE ..)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

viewer_add_executable(test_pilot test_pilot.c viewer_parts PkgConfig::cmocka)
viewer_add_test(test_pilot test_pilot)
viewer_add_executable(test_brush test_brush.c viewer_parts PkgConfig::cmocka)
viewer_add_test(test_brush test_brush)

set(python ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR})
viewer_add_test(viewer_command_line ${python}/command_line.py)
viewer_add_test(viewer_models ${python}/models.py)
viewer_add_test(minimal_window ${on_display} ${python}/window.py Minimal)
if(TARGET terrain-game)
  viewer_add_test(example_windows ${on_display} ${python}/window.py Examples)
endif()

viewer_add_executable(plain-viewer ${PROJECT_SOURCE_DIR}/examples/viewer/inspector_absent.c
  viewer_program)
viewer_add_test(viewer_keys ${on_display} ${python}/window.py Keys)
if(TARGET imgui_backends)
  viewer_add_test(viewer_inspector ${on_display} ${python}/window.py Inspector)
endif()
