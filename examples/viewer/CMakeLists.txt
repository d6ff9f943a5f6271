if(NOT TARGET example_window)
  return()
endif()

option(TERRAIN_VIEWER_INSPECTOR
  "Give the viewer its parts in C++, the panel and glTF, where their libraries are found" ON)

# All but the window, so that tests can link it.
add_library(viewer_parts STATIC
  brush.c dabs.c day.c editor.c gltf_absent.c history.c map.c models.c options.c pilot.c
  plates_control.c plates_overlay.c route.c start.c viewer.c world_file.c)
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
endif()

if(TERRAIN_VIEWER_INSPECTOR AND CMAKE_CXX_COMPILER)
  enable_language(CXX)
  target_compile_features(terrain-viewer PRIVATE cxx_std_14)
  pkg_check_modules(tinygltf IMPORTED_TARGET tinygltf)
  if(tinygltf_FOUND)
    target_sources(terrain-viewer PRIVATE gltf.cpp)
    target_link_libraries(terrain-viewer PRIVATE PkgConfig::tinygltf)
  endif()

  # A CMake package of Dear ImGui, such as conda-forge's, has the back ends built in.
  find_package(imgui CONFIG QUIET)
  if(imgui_FOUND)
    add_library(imgui_backends INTERFACE)
    target_link_libraries(imgui_backends INTERFACE imgui::imgui)
  else()
    # Debian ships them as sources, among its examples.
    pkg_check_modules(imgui_core QUIET IMPORTED_TARGET imgui)
    find_path(TERRAIN_IMGUI_BACKENDS imgui_impl_glfw.cpp
      HINTS ${imgui_core_PREFIX}/share/doc/libimgui-dev/examples/backends NO_CMAKE_FIND_ROOT_PATH
      DOC "The folder of Dear ImGui's imgui_impl_*.cpp")
    if(imgui_core_FOUND AND TERRAIN_IMGUI_BACKENDS)
      add_library(imgui_backends STATIC ${TERRAIN_IMGUI_BACKENDS}/imgui_impl_glfw.cpp
        ${TERRAIN_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
      target_compile_definitions(imgui_backends PRIVATE IMGUI_IMPL_OPENGL_ES3)
      target_compile_options(imgui_backends PRIVATE -w -include glad/gles2.h)
      list(TRANSFORM imgui_core_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
      target_include_directories(imgui_backends SYSTEM PUBLIC
        ${TERRAIN_IMGUI_BACKENDS} ${backend_headers})
      target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui_core example_glad glfw)
    endif()
  endif()
endif()

if(TARGET imgui_backends)
  target_sources(terrain-viewer PRIVATE panel/brush_tab.cpp panel/controls.cpp panel/inspector.cpp
    panel/overview.cpp panel/plates_tab.cpp panel/tables.cpp panel/weather_tab.cpp)
  target_link_libraries(terrain-viewer PRIVATE imgui_backends)
else()
  message(STATUS "The viewer has no inspector, which needs Dear ImGui with its back ends, and C++")
  target_sources(terrain-viewer PRIVATE inspector_absent.c)
endif()
