# Pushing a tag such as v0.2.0 makes a release, with the files that a teacher needs.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/linux.yml

  release:
    needs: tests
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - name: Build the wheel
        run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Build the site, as one file and as a zip
        run: |
          python run.py site dist/boardkit.html
          python run.py site build/site
          python -m zipfile --create dist/boardkit-site.zip build/site/*
      - name: Attach them to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag
          --notes "Teachers: download boardkit.html and open it. CHANGELOG.md says what is new."
