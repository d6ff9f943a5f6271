# Sources are compiled once, as objects. terrain::world holds the world's; terrain::terrain holds
# those and the renderer's, so that neither needs to export a private symbol to the other.

function(terrain_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  terrain_configure_target(${target})
  terrain_use_internals(${target})
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:TERRAIN_EXPORTS>)
endfunction()

function(terrain_add_library target type)
  add_library(${target} ${type} ${ARGN})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${TERRAIN_MATH_LIBRARY})
endfunction()

# A minor release may append fields to a struct, so it gets a shared library of its own.
function(terrain_publish target name)
  add_library(terrain::${name} ALIAS ${target})
  terrain_align_for_android(${target})
  if(MINGW) # or a DLL would need libgcc's beside it, for its one thread-local variable
    target_link_options(${target} PRIVATE -static-libgcc)
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

# The compiler is asked what it targets: CMAKE_SYSTEM_PROCESSOR is the host's, or empty, in many cross
# builds. A universal build fails this for one of its processors, and so keeps to the baseline.
include(CheckCSourceCompiles)
check_c_source_compiles([[
  #if !defined(__x86_64__) || defined(_MSC_VER)
  #error
  #endif
  int main(void) { return __builtin_cpu_supports("avx2"); }]] TERRAIN_TARGETS_AVX2)

terrain_glob(world_sources base world io)
if(TERRAIN_TARGETS_AVX2)
  set(avx2_sources ${world_sources})
  list(FILTER avx2_sources INCLUDE REGEX "_avx2\\.c$")
  set_property(SOURCE ${avx2_sources} PROPERTY COMPILE_OPTIONS -mavx2)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU) # it spills to a stack aligned to only 16 bytes
    set_property(SOURCE ${avx2_sources} APPEND PROPERTY
      COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
  endif()
  set_property(SOURCE ${world_sources} PROPERTY COMPILE_DEFINITIONS TRN_HAVE_AVX2)
else()
  list(FILTER world_sources EXCLUDE REGEX "_avx2\\.c$")
endif()
terrain_add_objects(terrain_world_objects ${world_sources})
target_include_directories(terrain_world_objects SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
set(objects $<TARGET_OBJECTS:terrain_world_objects>)

terrain_add_library(terrain_world "" ${objects})
terrain_publish(terrain_world world)

# terrain::import needs neither of the other two, so that it links beside whichever a game takes. It
# has its own copy of base.
terrain_glob(import_sources import)
if(TARGET PkgConfig::terrain_import AND import_sources)
  terrain_glob(base_sources base)
  terrain_add_objects(terrain_import_objects ${import_sources} ${base_sources})
  target_link_libraries(terrain_import_objects PRIVATE PkgConfig::terrain_import)
  target_include_directories(terrain_import_objects SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
  terrain_add_library(terrain_import "" $<TARGET_OBJECTS:terrain_import_objects>)
  target_link_libraries(terrain_import PRIVATE PkgConfig::terrain_import)
  terrain_publish(terrain_import import)
endif()

if(TERRAIN_BUILD_RENDERER)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
  terrain_generate_glad(${generated} --mx)
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
  add_custom_command(
    OUTPUT ${generated}/sources.c
    COMMAND ${CMAKE_COMMAND} -DSHADERS=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=${generated}/sources.c
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
    DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
    COMMENT "Embedding the shaders"
    VERBATIM)

  terrain_glob(renderer_sources
    gpu scene field ground grass objects water sky weather plates renderer check)
  terrain_add_objects(terrain_renderer_objects
    ${renderer_sources} ${generated}/sources.c ${generated}/src/gles2.c)
  set_property(SOURCE ${generated}/src/gles2.c PROPERTY COMPILE_OPTIONS -w)
  # The loader's global names are changed, so that it links beside a game's own glad.
  set(loader_names GladGLES2Context=trn_gl gladLoadGLES2Context=trn_gl_load
    gladLoadGLES2ContextUserPtr=trn_gl_load_with)
  set(renderer_includes ${generated}/include ${cglm_INCLUDE_DIRS} ${stb_INCLUDE_DIRS})
  target_compile_definitions(terrain_renderer_objects PRIVATE ${loader_names})
  target_include_directories(terrain_renderer_objects SYSTEM PRIVATE ${renderer_includes})
  list(APPEND objects $<TARGET_OBJECTS:terrain_renderer_objects>)

  terrain_add_library(terrain "" ${objects})
  terrain_publish(terrain terrain)
endif()

# The tests and the benchmark reach private functions through a static copy.
if(TERRAIN_BUILD_TESTS OR TERRAIN_BUILD_EXAMPLES)
  terrain_add_library(terrain_internals STATIC ${objects})
  target_compile_definitions(terrain_internals INTERFACE ${loader_names})
  target_include_directories(terrain_internals SYSTEM INTERFACE ${renderer_includes})
endif()
