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
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci # with promptfoo in package.json
      - name: Run promptfoo on the pull request and on its base
        run: |
          npx promptfoo eval --repeat 10 --no-cache --no-table --output "$RUNNER_TEMP/head.json"
          git checkout --quiet HEAD^1
          npx promptfoo eval --repeat 10 --no-cache --no-table --output "$RUNNER_TEMP/base.json"
          git checkout --quiet "$GITHUB_SHA"
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          PROMPTFOO_FAILED_TEST_EXIT_CODE: "0" # passgate decides whether failures matter
      - uses: ./.github/actions/passgate
        with:
          base-outcomes: ${{ runner.temp }}/base.json
          head-outcomes: ${{ runner.temp }}/head.json
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # only to keep it out of the report
