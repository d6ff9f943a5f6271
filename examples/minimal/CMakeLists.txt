if(NOT TARGET example_window)
  return()
endif()

add_executable(terrain-minimal main.c)
terrain_configure_target(terrain-minimal)
target_link_libraries(terrain-minimal PRIVATE terrain::terrain example_glad glfw)
