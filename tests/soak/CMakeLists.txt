# Too long for ctest: run tests/soak/soak in the build folder.
if(NOT TERRAIN_BUILD_RENDERER)
  return()
endif()

add_executable(soak soak.c)
terrain_configure_target(soak)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(soak PRIVATE test_gl_support)
