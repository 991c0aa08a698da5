name: CI
on:
  pull_request:
  merge_group:
  push:
    branches: [main]
permissions:
  contents: read
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run installs Debian's Chromium and PostgreSQL.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
