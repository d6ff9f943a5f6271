pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
terrain_add_tests(. unit PkgConfig::png)
add_dependencies(test_bake terrain-bake)
target_compile_definitions(test_bake PRIVATE
  BAKE="$<TARGET_FILE:terrain-bake>" SETTINGS_PAGE="${PROJECT_SOURCE_DIR}/docs/settings.md"
  HAS_RENDERER=$<BOOL:${TERRAIN_BUILD_RENDERER}>)
