name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: npm run release -- --tag "$GITHUB_REF_NAME"
      - run: npm test
      - run: gh release create "$GITHUB_REF_NAME" release/tesserae.zip release/module.json --notes-file release/notes.md --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
