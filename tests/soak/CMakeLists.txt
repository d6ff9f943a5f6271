# Programs that take too long for ctest. They are left in tests/soak in the build folder.
function(add_long_program name)
  add_executable(${name} ${name}.c)
  terrain_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
add_long_program(growth test_support PkgConfig::png)
if(TERRAIN_BUILD_RENDERER)
  add_long_program(soak test_gl_support)
endif()
