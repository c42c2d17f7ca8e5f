#!/usr/bin/env bash
# usage: run.sh [TARGET...]
# The corpus grows in the target folder, and an input that crashes or is slow is saved beside it.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${CARGO_TARGET_DIR:-$PWD/../target}/fuzz
tool=${PLANRAIL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/planrail}/cargo-fuzz
PATH=$PATH:$tool/bin
command -v cargo-fuzz >/dev/null || cargo install --quiet --locked --debug cargo-fuzz --root "$tool"

python -m fuzz.seed "$work/corpus"
# The core has no unsafe code, so it needs no sanitizer, and with that no nightly compiler.
export CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_STRIP=false CARGO_PROFILE_RELEASE_OPT_LEVEL=1
[ $# -gt 0 ] || set -- $(ls "$work/corpus")
for target; do
  FUZZ_TARGET=$target cargo-fuzz run --fuzz-dir fuzz --target-dir "$work" --features libfuzzer --sanitizer none \
    --codegen-units 16 fuzz "$work/corpus/$target" -- -max_total_time="${FUZZ_SECONDS:-600}" -timeout=5 \
    -rss_limit_mb=1024 -artifact_prefix="$work/$target-" -print_final_stats=1
done
