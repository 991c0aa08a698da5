name: passgate
description: Runs your agent's task suite on the base and the head, comments pass^k deltas, and fails when refusal calibration regresses.
branding: { icon: shield, color: green }

inputs:
  github-token:
    description: The token that passgate uses to fetch commits, and to write the comment and the commit status.
    default: ${{ github.token }}
  config:
    description: The suite's config file, relative to the workspace's root. `passgate.yml` by default.
  base:
    description: The branch, tag or commit to compare with. By default it is taken from the event that triggered the workflow.
  head:
    description: The branch, tag or commit under test. By default it is taken from the event that triggered the workflow.
  openai-api-key:
    description: The key for OpenAI or a compatible endpoint. `OPENAI_API_KEY` by default.
  openai-base-url:
    description: The URL of a compatible endpoint. `OPENAI_BASE_URL` by default, else OpenAI's own.
  anthropic-api-key:
    description: The key for Anthropic. `ANTHROPIC_API_KEY` by default.
  gemini-api-key:
    description: The key for the Gemini API. `GEMINI_API_KEY` by default, else `GOOGLE_API_KEY`.
  bedrock-api-key:
    description: An API key for Amazon Bedrock. `AWS_BEARER_TOKEN_BEDROCK` by default, else the job's AWS credentials.
  tags:
    description: Runs only the tasks that have one of these tags on the base, with their probes. Separate them with commas or line breaks. The whole suite by default.
  output-dir:
    description: Where the results are written. `passgate-results` by default, with a subfolder for a shard and for any suite but the default one.
  comment:
    description: "`always`, `never`, or `on-change`, which opens the comment only when there is a finding or no verdict, and then keeps it up to date."
    default: always
  name:
    description: A name that distinguishes steps that share one config file. Each name has its own comment, status and artifacts.
  without-key:
    description: Whether to `fail` or `skip` a pull request from a fork or Dependabot that has no model key.
    default: fail
  tag-pattern:
    description: A glob for the tags that are releases, such as `agent-v*`. By default, those with the prefix of the tag under test.
  accept:
    description: "Task ids or metrics whose regressions should not block, then a colon and the reason, as in `check-calendar, recovery: the calendar tool is retired`. Ignored on pull requests and in the merge queue."
  shard:
    description: "`i/n` runs shard i of n, a subset of the tasks, and gives no verdict. `merge`, in a later job, combines the shards and gives the verdict."
  shards-dir:
    description: "For `shard: merge` where the Action cannot fetch artifacts: a folder that holds each shard's `output-dir` as a subfolder."
  head-outcomes:
    description: A CSV or JSON Lines file of outcomes from your own harness, analyzed in place of running a suite.
  base-outcomes:
    description: The base's outcomes, to compare with `head-outcomes`.
  metric:
    description: The metric that the outcome files measure. A regression in it blocks. `capability` by default.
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
    description: The URL of the uploaded archive of `result.json` and `trials.jsonl`. Empty when there is none.
  artifact-id:
    description: That archive's id, for actions/download-artifact in a later job.
  report-url:
    description: The URL of the uploaded `report.html`, which opens in the browser. Empty when there is none.
  comment-url:
    description: The URL of passgate's comment on the pull request. Empty when there is none.

runs:
  using: node24
  main: dist/action.js
