# Balls on the library's colliders, in two real physics engines.
enable_language(CXX)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

add_library(physics_engines STATIC ode.c bullet.cpp)
terrain_configure_target(physics_engines)
target_link_libraries(physics_engines PRIVATE terrain_internals PkgConfig::ode PkgConfig::bullet)
terrain_add_tests(. physics physics_engines)
