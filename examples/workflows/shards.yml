name: passgate
on: [pull_request, merge_group]
permissions: {}
jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1/2, 2/2]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read # a verdict to repeat, or an acceptance
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/passgate
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          shard: ${{ matrix.shard }}
  agent:
    needs: shard
    if: always() # a skipped job would count as passed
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
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          shard: merge
