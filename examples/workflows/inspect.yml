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
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r requirements.txt # with inspect-ai and openai in it
      - name: Run Inspect on the pull request and on its base
        run: |
          inspect eval evals --epochs 10 --no-fail-on-error --log-dir "$RUNNER_TEMP/head"
          git checkout --quiet HEAD^1
          inspect eval evals --epochs 10 --no-fail-on-error --log-dir "$RUNNER_TEMP/base"
          git checkout --quiet "$GITHUB_SHA"
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          INSPECT_EVAL_MODEL: openai/gpt-6-luna
      - uses: ./.github/actions/passgate
        with:
          base-outcomes: ${{ runner.temp }}/base
          head-outcomes: ${{ runner.temp }}/head
          openai-api-key: ${{ secrets.OPENAI_API_KEY }} # only to keep it out of the report
