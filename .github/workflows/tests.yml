# What .ci/run cannot try: other systems, and the oldest libraries that pyproject.toml allows.
name: tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            chrome: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: macos-15-intel # which has no Numba
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      BOARDKIT_CHROMIUM: ${{ matrix.chrome }}
    steps:
      - run: git config --global core.autocrlf false # Tests compare stored files byte for byte.
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python run.py test # It installs as a teacher's copy does.

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      BOARDKIT_CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install the oldest libraries, and the newest test tools that suit them
        run: |
          pip install uv
          uv venv
          uv pip install --resolution lowest-direct -r pyproject.toml --extra pettingzoo
          uv pip freeze > "$RUNNER_TEMP/lowest.txt"
          uv pip install --constraint "$RUNNER_TEMP/lowest.txt" -e ".[test]"
      # This runner lacks Debian's Firefox and WebKit, which .ci/run tests.
      - run: .venv/bin/python -m pytest --ignore tests/engines
