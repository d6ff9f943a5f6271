# The library's dependencies: each comes with the source archive, is found on the system, or else is
# fetched at a pinned version.
# None is linked: stb and cglm are headers, and glad runs during the build.
include(FetchContent)

# Fetches sources, without running their own build, and sets terrain_<name>_SOURCE_DIR.
macro(terrain_fetch name package repository revision)
  if(NOT TERRAIN_FETCH_DEPENDENCIES)
    message(FATAL_ERROR "libterrain needs ${name}: install it (${package} on Debian), "
                        "or set TERRAIN_FETCH_DEPENDENCIES=ON")
  endif()
  message(STATUS "${name} is not installed: fetching ${repository} at ${revision}")
  FetchContent_Declare(terrain_${name}
    GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${revision} SOURCE_SUBDIR unused)
  FetchContent_MakeAvailable(terrain_${name})
endmacro()

if(UNIX)
  set(TERRAIN_MATH_LIBRARY m)
endif()

if(EXISTS ${terrain_bundled})
  set(TERRAIN_STB_INCLUDE_DIR ${terrain_bundled}/stb CACHE PATH "The folder of stb_image.h")
  set(TERRAIN_CGLM_INCLUDE_DIR ${terrain_bundled} CACHE PATH "The folder above cglm/cglm.h")
endif()

find_path(TERRAIN_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder of stb_image.h")
set(stb_INCLUDE_DIRS ${TERRAIN_STB_INCLUDE_DIR})
if(NOT TERRAIN_STB_INCLUDE_DIR)
  terrain_fetch(stb libstb-dev nothings/stb 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
  set(stb_INCLUDE_DIRS ${terrain_stb_SOURCE_DIR})
endif()

# terrain::import's libraries, by their pkg-config names. They are never fetched.
set(terrain_import_modules libtiff-4 OpenEXR libwebp zlib minizip)
if(TERRAIN_BUILD_IMPORT)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(terrain_import QUIET IMPORTED_TARGET GLOBAL ${terrain_import_modules})
  endif()
  if(NOT terrain_import_FOUND)
    list(JOIN terrain_import_modules ", " wanted)
    message(STATUS "terrain::import is left out: it needs pkg-config to find ${wanted}")
  endif()
endif()

if(NOT TERRAIN_BUILD_RENDERER)
  return()
endif()

find_path(TERRAIN_CGLM_INCLUDE_DIR cglm/cglm.h DOC "The folder above cglm/cglm.h")
set(cglm_INCLUDE_DIRS ${TERRAIN_CGLM_INCLUDE_DIR})
if(NOT TERRAIN_CGLM_INCLUDE_DIR)
  terrain_fetch(cglm libcglm-dev recp/cglm v0.8.8)
  set(cglm_INCLUDE_DIRS ${terrain_cglm_SOURCE_DIR}/include)
endif()

# Puts an OpenGL ES 3.1 loader in `folder`: src/gles2.c and include/glad/gles2.h. With --mx it keeps
# its functions in a struct.
function(terrain_generate_glad folder)
  if(EXISTS ${terrain_bundled})
    set(command ${CMAKE_COMMAND} -E copy_directory ${terrain_bundled}/glad${ARGN} ${folder})
  else()
    set(command ${glad_command} --quiet --reproducible --api gles2=3.1 --extensions GL_KHR_debug
      --out-path ${folder} c ${ARGN})
  endif()
  add_custom_command(
    OUTPUT ${folder}/src/gles2.c ${folder}/include/glad/gles2.h
    COMMAND ${command}
    COMMENT "Generating the OpenGL ES loader"
    VERBATIM)
endfunction()

if(EXISTS ${terrain_bundled})
  return()
endif()

find_program(TERRAIN_GLAD glad DOC "The generator of glad 2")
set(glad_command ${TERRAIN_GLAD})
if(TERRAIN_GLAD)
  # glad 1 has the same name and another command line, and would fail deep in the build.
  execute_process(COMMAND ${TERRAIN_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_VARIABLE glad_help)
  if(NOT glad_help MATCHES "--reproducible" OR glad_help MATCHES "--generator")
    message(FATAL_ERROR "${TERRAIN_GLAD} is not glad 2; it may be glad 1, which cannot generate "
      "libterrain's loader. Install glad 2 (pip install glad2, or python3-glad on Debian 12) and "
      "name it with -DTERRAIN_GLAD=PATH, or pass -DTERRAIN_GLAD=OFF to fetch it.")
  endif()
else()
  terrain_fetch(glad python3-glad Dav1dde/glad v2.0.2)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  execute_process(COMMAND ${Python3_EXECUTABLE} -c "import jinja2" RESULT_VARIABLE no_jinja ERROR_QUIET)
  if(no_jinja)
    message(FATAL_ERROR "glad needs Jinja2: run ${Python3_EXECUTABLE} -m pip install jinja2")
  endif()
  set(glad_command
    ${CMAKE_COMMAND} -E env PYTHONPATH=${terrain_glad_SOURCE_DIR} ${Python3_EXECUTABLE} -m glad)
endif()
