cmake_minimum_required(VERSION 3.21)

file(READ include/terrain/common.h common_header)
string(REGEX MATCH "MAJOR ([0-9]+).*_MINOR ([0-9]+).*_PATCH ([0-9]+)" _ "${common_header}")
project(terrain
  VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3}
  DESCRIPTION "An endless procedural landscape with wind-blown grass for OpenGL ES 3.1"
  LANGUAGES C)

# In a cross build, pkg-config would answer for the host unless it was set up not to.
set(native ON)
if(CMAKE_CROSSCOMPILING)
  set(native OFF)
endif()

# Only the archive that scripts/package makes has this folder. Its users may have nothing but CMake
# and a compiler, and the programs need more.
set(terrain_bundled ${PROJECT_SOURCE_DIR}/bundled)
set(wants_programs OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT EXISTS ${terrain_bundled})
  set(wants_programs ON)
endif()

option(TERRAIN_BUILD_RENDERER "Build terrain::terrain as well as terrain::world" ON)
option(TERRAIN_BUILD_IMPORT "Build terrain::import, if its libraries are found" ${native})
option(TERRAIN_BUILD_EXAMPLES "Build the viewer, the tools and the examples" ${wants_programs})
option(TERRAIN_BUILD_TESTS "Build the tests, and the examples with them" OFF)
option(TERRAIN_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(TERRAIN_FETCH_DEPENDENCIES "Fetch the dependencies that are not installed" ON)
option(TERRAIN_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)
if(TERRAIN_BUILD_EXAMPLES OR TERRAIN_BUILD_TESTS)
  add_subdirectory(examples)
endif()
if(TERRAIN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(TERRAIN_BUILD_EXAMPLES AND NOT ANDROID)
  add_subdirectory(tests/bench)
endif()
if(TERRAIN_INSTALL)
  include(cmake/Install.cmake)
endif()
