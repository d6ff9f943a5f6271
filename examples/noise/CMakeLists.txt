if(NOT TARGET example_window)
  return()
endif()

add_executable(terrain-noise main.c)
terrain_configure_target(terrain-noise)
target_link_libraries(terrain-noise PRIVATE example_window)
example_add_shaders(terrain-noise ../support/screen.vert map.frag)
