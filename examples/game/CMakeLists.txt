if(NOT TARGET example_window)
  return()
endif()
pkg_check_modules(ode IMPORTED_TARGET ode)
if(NOT ode_FOUND)
  message(STATUS "ODE was not found: terrain-game is left out")
  return()
endif()

# The rules, which tests link too.
add_library(game_rules STATIC game.c physics.c)
terrain_configure_target(game_rules)
target_include_directories(game_rules PUBLIC .)
target_link_libraries(game_rules PUBLIC example_support PkgConfig::ode)

add_executable(terrain-game main.c props.c script.c shadows.c)
terrain_configure_target(terrain-game)
target_link_libraries(terrain-game PRIVATE example_window game_rules)
example_add_shaders(terrain-game props.vert props.frag shadows.glsl light_hook.glsl)
