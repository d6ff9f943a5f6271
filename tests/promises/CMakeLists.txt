if(NOT TARGET terrain-viewer)
  return()
endif()
pkg_check_modules(promises_gl REQUIRED IMPORTED_TARGET egl glesv2)
find_program(TERRAIN_CLANG clang REQUIRED)
set(programs $<TARGET_FILE_DIR:terrain-viewer>)

foreach(release 1.0)
  set(name promises_${release})
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  terrain_glob(sources ${folder})
  add_executable(${name} ${sources})
  terrain_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE terrain::terrain PkgConfig::promises_gl m)
  add_test(NAME ${name}_api COMMAND ${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.ini
    WORKING_DIRECTORY ${folder})
  add_test(NAME ${name}_programs COMMAND ${Python3_EXECUTABLE} ${folder}/programs.py ${programs})
  set_tests_properties(${name}_api ${name}_programs PROPERTIES LABELS promises TIMEOUT 900)
endforeach()

add_test(NAME promises_cover_everything COMMAND ${Python3_EXECUTABLE}
  ${CMAKE_CURRENT_SOURCE_DIR}/check_coverage.py ${TERRAIN_CLANG} ${programs})
set_tests_properties(promises_cover_everything PROPERTIES LABELS promises)
