# shellcheck shell=bash disable=SC2034
# The system packages that Shoal's builds need, and their installation.

BUILD_PACKAGES=(g++ gfortran cmake ninja-build libcli11-dev nlohmann-json3-dev libopenmpi-dev
  openmpi-bin)
# Catch2 3's headers have a package of their own, where the distribution carries that version.
TEST_PACKAGES=("libcatch2-dev|catch2" liblapacke-dev python3-numpy)
# With these CPack finds what a Debian package depends on.
DEBIAN_PACKAGING_PACKAGES=(dpkg-dev file)
BENCH_PACKAGES=(libbenchmark-dev libopenblas-openmp-dev libeigen3-dev)
if [[ $(uname -m) == x86_64 ]]; then BENCH_PACKAGES+=(libxsmm-dev); fi

say() { printf '==> %s\n' "$*"; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# These two take one name, or alternatives joined by "|".
is_installed() {
  local name
  for name in ${1//|/ }; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] && return
  done
  return 1
}

first_on_offer() {
  local name
  for name in ${1//|/ }; do
    [[ -n $(apt-cache madison "$name") ]] && break
  done
  echo "$name"
}

ensure_packages() {
  if ! has_apt; then
    say "This is not Debian or Ubuntu, so nothing is installed for you. Shoal needs a C++20"
    say "compiler with OpenMP, and this system's counterparts of: $*"
    if ! command -v cmake >/dev/null || ! command -v ninja >/dev/null; then
      fail "install CMake 3.22 or later and Ninja, then run this again."
    fi
    return
  fi

  local package missing=() names=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  say "Installing with apt: ${missing[*]//|/ or }"
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    fail "that needs root or sudo. Have these packages installed, then run this again."
  fi
  # One broken third-party source should not stop the rest.
  as_root apt-get update -qq || say "Some package lists could not be updated; going on."
  for package in "${missing[@]}"; do names+=("$(first_on_offer "$package")"); done
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${names[@]}" >/dev/null
}
