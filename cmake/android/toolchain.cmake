# Debian's clang, for arm64 Android without the NDK. scripts/android makes the sysroot, and passes
# it as CMAKE_SYSROOT.
set(CMAKE_SYSTEM_NAME Android)
set(CMAKE_SYSTEM_VERSION 1) # keeps CMake from looking for an NDK
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-android29)

# There is no compiler runtime to link, so nothing may call into one. The headers are musl's, whose
# errno has another name than Android's.
set(CMAKE_C_FLAGS_INIT "-mno-outline-atomics -fno-emulated-tls -D__errno_location=__errno")
foreach(kind EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -nostdlib -Wl,--no-undefined")
endforeach()
set(CMAKE_C_STANDARD_LIBRARIES_INIT -lc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
