name: passgate commands
on:
  issue_comment:
    types: [created]
permissions: {}
jobs:
  command:
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/passgate')
    runs-on: ubuntu-latest
    permissions:
      actions: write # runs the check again
      contents: read # checks out the Action
      pull-requests: write # records who accepted, and why
      statuses: write # a fork's own run cannot set the status
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/passgate
