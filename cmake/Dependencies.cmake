find_package(PkgConfig REQUIRED)
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(stb REQUIRED stb)
find_library(TERRAIN_MATH_LIBRARY m)

if(TERRAIN_BUILD_RENDERER)
  pkg_check_modules(cglm REQUIRED cglm)
  find_program(TERRAIN_GLAD glad REQUIRED)
endif()

# Generates an OpenGL ES 3.1 loader in `folder`: src/gles2.c and include/glad/gles2.h. Further
# arguments go to glad's C generator.
function(terrain_generate_glad folder)
  add_custom_command(
    OUTPUT ${folder}/src/gles2.c ${folder}/include/glad/gles2.h
    COMMAND ${TERRAIN_GLAD} --quiet --reproducible --api gles2=3.1 --extensions GL_KHR_debug
            --out-path ${folder} c ${ARGN}
    COMMENT "Generating the OpenGL ES loader"
    VERBATIM)
endfunction()
