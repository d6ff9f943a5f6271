# Balls on the library's colliders, in two real physics engines.
enable_language(CXX)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

add_library(physics_engines STATIC ode.c bullet.cpp)
terrain_configure_target(physics_engines)
target_link_libraries(physics_engines PRIVATE terrain_internals PkgConfig::ode PkgConfig::bullet)
terrain_add_tests(. physics physics_engines)

if(TARGET terrain-game)
  # It links the public library, as the game does, and takes only macros from tests/support.
  add_executable(test_game_rules game_rules.c)
  terrain_configure_target(test_game_rules)
  set_target_properties(test_game_rules PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(test_game_rules PRIVATE ..)
  target_link_libraries(test_game_rules PRIVATE game_rules PkgConfig::cmocka)
  add_test(NAME test_game_rules COMMAND test_game_rules)
  set_tests_properties(test_game_rules PROPERTIES LABELS physics)

  set(play terrain-game --script ${PROJECT_SOURCE_DIR}/examples/game/demo.txt)
  add_test(NAME game_plays COMMAND ${play})
  add_test(NAME game_draws COMMAND ${play} --quality low --size 320x180 --screenshot game.png)
  set_tests_properties(game_plays PROPERTIES LABELS physics)
  set_tests_properties(game_draws PROPERTIES LABELS gl)
  set_tests_properties(game_plays game_draws PROPERTIES TIMEOUT 900 PASS_REGULAR_EXPRESSION
    "rolled [1-9][0-9]+ m, craters 1, trees [1-9][0-9]+, sank at most [0-9] cm")
endif()
