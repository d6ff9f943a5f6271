if(NOT TARGET terrain::import)
  return()
endif()
find_program(TERRAIN_GDAL_TRANSLATE gdal_translate)
find_program(TERRAIN_EXRMAKETILED exrmaketiled)
if(NOT TERRAIN_GDAL_TRANSLATE OR NOT TERRAIN_EXRMAKETILED)
  message(STATUS "terrain::import is not tested: that needs GDAL's and OpenEXR's tools")
  return()
endif()

add_executable(inspect_heightmap inspect_heightmap.c)
terrain_configure_target(inspect_heightmap)
terrain_use_internals(inspect_heightmap)
set_target_properties(inspect_heightmap PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(inspect_heightmap PRIVATE terrain::import test_support)

add_test(NAME test_import COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_import.py
  $<TARGET_FILE:terrain-bake> $<TARGET_FILE:inspect_heightmap>)
set_tests_properties(test_import PROPERTIES LABELS unit TIMEOUT 900)
