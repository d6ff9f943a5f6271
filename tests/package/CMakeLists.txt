if(NOT TERRAIN_BUILD_RENDERER OR NOT TERRAIN_INSTALL)
  return()
endif()

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
terrain_generate_glad(${glad})

# The tests build host/ as a project of its own. Compiling it here too gives it the project's
# warnings and an entry for clang-tidy.
pkg_check_modules(sdl2 REQUIRED sdl2)
file(GLOB sources CONFIGURE_DEPENDS host/*.c)
add_library(package_host OBJECT ${sources} ${glad}/include/glad/gles2.h)
terrain_configure_target(package_host)
target_include_directories(package_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(package_host SYSTEM PRIVATE
  ${glad}/include ${stb_INCLUDE_DIRS} ${sdl2_INCLUDE_DIRS})

foreach(case archive subdirectory_static git_shared source_archive glad_1)
  add_test(NAME package_${case}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${case} ${PROJECT_BINARY_DIR} ${glad})
  set_tests_properties(package_${case} PROPERTIES LABELS package TIMEOUT 900)
endforeach()
# The archive holds this build's objects, which may need its sanitizers to link.
set_tests_properties(package_archive PROPERTIES ENVIRONMENT
  "CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
