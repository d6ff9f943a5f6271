if(NOT TARGET example_window OR NOT EXISTS ${PROJECT_SOURCE_DIR}/src/renderer/renderer.c)
  return()
endif()

add_executable(terrain-viewer main.c interactive.c options.c pilot.c viewer.c)
terrain_configure_target(terrain-viewer)
target_link_libraries(terrain-viewer PRIVATE example_window)
