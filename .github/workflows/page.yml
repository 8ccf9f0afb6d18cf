# Tests the playground, and publishes it on GitHub Pages. In the repository's settings, Pages must be set to deploy
# from GitHub Actions.
name: Page

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    env:
      CHROMIUM: /usr/bin/google-chrome
      FIREFOX: /usr/bin/firefox
      CGTPROOF: ${{ github.workspace }}/target/debug/cgtproof
    defaults:
      run:
        working-directory: web
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci --ignore-scripts
      - run: npm run build
      - run: npm run lint
      - name: Build the binary that the page's marks are compared with
        run: cargo build --locked --manifest-path ../Cargo.toml
      - run: npm test
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
