if(NOT TERRAIN_BUILD_RENDERER)
  return()
endif()

pkg_check_modules(test_gl REQUIRED IMPORTED_TARGET egl glesv2 libpng)

terrain_glob(gl_support_sources support)
add_library(test_gl_support STATIC ${gl_support_sources})
terrain_configure_target(test_gl_support)
terrain_use_internals(test_gl_support)
target_compile_definitions(test_gl_support PUBLIC EGL_NO_X11)
target_link_libraries(test_gl_support PUBLIC test_support PkgConfig::test_gl)

terrain_add_tests(. gl test_gl_support)
