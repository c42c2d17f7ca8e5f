#!/usr/bin/env bash
# One run from plan mode to certificate, in a scratch repository. It starts with the npm package's command and
# finishes with the wheel's. Each step names the exit code or the decision that it must have.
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

# Plays Claude Code's part: hook EVENT WANTED FIELDS. WANTED is the decision that the answer must hold, or none.
hook() {
  printf '{"session_id": "demo", "cwd": ".", %s}' "$3" | isolated "$command" hook "$1" --agent claude |
    node -e '
      const answer = JSON.parse(require("fs").readFileSync(0, "utf8") || "{}").hookSpecificOutput ?? {};
      const decision = answer.permissionDecision ?? "none";
      const text = answer.permissionDecisionReason ?? answer.additionalContext ?? "(no objection)";
      console.log(text.replace(/^/gm, "  | "));
      if (decision !== process.argv[1]) {
        console.error(`The demo has failed: the decision should have been ${process.argv[1]}, not ${decision}.`);
        process.exit(1);
      }' "$2"
}

as_json() { node -p 'JSON.stringify(process.argv[1])' "$1"; }
present() { hook pre-tool "$1" '"permission_mode": "plan", "tool_name": "ExitPlanMode", "tool_input": {"plan": '"$(as_json "$2")}"; }
write() { hook pre-tool "$1" '"tool_name": "Write", "tool_input": {"file_path": '"$(as_json "$2")}"; }

first_plan='# Rename oldName

## Files to modify
- `src/app.sh`: the function and its caller

## Steps
1. Rename the function to greet.
2. Rename its caller.
'
whole_plan=$first_plan'
## Verification
- `sh tests/greets.sh` passes
'

mkdir src tests billing
printf 'oldName() { echo hello; }\noldName\n' > src/app.sh
echo 'test "$(sh src/app.sh)" = hello' > tests/greets.sh
echo 'rate=1' > billing/rates.sh
echo '{"scripts": {"lint": "sh -n src/app.sh"}}' > package.json
echo 'update-notifier=false' > .npmrc
isolated git init --quiet --initial-branch=main

command=$from_npm
say "One command sets the project up, and finds its own check."
expect 0 install --agent claude
isolated git add --all
isolated git -c user.name=Demo -c user.email=demo@example.com commit --quiet --message Start

say "The person asks for a change in plan mode. The agent is told what a plan should hold."
hook prompt none '"permission_mode": "plan", "prompt": "Rename oldName"'

say "Its first plan says nothing of how to test the work, so it goes back before the person sees it."
present deny "$first_plan"

say "The second is whole. The agent's own dialog shows it, with its scope and checks."
printf '%s\n' "$whole_plan"
present ask "$whole_plan"

say "The person accepts it. That is their first decision."
hook post-tool none '"tool_name": "ExitPlanMode", "tool_response": {"plan": '"$(as_json "$whole_plan")}"

say "The agent may edit src/app.sh. A write far from the plan would ask."
write none src/app.sh
write ask billing/rates.sh

command=$from_pip
say "It renames the function and misses the caller. The plan's test fails, and done is refused."
printf 'greet() { echo hello; }\noldName\n' > src/app.sh
expect 1 validate --run
expect 1 done

say "With the caller renamed too, the checks pass. The person makes their second decision, and the certificate prints."
printf 'greet() { echo hello; }\ngreet\n' > src/app.sh
expect 0 validate --run
expect 0 approve
expect 0 done
