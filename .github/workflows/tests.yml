# Linted, and never run. It runs what a contributor runs: .ci/run and make test-containers.
name: Tests

on:
  workflow_dispatch:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # .ci/run installs Debian's browsers, which Ubuntu has only as snaps.
    container:
      image: node:22-bookworm
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # The checkout belongs to the runner's user, and the tests call git as root.
      - run: git config --global --add safe.directory '*'
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-dev python3-venv
      - run: .ci/run

  containers:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: make test-containers
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports/
