# shellcheck shell=bash
# For the scripts that use the last commit from outside, as a user would. They start in an empty folder, `scratch`.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# No times are judged, so nothing is optimised. All the scripts share their compiled dependencies, which takes the same
# profile in this workspace and outside it.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}/outside CARGO_INCREMENTAL=0
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=2
export CARGO_PROFILE_DEV_DEBUG=false

fail() {
  echo "$0: $*" >&2
  exit 1
}
