name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian's apt sources have MLIR 13 to 22
    timeout-minutes: 45
    env:
      MLIR_CONFORMANCE_CACHE: /tmp/toolchains
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/toolchains/toolchains
          key: toolchains-${{ hashFiles('runners/toolchains.yaml', 'conformance/mlir_conformance/toolchains/*.py') }}
      - run: bash .ci/run
