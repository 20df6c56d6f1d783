#!/usr/bin/env bash
# Builds Shoal for this machine's CPU, installing what is missing on Debian and Ubuntu.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
source scripts/packages.sh
source scripts/kokkos.sh

usage() {
  cat <<'TEXT'
usage: ./quickstart.sh [test | bench]

  (nothing)  build the library and the shoal command in build/default, and run an example
  test       build the tests there too, and run them
  bench      build build/bench, whose `shoal scorecard` times Shoal against its peers

CMAKE_PREFIX_PATH may name your own Kokkos and Kokkos Kernels, with OpenMP.
CMAKE_BUILD_PARALLEL_LEVEL limits the number of compilers that run at once.
TEXT
}

build() { # PRESET [CMAKE_OPTION...]
  ensure_kokkos
  say "Building in build/$1"
  cmake --preset "$@" -UKokkos_DIR -UKokkosKernels_DIR # The choice may have changed.
  cmake --build --preset "$1"
}

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

case "$*" in
  "")
    ensure_packages "${BUILD_PACKAGES[@]}"
    build default -DSHOAL_ENABLE_TESTS=OFF
    say "build/default/bin/shoal info"
    build/default/bin/shoal info
    say "Running examples/solve.cpp"
    OMP_PROC_BIND=${OMP_PROC_BIND:-spread} build/default/bin/shoal_example_solve
    say "For your own NumPy files: build/default/bin/shoal run spd_solve A.npy b.npy --out results"
    ;;
  test)
    ensure_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    build default -DSHOAL_ENABLE_TESTS=ON
    ctest --preset default --parallel "$CMAKE_BUILD_PARALLEL_LEVEL"
    ;;
  bench)
    ensure_packages "${BUILD_PACKAGES[@]}" "${BENCH_PACKAGES[@]}"
    build bench
    say "Now run: build/bench/bin/shoal scorecard --csv scorecard.csv"
    ;;
  -h | --help)
    usage
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac
