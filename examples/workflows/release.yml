name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch: # run it on a blocked tag to accept what was found
    inputs:
      accept:
        description: "Tasks or metrics, a colon, and the reason"
permissions: {}
jobs:
  gate:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      statuses: write # the commit status
    outputs:
      results: ${{ steps.passgate.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: passgate
        uses: ./.github/actions/passgate
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          accept: ${{ inputs.accept }}
  publish:
    needs: gate
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write # creates the release
    steps:
      - uses: actions/download-artifact@v8
        with:
          artifact-ids: ${{ needs.gate.outputs.results }}
      # Artifacts expire. A release's files do not.
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes report.html result.json
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
