# Runs the Go tests on each system, builds a release, and tries its packages on each system.
# It publishes nothing: the files are the run's artifact.
name: Release
on:
  push:
    tags: [v*]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      # With CI set, the tests of editors and interpreters that only .ci/run installs would fail.
      - run: env -u CI go test -timeout=30m ./...

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Archives
        uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          args: release --clean ${{ github.ref_type == 'tag' && '--skip=publish' || '--snapshot' }}
      - name: npm packages and wheels
        run: .ci/packages
      - name: VS Code extensions
        run: for target in {linux,alpine,darwin,win32}-{x64,arm64}; do node editors/vscode/build.mjs "$target"; done
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/skillsp*.*
          if-no-files-found: error

  install:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, wheel: "*linux*x86_64"}
          - {os: macos-latest, wheel: "*macosx*arm64"}
          - {os: windows-latest, wheel: "*win_amd64"}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - name: npm
        run: |
          npm install --global ./dist/skillsp.tgz
          skillsp check examples/office
          npm uninstall --global skillsp
      - name: pip
        run: |
          pip install ./dist/skillsp-${{ matrix.wheel }}.whl
          skillsp check examples/office
