if(NOT TARGET example_support)
  return()
endif()

# Elsewhere the app is built only for the tests, which run it against a mock of Android.
if(NOT ANDROID AND NOT TERRAIN_BUILD_TESTS)
  return()
endif()

add_library(terrain_flyover SHARED
  activity.c app.c display.c files.c graph.c menu.c overlay.c self_check.c touch.c ../viewer/pilot.c)
terrain_configure_target(terrain_flyover)
example_add_shaders(terrain_flyover overlay.vert overlay.frag)
target_include_directories(terrain_flyover PRIVATE ../viewer)
target_link_libraries(terrain_flyover PRIVATE example_support)
target_link_options(terrain_flyover PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,--gc-sections)
set_target_properties(example_support example_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(ANDROID)
  target_link_libraries(terrain_flyover PRIVATE android log)
  terrain_align_for_android(terrain_flyover)
endif()
