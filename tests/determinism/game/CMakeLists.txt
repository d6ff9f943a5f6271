# A game that asks for fast math both ways: the test sets CMAKE_C_FLAGS, and this adds the option.
# The linker gets it too, and so has the processor flush denormal numbers to zero.
cmake_minimum_required(VERSION 3.21)
project(game C)
add_compile_options(-ffast-math)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(TERRAIN_BUILD_RENDERER OFF)
set(TERRAIN_BUILD_IMPORT OFF)
set(TERRAIN_FETCH_DEPENDENCIES OFF)
add_subdirectory(${root} terrain)

add_executable(game ../main.c)
target_include_directories(game PRIVATE ${root}/src ${root}/shaders)
# The program's own arithmetic chooses the places that it asks about, so it must stay exact.
target_compile_options(game PRIVATE -fno-fast-math -ffp-contract=off)
target_link_libraries(game PRIVATE terrain::world)
