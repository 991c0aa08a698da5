name: passgate
description: Runs your agent's task suite on the base and the head, comments pass^k deltas, and fails when refusal calibration regresses.
branding: { icon: shield, color: green }

inputs:
  github-token:
    description: The token that passgate uses to fetch commits, and to write the comment and the commit status.
    default: ${{ github.token }}
  config:
    description: The suite's config file, relative to the workspace's root. `passgate.yml` by default.
  mode:
    description: "`track` measures the default branch alone on a push or a schedule, tests it against its history, and pushes a record, which needs `contents: write`. Other events are compared as under `compare`."
    default: compare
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
    description: "Task ids or metrics whose regressions should not block, then a colon and the reason, as in `check-calendar, recovery: the calendar tool is retired`. Ignored on pull requests and in the merge queue. In a tracked run it starts a new reference, and a reason alone covers every metric."
  shard:
    description: "`i/n` runs shard i of n, a subset of the tasks, and gives no verdict. `merge`, in a later job, combines the shards and gives the verdict."
  shards-dir:
    description: "For `shard: merge` where the Action cannot fetch artifacts: a folder that holds each shard's `output-dir` as a subfolder."
  head-outcomes:
    description: "Outcomes from another harness, analyzed in place of running a suite: promptfoo's results, an Inspect log or a folder of them, or a CSV or JSON Lines file."
  base-outcomes:
    description: The base's outcomes, to compare with `head-outcomes`.
  metric:
    description: The metric that the outcome files measure. A regression in it blocks. `capability` by default.
  k:
    description: The k of pass^k for the outcome files.
  format:
    description: "The format of the outcome files: `promptfoo`, `inspect`, `csv` or `json`. By default it is detected from their content."
  task-column:
    description: The column or field of the outcome files that names the task, such as `id` or `vars.order`.
  trial-column:
    description: The column or field of the outcome files that names the trial.
  passed-column:
    description: The column or field of the outcome files that says whether a trial passed.
  scorer:
    description: The Inspect scorer or promptfoo named score to read. By default, Inspect's headline scorer and promptfoo's `success`.
  pass-score:
    description: The lowest score that counts as a pass, for outcome files whose scores are not just 0 and 1.
  model:
    description: The model or provider to read from outcome files that hold several.
  prompt:
    description: The prompt to read from promptfoo results that hold several, by its label, its file or its number from 1.
  independent-trials:
    description: "`true` if the harness sampled each trial at a temperature above 0. A task whose outputs are all identical, as a bare tool call often is, can then block too."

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
