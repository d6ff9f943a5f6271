if(NOT TARGET example_window)
  return()
endif()

add_executable(terrain-deferred main.c targets.c)
terrain_configure_target(terrain-deferred)
target_link_libraries(terrain-deferred PRIVATE example_window)
example_add_shaders(terrain-deferred ../support/screen.vert ball.vert ball.frag light.frag)
