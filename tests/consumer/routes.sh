#!/usr/bin/env bash
# Builds and runs the project in this folder outside the checkout, by each route to Shoal.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/packages.sh

ROUTES=(install subdirectory git shared archive debian)
CHECKOUT=$PWD
BUILD=${SHOAL_BUILD:-$CHECKOUT/build/default}

usage() {
  cat <<'TEXT'
usage: tests/consumer/routes.sh [ROUTE...]

  install       install the build, move the prefix, and find it there
  subdirectory  add the checkout to a parent that has Kokkos
  git           the same through FetchContent, from the last commit, as shared libraries
  shared        build shared libraries, then as for install
  archive       unpack the build's CPack archive, and find it there
  debian        the same for its Debian package

SHOAL_BUILD names a finished build with double, by default build/default.
TEXT
}

cached() { sed -n "s/^$1:[A-Z]*=//p" "$BUILD/CMakeCache.txt"; }

quietly() { # COMMAND...
  "$@" >"$WORK/log" 2>&1 && return
  cat "$WORK/log" >&2
  fail "this failed: $*"
}

configure() { # SOURCE BINARY [CMAKE_OPTION...]
  # Nothing but the options may lead CMake to a package.
  env -u CMAKE_PREFIX_PATH cmake -G Ninja -S "$1" -B "$2" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_COMPILER="$(cached CMAKE_CXX_COMPILER)" "${@:3}"
}

run_consumer() { # CMAKE_OPTION...
  quietly configure "$WORK/consumer" "$WORK/build" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DWITH_FORTRAN="$(cached SHOAL_ENABLE_FORTRAN)" "$@"
  quietly cmake --build "$WORK/build"
  quietly ctest --test-dir "$WORK/build" --output-on-failure --no-tests=error
  local own_flags='Wall|Wextra|Wshadow|Werror|mmove|ffp-contract|fno-(fast-)?math'
  if grep '"command".*/consumer/' "$WORK/build/compile_commands.json" | grep -E " -($own_flags)"; then
    fail "flags of Shoal's reach its user's sources."
  fi
}

use_prefix() { # PREFIX
  [[ -z $(find "$1/include" -type l) ]] || fail "some installed headers are links."
  [[ ! -e $1/include/shoal/backends ]] || fail "the backends' headers are installed."
  if grep -rF "$CHECKOUT/" "$1"/lib*/cmake; then fail "the package refers to the checkout."; fi
  if [[ $(cached SHOAL_ENABLE_COMMAND) == ON ]]; then quietly "$1/bin/shoal" info; fi
  run_consumer -DCMAKE_PREFIX_PATH="$1"
}

install_and_move() { # BUILD
  quietly cmake --install "$1" --prefix "$WORK/installed"
  mv "$WORK/installed" "$MOVED"
}

refuses() { # MESSAGE CMAKE_CODE
  local project
  project=$(mktemp -d -p "$WORK")
  printf 'cmake_minimum_required(VERSION 3.22)\nproject(Refused CXX)\n%s\n' "$2" >"$project/CMakeLists.txt"
  if configure "$project" "$project/build" -DCMAKE_PREFIX_PATH="$MOVED" >"$WORK/log" 2>&1; then
    fail "this was accepted: $2"
  fi
  # CMake wraps its messages.
  [[ $(tr -s ' \n' ' ' <"$WORK/log") == *"$1"* ]] || fail "\"$1\" is not in: $(cat "$WORK/log")"
}

build_as_parent() { # CMAKE_OPTION...
  run_consumer "${SMALL_BUILD[@]}" "$@"
  if find "$WORK/build" -mindepth 2 -name CTestTestfile.cmake -exec cat {} + | grep add_test; then
    fail "tests of Shoal's reach its parent."
  fi
  quietly cmake --install "$WORK/build" --prefix "$WORK/installed"
  [[ ! -e $WORK/installed ]] || fail "the parent installs files of Shoal's."
}

holds_no_kokkos() { # FOLDER
  local library
  while IFS= read -r library; do
    if nm -DC --defined-only "$library" | grep ' T Kokkos::'; then fail "$library holds Kokkos."; fi
  done < <(find "$1" -type f -name 'libshoal*.so.*')
}

route_install() {
  install_and_move "$BUILD"
  use_prefix "$MOVED"
  quietly cmake --build "$WORK/build" --target headers_alone
  refuses 'compatible with requested version "99"' 'find_package(Shoal 99 REQUIRED)'
  refuses 'cannot give the component cobol' 'find_package(Shoal REQUIRED COMPONENTS cobol)'
  refuses 'but this project has Kokkos 2.9' 'add_library(Kokkos::kokkos INTERFACE IMPORTED)
    set(Kokkos_VERSION 2.9)
    find_package(Shoal REQUIRED)'
}

route_subdirectory() {
  build_as_parent -DROUTE=subdirectory -DSOURCE="$CHECKOUT"
}

route_git() {
  build_as_parent -DROUTE=git -DSOURCE="file://$CHECKOUT" -DREVISION="$(git rev-parse HEAD)" \
    -DBUILD_SHARED_LIBS=ON
  holds_no_kokkos "$WORK/build"
}

route_shared() {
  quietly configure "$CHECKOUT" "$WORK/shoal" "${SMALL_BUILD[@]}" -DBUILD_SHARED_LIBS=ON \
    -DSHOAL_ENABLE_COMMAND="$(cached SHOAL_ENABLE_COMMAND)" -DSHOAL_ENABLE_EXAMPLES=OFF
  quietly cmake --build "$WORK/shoal"
  install_and_move "$WORK/shoal"
  rm -rf "$WORK/shoal"
  compgen -G "$MOVED/lib*/libshoal.so.*" >/dev/null || fail "no versioned libshoal.so is installed."
  holds_no_kokkos "$MOVED"
  use_prefix "$MOVED"
  run_consumer -DBUILD_SHARED_LIBS=ON
}

route_archive() {
  quietly cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B "$WORK/packages"
  mkdir "$MOVED"
  tar -xf "$WORK"/packages/shoal-*.tar.gz -C "$MOVED" --strip-components=1
  use_prefix "$MOVED"
}

route_debian() {
  ensure_packages "${DEBIAN_PACKAGING_PACKAGES[@]}"
  quietly cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B "$WORK/packages"
  dpkg-deb --extract "$WORK"/packages/shoal_*.deb "$MOVED"
  use_prefix "$MOVED/usr"
}

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  usage
  exit
fi
(($# == 0)) || ROUTES=("$@")
for route in "${ROUTES[@]}"; do
  declare -F "route_$route" >/dev/null || fail "there is no route named $route. See --help."
done
[[ -f $BUILD/CMakeCache.txt ]] || fail "$BUILD holds no build. Run ./quickstart.sh first."

# The routes that compile Shoal again compile as little of it as they can.
SMALL_BUILD=(-DSHOAL_SCALARS=f64 -DSHOAL_HOST_ISA=baseline -DSHOAL_WARNINGS_AS_ERRORS=ON
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32
  -DKokkos_DIR="$(cached Kokkos_DIR)" -DKokkosKernels_DIR="$(cached KokkosKernels_DIR)")

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
for route in "${ROUTES[@]}"; do
  WORK=$SCRATCH/$route
  MOVED="$WORK/moved prefix"
  mkdir "$WORK"
  cp -R tests/consumer "$WORK/consumer"
  started=$SECONDS
  "route_$route"
  say "The $route route works ($((SECONDS - started)) s)"
done
