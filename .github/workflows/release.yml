# For a tag such as v0.2.0, makes a draft release with the binaries, the Python wheels and the playground as one file.
# Run by hand, it builds and tests them all, and releases nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a C library at least as new as the one that it was built with.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-15, name: macos-arm64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      NAME: cgtproof-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked --path . --root staged
      - name: Prove, export and verify with the binary
        run: |
          staged/bin/cgtproof check examples/*.cgp
          staged/bin/cgtproof export examples/half.cgp --to certificate | staged/bin/cgtproof verify -
      - name: Pack it
        run: |
          mkdir packed
          mv staged/bin "$NAME"
          cp README.md LICENSE-* "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$NAME.zip" "$NAME"; else tar -czf "packed/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.name }}
          path: packed
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      # One wheel serves this version and all later ones.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out wheels
          manylinux: auto
      - name: Install the wheel, and test it
        run: |
          python -m pip install wheels/*.whl pytest
          python -m pytest -q --import-mode importlib "$GITHUB_WORKSPACE/python/tests" --rootdir "$RUNNER_TEMP"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheels
          if-no-files-found: error

  playground:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo build --locked
      - run: npm ci --ignore-scripts && npm run build && npm test
        working-directory: web
        env:
          CHROMIUM: /usr/bin/google-chrome
          FIREFOX: /usr/bin/firefox
      - uses: actions/upload-artifact@v4
        with:
          name: playground
          path: web/dist/cgtproof.html
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, binary, wheel, playground]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cd files
          sha256sum -- * >../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./* ../SHA256SUMS
