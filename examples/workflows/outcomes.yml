name: passgate
on: pull_request
permissions: {}
jobs:
  agent:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # the comment
      statuses: write # the commit status
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - name: Run your own harness on the pull request and on its base
        run: |
          ./evaluate > "$RUNNER_TEMP/head.csv"
          git checkout --quiet HEAD^1
          ./evaluate > "$RUNNER_TEMP/base.csv"
          git checkout --quiet "$GITHUB_SHA"
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - uses: ./.github/actions/passgate
        with:
          base-outcomes: ${{ runner.temp }}/base.csv
          head-outcomes: ${{ runner.temp }}/head.csv
          metric: refusal
