# Builds and tries every package. On a version tag, it then publishes them; both registries must trust this workflow.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tarball:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make dist-npm dist-sdist
      - uses: actions/upload-artifact@v4
        with:
          name: built-tarballs
          path: dist/*

  wheels:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - name: Check links out as links
        run: git config --global core.symlinks true
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "cibuildwheel>=3,<4"
      - run: cibuildwheel python --output-dir dist
        env:
          # One abi3 wheel serves every later Python.
          CIBW_BUILD: cp310-*
          CIBW_ARCHS: auto64
          CIBW_BEFORE_ALL_LINUX: curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          CIBW_ENVIRONMENT_LINUX: PATH=$HOME/.cargo/bin:$PATH
          CIBW_ENVIRONMENT_MACOS: MACOSX_DEPLOYMENT_TARGET=11.0
          CIBW_TEST_COMMAND: planrail --version && python -m planrail --version
      - shell: bash
        run: pip install --no-index --find-links dist planrail && bash tests/demo.sh
      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.os }}
          path: dist/*.whl

  packages:
    needs: [tarball, wheels]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          pattern: built-*
          merge-multiple: true
          path: dist
      - name: Complete the npm tarball, and check every package
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: python3 .ci/release.py dist --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --tag "$TAG"
      - run: pipx run twine check --strict dist/*.whl dist/*.tar.gz
      - if: github.ref_type == 'tag'
        run: npm publish --dry-run ./dist/*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: dist/*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: pypi
          path: |
            dist/*.whl
            dist/*.tar.gz

  try-tarball:
    needs: packages
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
        node: [18, 24]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/download-artifact@v5
        with:
          name: npm
          path: dist
      - name: The executable starts, and the demo passes with the wasm command and the package's own
        shell: bash
        run: |
          npm install --global --ignore-scripts ./dist/*.tgz
          installed=$(npm root --global)/planrail/npm/dist
          "$installed/bin/$(node -p 'process.platform + "-" + process.arch')/planrail" --version
          PLANRAIL_NPM_BIN=$installed/planrail.js bash tests/demo.sh

  publish:
    if: github.ref_type == 'tag'
    needs: try-tarball
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: pypi
          path: dist
      - uses: actions/download-artifact@v5
        with:
          name: npm
          path: tarball
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          # If npm then refuses its package, this job can be run again.
          skip-existing: true
      - run: npm publish ./tarball/*.tgz
