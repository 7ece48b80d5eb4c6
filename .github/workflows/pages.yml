# Publishes dist/ to GitHub Pages. This workflow has not been run.
# To use it, set the repository's Pages source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/cache@v6
        with:
          path: ~/.cache/looplab
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - id: pages
        uses: actions/configure-pages@v6
      # The runner has rustup, through which the build installs the wasm target.
      - run: npm run build
        env:
          LOOPLAB_SITE: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deployment
        uses: actions/deploy-pages@v5
