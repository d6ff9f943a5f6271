# Sourced by the other scripts: where things are, and what they need.
# shellcheck shell=bash disable=SC2034

script=$(basename "$0")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
builds=$(realpath -m "${TERRAIN_BUILDS:-$root/build}")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/libterrain
jobs=$(getconf _NPROCESSORS_ONLN)

# Debian 12's names.
library_packages=(cmake ninja-build gcc libc6-dev python3-glad libcglm-dev libstb-dev)
viewer_packages=("${library_packages[@]}" g++ pkg-config libglfw3-dev libimgui-dev libegl-dev
  libgles-dev libpng-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri libtinygltf-dev
  libtiff-dev libopenexr-dev libwebp-dev zlib1g-dev libminizip-dev)
test_packages=("${viewer_packages[@]}" git python3 libcmocka-dev libode-dev libbullet-dev
  libsdl2-dev glslang-tools xvfb xdotool xauth locales clang gdal-bin openexr)
android_header_packages=(android-platform-frameworks-native-headers android-libnativehelper-dev
  android-liblog-dev)
test_packages+=("${android_header_packages[@]}")
apk_packages=(aapt zipalign apksigner zip unzip android-framework-res default-jre-headless)
windows_packages=(gcc-mingw-w64-x86-64-win32 wine wine64)
vulkan_packages=(mesa-vulkan-drivers libvulkan1)
lint_packages=(clang-format clang-tidy flake8 mypy shellcheck)
arm64_packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

# For tests/tour: every feature, and little to stream.
tour_scene=(highlands --set sky.rain=0.5 --set sky.snow=0.5 --set render.view_distance=200
  --set render.object_distance=100 --set render.cpu_budget=0)

say() { echo "$script: $*" >&2; }
fail() {
  say "$@"
  exit 1
}

# Prints the comment at the top of the running script.
usage() { sed -n '2,/^[^#]/s/^# \?//p' "$0"; }

project_version() {
  sed -n 's/^#define TERRAIN_VERSION_[A-Z]* \([0-9]*\)$/\1/p' "$root/include/terrain/common.h" | paste -sd .
}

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
    apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# unpack_packages FOLDER ARCHITECTURE APT-GET-ARGUMENT...
# Unpacks packages of Debian 12 or its backports into FOLDER/root, once, and installs nothing. The
# arguments are "download PACKAGE", "install --download-only PACKAGE" for its dependencies too, or
# "source --download-only PACKAGE".
unpack_packages() (
  local folder=$1 kind=deb mirror suite package
  [[ $3 == source ]] && kind=deb-src
  shopt -s nullglob
  [[ -e $folder/ready ]] && return
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
  [[ -n $mirror ]] || fail "${*: -1} comes from Debian 12, which is not among apt's sources"
  say "unpacking ${*: -1} for $2 into $folder/root"

  mkdir -p "$folder"/{lists/partial,archives/partial,parts,root}
  cd "$folder/archives" || exit
  touch "$folder/status"
  for suite in bookworm bookworm-backports; do
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$folder/sources.list"
  local apt=(apt-get -qq "-oAPT::Architecture=$2" "-oAPT::Architectures=$2"
    "-oAPT::Sandbox::User=$(id -un)" "-oDir::Cache=$folder"
    "-oDir::State::Lists=$folder/lists" "-oDir::State::status=$folder/status"
    "-oDir::Etc::SourceList=$folder/sources.list" "-oDir::Etc::SourceParts=$folder/parts")
  "${apt[@]}" update >&2
  "${apt[@]}" -y "${@:3}" >&2
  for package in *.deb; do dpkg -x "$package" "$folder/root"; done
  for package in *.orig.tar.?z; do tar -xf "$package" -C "$folder/root"; done
  rm -rf "$folder"/{archives,lists,*.bin}
  touch "$folder/ready"
)

# configure FOLDER [CMAKE OPTION...]
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING "${@:2}" >&2
}

# The build that scripts/test runs, and that the checks read.
configure_tests() {
  configure "$builds/test" -DTERRAIN_BUILD_TESTS=ON -DTERRAIN_WARNINGS_AS_ERRORS=ON
}

# Runs a command without address randomisation, whose widest setting keeps sanitizers from starting.
with_fixed_addresses() {
  local prefix=(setarch "$(uname -m)" --addr-no-randomize)
  "${prefix[@]}" true 2>/dev/null || prefix=()
  "${prefix[@]}" "$@"
}

# cross_configure FOLDER SYSTEM PROCESSOR COMPILER [CMAKE OPTION...]
# Configures the library alone. The dependencies' headers are portable, but the C library's beside
# them are not, so they are linked into a folder of their own.
cross_configure() {
  local headers
  mkdir -p "$1/headers"
  headers=$(realpath "$1/headers")
  ln -sf /usr/include/{cglm,stb} "$headers"
  configure "$1" -DCMAKE_SYSTEM_NAME="$2" -DCMAKE_SYSTEM_PROCESSOR="$3" -DCMAKE_C_COMPILER="$4" \
    -DTERRAIN_CGLM_INCLUDE_DIR="$headers" \
    -DTERRAIN_STB_INCLUDE_DIR="$headers/stb" -DTERRAIN_FETCH_DEPENDENCIES=OFF \
    -DTERRAIN_BUILD_EXAMPLES=OFF -DTERRAIN_WARNINGS_AS_ERRORS=ON "${@:5}"
}

# The functions that the public headers declare, but for terrain::import's.
public_functions() {
  find "$root/include/terrain" -name '*.h' ! -name import.h -exec cat {} + |
    cc -E -P -DTERRAIN_EXPORTS -I"$root/include" - |
    tr '\n' ' ' | grep -oP 'visibility\("default"\)\)\)[^(;]*?\K\w+(?=\()' | sort -u
}

# Reads the names that a shared libterrain exports.
check_exports() {
  diff <(public_functions) <(sort -u) || fail "the exports (>) are not the headers' functions (<)"
}
