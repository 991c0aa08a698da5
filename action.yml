name: passgate
description: Runs your agent's task suite on the base and the head, comments pass^k deltas, and fails when refusal calibration regresses.
branding: { icon: shield, color: green }

inputs:
  github-token:
    description: Fetches commits, and writes the comment and the commit status.
    default: ${{ github.token }}
  config:
    description: The suite's config file, from the workspace's root. `passgate.yml` by default.
  base:
    description: The branch, tag or commit to compare with. By default the event settles it.
  head:
    description: The branch, tag or commit under test. By default the event settles it.
  openai-api-key:
    description: The key for OpenAI or a compatible endpoint. `OPENAI_API_KEY` by default.
  openai-base-url:
    description: The URL of a compatible endpoint. `OPENAI_BASE_URL` by default, else OpenAI's own.
  anthropic-api-key:
    description: The key for an `agent.command` that calls Anthropic. `ANTHROPIC_API_KEY` by default.
  output-dir:
    description: Where the results are written. `passgate-results` by default, with a subfolder for a shard and for any suite but the default one.
  comment:
    description: "`always`, `never`, or `on-change`, which opens the comment only when there is a finding or no verdict, and then keeps it up to date."
    default: always
  name:
    description: Tells apart steps that share one config file. Each name has its own comment, status and artifacts.
  without-key:
    description: What a pull request from a fork or Dependabot gets when it has no model key, `fail` or `skip`.
    default: fail
  tag-pattern:
    description: A glob for the tags that are releases, such as `agent-v*`. By default, those with the prefix of the tag under test.
  accept:
    description: "Outside pull requests and the merge queue: task ids or metrics that do not block, then a colon and the reason, as in `check-calendar, recovery: the calendar tool is retired`."
  shard:
    description: "`i/n` runs one of n shares of the tasks and gives no verdict. `merge`, in a later job, joins the shares and gives the verdict."
  shards-dir:
    description: "For `shard: merge` where the Action cannot fetch artifacts: a folder that holds each shard's `output-dir` as a subfolder."
  head-outcomes:
    description: A CSV or JSON Lines file of outcomes from your own harness, analyzed in place of running a suite.
  base-outcomes:
    description: The base's outcomes, to compare with `head-outcomes`.
  metric:
    description: The metric that the outcome files measure, which blocks. `capability` by default.
  k:
    description: The k of pass^k for the outcome files.

outputs:
  verdict:
    description: "`pass`, `blocked`, `inconclusive` or `skipped`. Empty for a shard."
  result-path:
    description: The path of `result.json`.
  report-path:
    description: The path of `report.html`.
  artifact-url:
    description: The uploaded archive of `result.json` and `trials.jsonl`. Empty when there is none.
  artifact-id:
    description: That archive's id, for actions/download-artifact in a later job.
  report-url:
    description: The uploaded `report.html`, which opens in the browser. Empty when there is none.
  comment-url:
    description: The pull request's comment. Empty when there is none.

runs:
  using: node24
  main: dist/action.js
