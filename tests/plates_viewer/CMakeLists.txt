# The viewer's parts for the plates, which need no window.
if(NOT TARGET test_gl_support)
  return()
endif()

set(examples ${PROJECT_SOURCE_DIR}/examples)
terrain_add_tests(. gl test_gl_support)
target_sources(test_plates_viewer PRIVATE ${examples}/viewer/plates_control.c
  ${examples}/viewer/plates_overlay.c ${examples}/support/failure.c)
target_include_directories(test_plates_viewer PRIVATE ${examples}/viewer ${examples}/support)
