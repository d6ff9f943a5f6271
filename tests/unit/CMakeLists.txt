pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
terrain_add_tests(. unit PkgConfig::png)
