# The crate's tests on each system, and on the oldest Rust that Cargo.toml allows.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
        rust: [stable, oldest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        env:
          RUST: ${{ matrix.rust }}
        run: |
          if [ "$RUST" = oldest ]; then RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml); fi
          rustup toolchain install "$RUST" --profile minimal --no-self-update
          rustup default "$RUST"
      - run: cargo test --locked
