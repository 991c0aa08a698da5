name: passgate
on: pull_request
permissions: { contents: read, pull-requests: write, statuses: write }
jobs:
  agent:
    runs-on: ubuntu-latest
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false } }
      - uses: ./.github/actions/passgate
        with: { openai-api-key: "${{ secrets.OPENAI_API_KEY }}" }
