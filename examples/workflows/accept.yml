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
      pull-requests: write # records who accepted, and why
      statuses: write # a fork's own run cannot set the status
    steps:
      - uses: your-org/passgate@v1
