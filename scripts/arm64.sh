# Sourced after common.sh by the checks that run the APK's own libraries under qemu. They run on
# glibc and on the drivers of scripts/mobile-gpu, not on Android.
# shellcheck shell=bash disable=SC2154

arm64=$builds/android/run

# Builds the APK and the AAR in $arm64, and unpacks the APK's libraries there.
unpack_apk() {
  local library
  sysroot=$("$root/scripts/mobile-gpu" setup)
  mkdir -p "$arm64"
  "$root/scripts/android" --no-ndk --out "$arm64/flyover.apk" --aar "$arm64/terrain.aar" >/dev/null
  unzip -qoj "$arm64/flyover.apk" 'lib/*' -d "$arm64"

  # Android's libraries are there in name only. The program has their functions, but for errno's.
  for library in c m log android EGL; do
    aarch64-linux-gnu-gcc -shared -fPIC -x c - -o "$arm64/lib$library.so" \
      <<<$'#include <errno.h>\nint *__errno(void) { return &errno; }'
  done
}

# link_arm64 NAME GCC-ARGUMENT...
link_arm64() {
  aarch64-linux-gnu-gcc -O1 -o "$arm64/$1" "${@:2}" -idirafter "$sysroot/usr/include" -rdynamic \
    -Wl,--no-as-needed,--allow-shlib-undefined,--disable-new-dtags,-rpath,"$arm64" \
    "$sysroot/usr/lib/aarch64-linux-gnu/libEGL.so.1" -lm
}
