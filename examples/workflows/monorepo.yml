name: passgate
on: [pull_request, merge_group]
permissions: {}
jobs:
  agent:
    strategy:
      fail-fast: false
      matrix:
        agent: [billing, support]
    runs-on: ubuntu-latest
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
          config: agents/${{ matrix.agent }}/passgate.yml
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          comment: on-change
