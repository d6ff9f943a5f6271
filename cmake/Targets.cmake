# What all of the project's own targets have in common.

# The language standard and the warnings.
function(terrain_configure_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${TERRAIN_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  if(MINGW) # its isnan and isfinite macros mention a conversion that they never make
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# Lets a target include the library's private headers and compile its kernels.
#
# Heights must be the same bits everywhere. A target's flags come after a game's, so the first one
# forbids fused multiply-adds, which only some processors have, and the second undoes a game's
# -ffast-math or -Ofast. The last two change no result, and let kernels vectorise. src/base/arithmetic.c
# stops a build that gets round all this.
function(terrain_use_internals target)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${TERRAIN_BUILD_TESTS}>:TRN_ASSERTIONS>)
  if(MSVC)
    target_compile_options(${target} PRIVATE
      /fp:precise $<IF:$<C_COMPILER_ID:MSVC>,/experimental:c11atomics,/clang:-ffp-contract=off>)
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-fast-math -fno-math-errno -fno-trapping-math)
  endif()
endfunction()

# From Android 15 on, a phone may have 16 KB pages, and then loads only libraries aligned to them.
function(terrain_align_for_android target)
  target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Android>:LINKER:-z,max-page-size=16384>)
endfunction()

# Sets `result` to the C files in and below the folders that follow it.
function(terrain_glob result)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
macro(terrain_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endmacro()
