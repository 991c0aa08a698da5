name: Example
on: [pull_request, merge_group]
permissions: {}
jobs:
  shop:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: write # the comment
      statuses: write # the commit status
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - id: model
        name: Start the simulated model
        run: |
          setsid node fixtures/shop/model.mjs 0 > "$RUNNER_TEMP/model-url" 2> "$RUNNER_TEMP/model-log" &
          echo "pid=$!" >> "$GITHUB_OUTPUT"
          until [ -s "$RUNNER_TEMP/model-url" ]; do kill -0 $! && sleep 0.1 || exit 1; done
          echo "url=$(cat "$RUNNER_TEMP/model-url")" >> "$GITHUB_OUTPUT"
      - uses: ./
        with:
          config: fixtures/shop/passgate.yml
          openai-base-url: ${{ steps.model.outputs.url }}
          openai-api-key: none # the simulated model takes any, so forks are measured too
      - if: always() && steps.model.outputs.pid
        name: Stop the simulated model
        run: kill "$MODEL_PID"
        env:
          MODEL_PID: ${{ steps.model.outputs.pid }}
