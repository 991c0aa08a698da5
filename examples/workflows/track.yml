name: passgate-track
on:
  schedule: [{ cron: "17 3 * * *" }]
  push:
    branches: [main]
  workflow_dispatch: # run it on the default branch to accept a fall
    inputs:
      accept:
        description: "Why the agent's present level is acceptable"
        required: true
permissions: {}
jobs:
  track:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write # pushes the history branch
      statuses: write # the commit status
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/passgate
        with:
          mode: track
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          accept: ${{ inputs.accept }}
