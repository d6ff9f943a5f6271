find_package(PkgConfig REQUIRED)
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(stb REQUIRED stb)
find_library(TERRAIN_MATH_LIBRARY m)
