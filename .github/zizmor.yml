rules:
  unpinned-uses:
    config:
      policies:
        # The example workflows name versions for people to read. This repository's own pin commits where they can.
        actions/*: ref-pin
        mamba-org/setup-micromamba: ref-pin
  secrets-outside-env:
    # An environment would record a deployment for every pull request, and the model key must reach every branch.
    disable: true
