if(NOT TARGET example_window)
  return()
endif()
include(../support/Shaders.cmake)

add_executable(terrain-noise main.c ../support/sketch.c)
terrain_configure_target(terrain-noise)
target_link_libraries(terrain-noise PRIVATE example_window)
example_add_shaders(terrain-noise ../support/screen.vert map.frag)
