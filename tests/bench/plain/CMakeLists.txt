include(${PROJECT_SOURCE_DIR}/examples/support/Shaders.cmake)

add_library(bench_plain STATIC plain.c)
terrain_configure_target(bench_plain)
terrain_use_internals(bench_plain)
target_link_libraries(bench_plain PUBLIC terrain_internals)
example_add_shaders(bench_plain ground.glsl grass.comp)
