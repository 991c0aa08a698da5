name: passgate
on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, labeled]
  merge_group:
permissions: {}
concurrency:
  group: passgate-${{ github.ref }}
  # A push makes the run under way useless. A label does not.
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}
jobs:
  agent:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: write # the comment
      statuses: write # the commit status
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/passgate
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
