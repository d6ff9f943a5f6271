# Sourced by the other scripts: where things are, and what they need.
# shellcheck shell=bash disable=SC2034

script=$(basename "$0")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
builds=${TERRAIN_BUILDS:-$root/build}
jobs=$(getconf _NPROCESSORS_ONLN)

# Debian 12's names.
library_packages=(cmake ninja-build gcc libc6-dev python3-glad libcglm-dev libstb-dev libinih-dev)
viewer_packages=("${library_packages[@]}" g++ pkg-config libglfw3-dev libimgui-dev libegl-dev
  libgles-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri)
test_packages=("${viewer_packages[@]}" git python3 libcmocka-dev libpng-dev libode-dev libbullet-dev
  libsdl2-dev glslang-tools xvfb xdotool xauth locales clang gcc-mingw-w64-x86-64-win32
  android-platform-frameworks-native-headers)
arm64_packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

say() { echo "$script: $*" >&2; }
fail() {
  say "$@"
  exit 1
}

# Prints the comment at the top of the running script.
usage() { sed -n '2,/^[^#]/s/^# \?//p' "$0"; }

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

# Installs those of the packages that are missing, after saying so. Other systems name their
# packages differently, so there it only lists them.
require_packages() {
  if ! is_debian_12; then
    say "if a step fails, install your system's equivalents of these Debian packages: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# configure FOLDER [CMAKE OPTION...]
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING "${@:2}" >&2
}

# The build that scripts/test runs, and that the checks read.
configure_tests() {
  configure "$builds/test" -DTERRAIN_BUILD_TESTS=ON -DTERRAIN_WARNINGS_AS_ERRORS=ON
}
