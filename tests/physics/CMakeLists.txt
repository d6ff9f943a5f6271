# Balls on the library's colliders, in two real physics engines.
enable_language(CXX)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

add_library(physics_engines STATIC ode.c bullet.cpp)
terrain_configure_target(physics_engines)
target_link_libraries(physics_engines PRIVATE terrain_internals PkgConfig::ode PkgConfig::bullet)
terrain_add_tests(. physics physics_engines)

if(TARGET terrain-game)
  set(play terrain-game --script ${PROJECT_SOURCE_DIR}/examples/game/demo.txt)
  add_test(NAME game_plays COMMAND ${play})
  add_test(NAME game_draws COMMAND ${play} --quality low --size 320x180 --screenshot game.png)
  set_tests_properties(game_plays PROPERTIES LABELS physics)
  set_tests_properties(game_draws PROPERTIES LABELS gl)
  set_tests_properties(game_plays game_draws PROPERTIES TIMEOUT 900 PASS_REGULAR_EXPRESSION
    "rolled [1-9][0-9]+ m, craters 1, trees [1-9][0-9]+, sank at most [0-9] cm")
endif()
