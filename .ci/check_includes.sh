#!/usr/bin/env bash
# Checks that includes point one way, as docs/architecture.md describes.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

status=0

forbid() { # RULE INCLUDED_NAME_PATTERN PATH...
  local rule=$1 pattern=$2 found=0
  shift 2
  git --no-pager grep --untracked -nE "^[[:space:]]*#[[:space:]]*include[[:space:]]*($pattern)" -- "$@" ||
    found=$?
  ((found <= 1)) || exit "$found" # git itself failed.
  if ((found == 0)); then
    printf 'error: %s\n' "$rule" >&2
    status=1
  fi
}

BINDINGS='<shoal/(bindings/|shoal\.h>)'
RUNTIME='<shoal/(runtime/|(runtime|mpi)\.hpp)'
ALGORITHMS='<shoal/(algorithms/|(shoal|team|map)\.hpp)'
KOKKOS='<([^>]*/)?Kokkos|<shoal/core/kokkos/'

# Any other form could reach any folder, unseen by the rules below.
forbid "the library includes its headers as <shoal/FOLDER/NAME>." '"|<[^>]*\.\./' \
  core backends algorithms runtime
forbid "bindings may not reach out of their folder by a relative path." '["<][^">]*\.\./' bindings
forbid "runtime may not include bindings." "$BINDINGS" runtime
forbid "algorithms may include only backends and core." "$BINDINGS|$RUNTIME" algorithms
forbid "backends may include only core." "$BINDINGS|$RUNTIME|$ALGORITHMS" backends
forbid "core may include no other folder." "$BINDINGS|$RUNTIME|$ALGORITHMS|<shoal/backends/" core
forbid "one backend may not include another." '<shoal/backends/openmp/' backends/cuda
forbid "one backend may not include another." '<shoal/backends/cuda/' backends/openmp
forbid "backends may not include Kokkos." "$KOKKOS" backends
forbid "in core, only core/kokkos may include Kokkos." "$KOKKOS" core ':!core/kokkos'

exit $status
