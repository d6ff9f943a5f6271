if(NOT TARGET example_window)
  return()
endif()

option(TERRAIN_VIEWER_INSPECTOR "Give the viewer its panel, if Dear ImGui and C++ are found" ON)

# All but the window, so that tests can link it.
add_library(viewer_parts STATIC
  brush.c editor.c map.c options.c pilot.c plates_control.c plates_overlay.c viewer.c world_file.c)
terrain_configure_target(viewer_parts)
target_include_directories(viewer_parts PUBLIC .)
target_link_libraries(viewer_parts PUBLIC example_support)

# All but the inspector, so that tests can also link the viewer as plain C.
add_library(viewer_program OBJECT main.c interactive.c)
terrain_configure_target(viewer_program)
target_link_libraries(viewer_program PUBLIC viewer_parts example_window)

add_executable(terrain-viewer)
terrain_configure_target(terrain-viewer)
target_link_libraries(terrain-viewer PRIVATE viewer_program)

if(TERRAIN_VIEWER_INSPECTOR)
  include(CheckLanguage)
  check_language(CXX)
  pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
  # Debian ships the back ends as sources, among its examples.
  find_path(TERRAIN_IMGUI_BACKENDS imgui_impl_glfw.cpp
    HINTS ${imgui_PREFIX}/share/doc/libimgui-dev/examples/backends NO_CMAKE_FIND_ROOT_PATH
    DOC "The folder of Dear ImGui's imgui_impl_*.cpp")
endif()

if(TERRAIN_VIEWER_INSPECTOR AND CMAKE_CXX_COMPILER AND imgui_FOUND AND TERRAIN_IMGUI_BACKENDS)
  enable_language(CXX)
  add_library(imgui_backends STATIC
    ${TERRAIN_IMGUI_BACKENDS}/imgui_impl_glfw.cpp ${TERRAIN_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
  target_compile_definitions(imgui_backends PRIVATE IMGUI_IMPL_OPENGL_LOADER_CUSTOM)
  target_compile_options(imgui_backends PRIVATE -w -include glad/gles2.h)
  list(TRANSFORM imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
  target_include_directories(imgui_backends SYSTEM PUBLIC ${backend_headers})
  target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui example_glad glfw)

  target_sources(terrain-viewer PRIVATE inspector.cpp)
  target_compile_features(terrain-viewer PRIVATE cxx_std_14)
  target_link_libraries(terrain-viewer PRIVATE imgui_backends)
else()
  message(STATUS "The viewer has no inspector, which needs Dear ImGui with its back ends, and C++")
  target_sources(terrain-viewer PRIVATE inspector_absent.c)
endif()
