- id: planrail-verify
  name: planrail verify
  description: Find what is wrong with the plans that a commit changes. Runs the planrail that is on the PATH.
  entry: planrail verify
  language: system
  require_serial: true
  files: |
    (?x)(^|/)(
      \.kiro/specs/.+/(requirements|bugfix|tasks)\.md
      | specs/[^/]+/tasks\.md
      | openspec/changes/(?!archive/)[^/]+/(proposal\.md | tasks\.md | specs/.+/spec\.md)
      | conductor/tracks/[^/]+/plan\.md
      | \.planning/(phases|quick)/.+-PLAN\.md
      | docs/superpowers/plans/[^/]+(?<!-design)\.md
      | \.cursor/plans/[^/]+_[0-9a-f]{8}\.plan\.md
      | _bmad-output/implementation-artifacts/\d+-\d+-[^/]+\.md
      | backlog/tasks/[^/]+\ -\ [^/]+\.md
      | \.taskmaster/tasks/tasks\.json
      | goals/[^/]+\.md
    )$
