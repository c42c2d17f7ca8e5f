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
