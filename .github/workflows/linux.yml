# The linters and all the tests. The site and a release are published only after these pass.
name: linux

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: debian:12
      options: --init --shm-size=2g # Tests end servers, and browsers need shared memory.
    steps:
      - run: apt-get update -qq && apt-get install -qq git ca-certificates
      - uses: actions/checkout@v7
      - run: .ci/run
