# Programs that draw link example_support, and example_window if they open a window. Either target
# is missing where its dependencies are, and the programs that need it are then left out.

include(support/Shaders.cmake)

# Lets a target that compiles support/world_options.c open every format.
function(example_use_import target)
  if(TARGET terrain::import)
    target_compile_definitions(${target} PRIVATE WITH_IMPORT)
    target_link_libraries(${target} PRIVATE terrain::import)
  endif()
endfunction()

if(ANDROID)
  set(egl_FOUND TRUE)
  set(egl_library EGL)
else()
  find_package(PkgConfig REQUIRED)
endif()

if(TERRAIN_BUILD_RENDERER AND NOT ANDROID)
  pkg_check_modules(egl IMPORTED_TARGET egl)
  set(egl_library PkgConfig::egl)
  find_package(glfw3 3.3 QUIET)
  if(NOT egl_FOUND)
    message(STATUS "EGL was not found: the programs that draw are left out")
  elseif(NOT glfw3_FOUND)
    message(STATUS "GLFW 3.3 was not found: the programs that open a window are left out")
  endif()
endif()

if(TERRAIN_BUILD_RENDERER AND egl_FOUND)
  # The programs' own loader, as any game would have. The library's is private.
  set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
  terrain_generate_glad(${glad})
  add_library(example_glad STATIC ${glad}/src/gles2.c)
  target_include_directories(example_glad SYSTEM PUBLIC ${glad}/include)

  add_library(example_support STATIC
    support/arguments.c support/camera.c support/clock.c support/failure.c support/flyover.c
    support/frame.c support/headless.c support/render_options.c support/screenshot.c
    support/shader_program.c support/world_options.c)
  terrain_configure_target(example_support)
  example_use_import(example_support)
  # stb's JPEG writer shifts bits out of a signed integer.
  set_property(SOURCE support/screenshot.c PROPERTY COMPILE_OPTIONS
    $<$<C_COMPILER_ID:GNU,Clang>:-fwrapv>)
  target_include_directories(example_support PUBLIC support)
  target_include_directories(example_support SYSTEM PUBLIC ${cglm_INCLUDE_DIRS} ${stb_INCLUDE_DIRS})
  target_link_libraries(example_support PUBLIC
    terrain::terrain example_glad ${egl_library} $<$<BOOL:${TERRAIN_MATH_LIBRARY}>:m>)

  if(glfw3_FOUND)
    add_library(example_window STATIC support/sketch.c support/window.c)
    terrain_configure_target(example_window)
    target_compile_definitions(example_window PUBLIC GLFW_INCLUDE_NONE)
    target_link_libraries(example_window PUBLIC example_support glfw)
  endif()
endif()

if(ANDROID)
  add_subdirectory(android)
else()
  terrain_add_subdirectories()
endif()
