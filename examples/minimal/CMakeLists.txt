if(NOT TARGET example_window OR NOT EXISTS ${PROJECT_SOURCE_DIR}/src/renderer/renderer.c)
  return()
endif()

add_executable(terrain-minimal main.c)
terrain_configure_target(terrain-minimal)
target_link_libraries(terrain-minimal PRIVATE terrain::terrain example_glad glfw)
