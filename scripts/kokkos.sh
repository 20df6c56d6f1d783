# shellcheck shell=bash
# Finds Kokkos and Kokkos Kernels with OpenMP, or builds them from the distribution's sources.
# Debian's binary packages will not do: they are Serial only.

KOKKOS_WORK=$PWD/build/kokkos-work
KOKKOS_PREFIX=$PWD/build/kokkos # The presets look here.

# Looks where the user's own CMake would.
has_usable_kokkos() {
  local probe status=0
  probe=$(mktemp -d)
  cmake -G Ninja -S scripts/kokkos_probe -B "$probe" >/dev/null 2>&1 || status=1
  rm -rf "$probe"
  return $status
}

# Writes deb-src twins of the system's binary sources into a folder.
write_source_lists() {
  local file number=0
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $file ]] || continue
    number=$((number + 1))
    if [[ $file == *.sources ]]; then
      sed -E 's/^Types:.*/Types: deb-src/' "$file" >"$1/$number.sources"
    else
      sed -nE 's/^[[:space:]]*deb[[:space:]]/deb-src /p' "$file" >"$1/$number.list"
    fi
  done
}

# With apt state of its own, which needs no root and leaves the system's sources as they are.
download_trilinos() {
  local state=$KOKKOS_WORK/apt
  mkdir -p "$state"/{sources,lists/partial,cache/archives/partial}
  write_source_lists "$state/sources"
  local apt=(apt-get -qq
    -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources"
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
    -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update || true # A third-party source may have no source packages.
  (cd "$KOKKOS_WORK" && "${apt[@]}" source --download-only trilinos)
}

unpack_kokkos() {
  local archives=("$KOKKOS_WORK"/trilinos_*.orig.tar.*)
  tar -xf "${archives[0]}" -C "$KOKKOS_WORK" --strip-components=2 \
    --wildcards '*/packages/kokkos/*' '*/packages/kokkos-kernels/*'
}

build_package() { # FOLDER [CMAKE_OPTION...]
  local source=$KOKKOS_WORK/$1 binary=$KOKKOS_WORK/$1-build
  # Shoal's packages carry this prefix, and so must carry the licence.
  install -D -m 644 "$source/LICENSE" "$KOKKOS_PREFIX/share/doc/$1/LICENSE" || return
  shift
  # Kokkos 3.4 counts on other headers to bring in <cstdint>, which they do not from GCC 13 on.
  cmake -G Ninja -S "$source" -B "$binary" -DCMAKE_CXX_FLAGS="${CXXFLAGS:-} -include cstdint" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17 -DCMAKE_CXX_EXTENSIONS=OFF \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
    -DCMAKE_INSTALL_PREFIX="$KOKKOS_PREFIX" -DCMAKE_PREFIX_PATH="$KOKKOS_PREFIX" "$@" &&
    cmake --build "$binary" && cmake --install "$binary"
}

logged() { # WHAT COMMAND...
  local what=$1 log=$KOKKOS_WORK/log
  shift
  say "$what"
  "$@" >>"$log" 2>&1 && return
  tail -n 20 "$log" >&2
  fail "this step failed (see $log). $KOKKOS_BY_HAND"
}

KOKKOS_BY_HAND="Install Kokkos 3.4.01 or later with -DKokkos_ENABLE_OPENMP=ON, and Kokkos Kernels, \
then run this again with their prefix in CMAKE_PREFIX_PATH."

ensure_kokkos() {
  if has_usable_kokkos; then return; fi
  if [[ ! -f $KOKKOS_PREFIX/complete ]]; then
    has_apt || fail "no Kokkos with OpenMP was found. $KOKKOS_BY_HAND"
    say "No Kokkos with OpenMP was found, so it will be built once, into build/kokkos."
    rm -rf "$KOKKOS_WORK" "$KOKKOS_PREFIX"
    mkdir -p "$KOKKOS_WORK"
    logged "Downloading the trilinos source package, which holds it" download_trilinos
    logged "Unpacking" unpack_kokkos
    logged "Building Kokkos" build_package kokkos -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_SERIAL=ON
    logged "Building Kokkos Kernels" build_package kokkos-kernels -DKokkosKernels_ADD_DEFAULT_ETI=OFF
    rm -rf "$KOKKOS_WORK"
    touch "$KOKKOS_PREFIX/complete"
  fi
  # Ahead of any Kokkos without OpenMP.
  export CMAKE_PREFIX_PATH=$KOKKOS_PREFIX${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
}
