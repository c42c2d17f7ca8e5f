name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/planrail
          key: planrail-${{ hashFiles('Cargo.lock') }}
          restore-keys: planrail-
      - run: .ci/run
      - id: tarball
        run: echo "path=$(realpath dist/*.tgz)" >> "$GITHUB_OUTPUT"
      - name: Audit the pull request, with the package that was just built
        if: github.event_name == 'pull_request'
        uses: ./
        with:
          package: ${{ steps.tarball.outputs.path }}
