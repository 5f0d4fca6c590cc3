name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: python:3.11-bookworm # Ubuntu has Chromium only as a snap.
      options: --init # Some tests wait for orphaned processes to be gone.
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # Off Linux, tox runs only tests/systems: the students' path and the instructors' commands.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install tox
      - run: python -m tox
