#!/bin/sh
# Retakes docs/images/comment.png: the example's comment on a real Gitea pull request. Needs gitea and chromium on PATH,
# and an emoji font.
set -eu
cd "$(dirname "$0")/.."
COMMENT_PICTURE="$PWD/docs/images/comment.png" npx vitest run --project e2e test/e2e/gitea.test.ts
