pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)

add_executable(terrain-bake
  grid.c levels.c main.c maps.c mesh.c output.c picture.c plan.c progress.c reference.c water.c
  ../support/arguments.c ../support/clock.c ../support/failure.c ../support/world_options.c)
terrain_configure_target(terrain-bake)
example_use_import(terrain-bake)
target_include_directories(terrain-bake PRIVATE ..)
target_link_libraries(terrain-bake PRIVATE PkgConfig::png $<$<BOOL:${TERRAIN_MATH_LIBRARY}>:m>)
if(TARGET terrain::import)
  target_sources(terrain-bake PRIVATE exr.c geotiff.c)
  target_link_libraries(terrain-bake PRIVATE PkgConfig::terrain_import)
endif()

# It takes nothing from the renderer but its settings, for --list-settings.
if(NOT TERRAIN_BUILD_RENDERER)
  target_link_libraries(terrain-bake PRIVATE terrain::world)
  return()
endif()
target_link_libraries(terrain-bake PRIVATE terrain::terrain)
target_compile_definitions(terrain-bake PRIVATE LIST_RENDERER_SETTINGS)

add_custom_target(settings-page
  COMMAND terrain-bake --list-settings > ${PROJECT_SOURCE_DIR}/docs/settings.md
  COMMENT "Writing docs/settings.md")
