# Install rules, the files for find_package and pkg-config, and CPack's archive.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(libraries terrain_world)
if(TERRAIN_BUILD_RENDERER)
  list(APPEND libraries terrain)
endif()
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS ${libraries} EXPORT terrain INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/terrain TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# A static library leaves its own dependencies to whoever links it.
set(links_inih OFF)
set(static_flags "")
if(NOT BUILD_SHARED_LIBS)
  if(TARGET terrain::inih)
    set(links_inih ON)
    string(APPEND static_flags " -linih")
  endif()
  if(TERRAIN_MATH_LIBRARY)
    string(APPEND static_flags " -lm")
  endif()
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/terrain)
configure_file(cmake/terrain-config.cmake.in terrain-config.cmake @ONLY)
write_basic_package_version_file(terrain-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT terrain NAMESPACE terrain:: FILE terrain-targets.cmake DESTINATION ${config_folder})
install(FILES ${PROJECT_BINARY_DIR}/terrain-config.cmake
              ${PROJECT_BINARY_DIR}/terrain-config-version.cmake DESTINATION ${config_folder})

# Paths are relative, so that an archive works wherever it is unpacked.
file(RELATIVE_PATH library_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH program_to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

foreach(library IN LISTS libraries)
  string(REPLACE _ - module ${library})
  configure_file(cmake/terrain.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

foreach(program terrain-viewer terrain-bake terrain-bench)
  if(TARGET ${program})
    if(BUILD_SHARED_LIBS)
      set_property(TARGET ${program} PROPERTY INSTALL_RPATH $ORIGIN/${program_to_library})
    endif()
    install(TARGETS ${program} COMPONENT programs)
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME
    libterrain-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "^${PROJECT_SOURCE_DIR}/build")
  include(CPack)
endif()
