name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # As root on Debian, ./run can install the browsers itself.
    container:
      image: rust:1.100-bookworm
      options: --init --shm-size 2g
    steps:
      - run: apt-get update -q && apt-get install -qy bzip2 tzdata && rustup component add rustfmt clippy
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./run test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: browser-tests
          path: end2end/test-results
          if-no-files-found: ignore
