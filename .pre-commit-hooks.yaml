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
      | goals/[^/]+\.md
    )$
