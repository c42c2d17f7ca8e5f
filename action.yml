name: planrail audit
description: Say whether a pull request kept to its plan, and whether its tests prove it. It needs only to read the checkout.

inputs:
  base:
    description: What the branch is to be merged into. By default, the pull request's target, or else the default branch.
    default: ""
  plan:
    description: The plan to hold it against. By default, the records that it adds, or a plan that it adds or ticks.
    default: ""
  require:
    description: Commands that must pass, one on each line.
    default: ""
  run:
    description: Whether to run the checks. They are the branch's own code.
    default: "false"
  strict:
    description: Whether a warning fails the step.
    default: "false"
  package:
    description: The npm package to install, as a name or a tarball's absolute path.
    default: planrail@0.2.0

runs:
  using: composite
  steps:
    # Outside the checkout, so that the branch chooses neither the program nor the registry.
    - name: Install planrail
      shell: bash
      env:
        AUDIT_PACKAGE: ${{ inputs.package }}
      run: |
        mkdir -p "$RUNNER_TEMP/planrail"
        cd "$RUNNER_TEMP/planrail"
        npm install --prefix . --no-audit --no-fund --ignore-scripts "$AUDIT_PACKAGE"
    # Inputs arrive as variables, so that none is read as shell.
    - name: Audit
      shell: bash
      env:
        AUDIT_BASE: ${{ inputs.base }}
        AUDIT_PLAN: ${{ inputs.plan }}
        AUDIT_REQUIRE: ${{ inputs.require }}
        AUDIT_RUN: ${{ inputs.run }}
        AUDIT_STRICT: ${{ inputs.strict }}
      run: |
        options=(--format github --summary "$GITHUB_STEP_SUMMARY")
        switch() {
          case $2 in
            true) options+=("--$1") ;;
            false) ;;
            *) echo "::error::The input $1 must be true or false." && exit 2 ;;
          esac
        }
        switch run "$AUDIT_RUN"
        switch strict "$AUDIT_STRICT"
        if [ -n "$AUDIT_BASE" ]; then options+=("--base=$AUDIT_BASE"); fi
        if [ -n "$AUDIT_PLAN" ]; then options+=("--plan=$AUDIT_PLAN"); fi
        while read -r command; do
          if [ -n "$command" ]; then options+=("--require=$command"); fi
        done <<<"$AUDIT_REQUIRE"
        "$RUNNER_TEMP/planrail/node_modules/.bin/planrail" audit "${options[@]}"
