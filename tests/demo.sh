#!/usr/bin/env bash
# One run from plan to certificate, in a scratch repository. It starts with the npm package's command and finishes
# with the wheel's. Each step names the exit code that it must have.
set -euo pipefail

from_npm=${PLANRAIL_NPM_BIN:-planrail}
from_pip=${PLANRAIL_BIN:-planrail}
scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
mkdir "$scratch/project" "$scratch/temp"
cd "$scratch/project"

say() { printf '\n# %s\n' "$1"; }

# An environment of its own: the demo plays the person, even when an agent runs it.
isolated() { env -i PATH="$PATH" HOME="$scratch" TMPDIR="$scratch/temp" SYSTEMROOT="${SYSTEMROOT:-}" "$@"; }

expect() {
  local wanted=$1 code=0 word
  shift
  printf '$ planrail'
  for word in "$@"; do
    if [[ $word == *" "* ]]; then printf ' "%s"' "$word"; else printf ' %s' "$word"; fi
  done
  printf '\n'
  isolated "$command" "$@" 2>&1 || code=$?
  if [ "$code" != "$wanted" ]; then
    echo "The demo has failed: that should have exited $wanted, not $code." >&2
    exit 1
  fi
}

write_plan() {
  mkdir -p .planrail/drafts
  cat > .planrail/drafts/plan.md <<PLAN
# Goal: Rename oldName
## Non-goals
- \`migrations/\` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | The app still greets | \`sh src/app.sh\` prints hello |
| C2 | Nothing uses the old name | \`grep -r oldName src\` exits 1 |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Rename it and its callers | src/** | $1 | \`grep -q greet src/app.sh\` |
PLAN
}

mkdir src migrations
printf 'oldName() { echo hello; }\noldName\n' > src/app.sh
echo 'create table greetings (text text);' > migrations/001.sql
isolated git init --quiet --initial-branch=main
isolated git add --all
isolated git -c user.name=Demo -c user.email=demo@example.com commit --quiet --message Start

command=$from_npm
say "A run starts with what was asked, what counts as done, and what would be wrong."
expect 0 start "Rename oldName" --deliverable "A change here" --done "The app greets" --wrong "A caller keeps the old name"

say "The first plan forgets one criterion and cites one that does not exist. It is refused."
write_plan "C1, C3"
expect 1 plan .planrail/drafts/plan.md

say "The mended plan is sound, and a person approves it."
write_plan "C1, C2"
expect 0 plan .planrail/drafts/plan.md
expect 0 approve

say "The agent may edit src/app.sh, but its stray write to migrations/001.sql is blocked."
expect 0 judge --checkpoint pre-tool <<< '{"tool": "Edit", "input": {"file_path": "src/app.sh"}}'
expect 1 judge --checkpoint pre-tool <<< '{"tool": "Write", "input": {"file_path": "migrations/001.sql"}}'

command=$from_pip
say "It renames the function and misses the caller. The checks fail, and done is refused."
printf 'greet() { echo hello; }\noldName\n' > src/app.sh
expect 1 validate --run
expect 1 done

say "With the caller renamed too, the checks pass. A person has the last word, and the certificate prints."
printf 'greet() { echo hello; }\ngreet\n' > src/app.sh
expect 0 validate --run
expect 0 approve
expect 0 done
