import { dirname, join, relative, sep } from "node:path";
import { unique } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { inert } from "../../core/report/plain-text.ts";
import { shellWord } from "../../core/report/story/reproduce.ts";
import { proposeReadOnly } from "../../core/suite/read-only.ts";
import type { OwnSetup } from "../../engine/commands/own-setup.ts";
import { findRepository, type Repository } from "../../engine/workspace/repository.ts";
import { secrets } from "../output.ts";
import { withRequest } from "../request.ts";
import { ACTION_FOLDER, actionFiles, publishedAction } from "./action-source.ts";
import { type AgentOptions, describeAgent, namedAgent } from "./choice.ts";
import { detectAgents, type FoundAgent } from "./detect.ts";
import type { Router } from "./frameworks/framework.ts";
import { NewFiles } from "./new-files.ts";
import { offeredTools } from "./offered-tools.ts";
import { providersOf } from "./providers.ts";
import { Sources } from "./sources.ts";
import { addSuite, type LoopOptions } from "./suite.ts";
import { configTemplate, type WorkflowParts, workflowTemplate } from "./templates.ts";

export interface InitOptions extends AgentOptions, LoopOptions {
  config?: string;
  copyAction?: boolean;
  /** Whether to start an agent of the user's own, and whether to run `setup` first. */
  start?: boolean;
  setup?: boolean;
}

type Models = Pick<WorkflowParts, "providers" | "router">;

const DEFAULT_CONFIG = "passgate.yml";
const USUAL_LOOKUPS = ["get_*", "list_*", "search_*"];
const ALTERNATIVES = 4;
const COPY_NOTE = `The workflow runs the copy of the Action in ${ACTION_FOLDER}. Commit it with the rest.`;

/** Writes the files that a working setup still lacks, and returns the text to show the user. */
export async function scaffold(options: InitOptions): Promise<string> {
  const { config = DEFAULT_CONFIG } = options;
  if (!/\.ya?ml$/.test(config))
    throw new UsageError(`init writes YAML, so ${config} must end in .yml or .yaml.`);
  const repository = await repositoryOf(config);
  const path = join(repository.root, repository.configPath);
  const newFiles = new NewFiles(repository.root, dirname(path));
  const sources = new Sources(newFiles.dir);
  const opening: string[] = [];
  let found: FoundAgent | undefined;
  let suite: Awaited<ReturnType<typeof addSuite>> | undefined;
  if (newFiles.isTaken(path)) {
    newFiles.add(path, "");
    newFiles.notes.push(
      `To generate a new config, rename or delete ${relative(process.cwd(), path)} and run init again.`,
    );
  } else {
    const named = namedAgent(options, sources);
    const forLoop = (agent: FoundAgent) => agent.kind === "tools" || !(options.model ?? options.instructions);
    const agents = named ? [named] : detectAgents(sources).filter(forLoop);
    [found] = agents;
    opening.push(...findings(agents), "");
    suite = await addSuite(found, { ...options, root: repository.root, newFiles, sources });
  }
  const models = modelsOf(suite ? found : detectAgents(sources)[0], sources);
  const configText = (readOnly?: string[]) =>
    suite ? configTemplate({ ...suite.config, providers: models.providers, readOnly }) : "";
  const isOwn = suite?.config.agent.command !== undefined;
  const guessed = isOwn ? USUAL_LOOKUPS : suite?.tools && proposeReadOnly(suite.tools).reads;
  if (suite) newFiles.addYaml(path, "config", configText(guessed));
  await addWorkflow(newFiles, repository, models, options.copyAction);
  if (models.router) newFiles.notes.push(routerNote(models.router));
  if (repository.notGit)
    newFiles.notes.push("This folder is not in a git repository: run `git init` before you compare.");

  const written = newFiles.write().map((line) => `  ${line}`);
  const offered =
    isOwn && options.start !== false
      ? await withRequest({ config: path, setup: options.setup }, offeredTools)
      : suite?.tools && { tools: suite.tools };
  if (isOwn && offered && "tools" in offered)
    newFiles.reviseYaml(path, "config", configText(proposeReadOnly(offered.tools).reads));
  if (offered) newFiles.notes.push(...toolNotes(offered));
  const flag = config === DEFAULT_CONFIG ? "" : ` --config ${shellWord(config)}`;
  const lines = [...opening, ...written, "", ...newFiles.notes, "", ...nextSteps(flag)];
  return inert(secrets.redact(lines.join("\n")));
}

function nextSteps(flag: string): string[] {
  return [
    "To grow the suite without writing tasks by hand:",
    `  passgate draft${flag} has a model write tasks from the agent's tools, and tries each.`,
    `  passgate import FILE${flag} makes tasks from the traces or evals that you have.`,
    `  passgate audit${flag} shows which regressions the suite would catch.`,
    "",
    `Next: passgate check${flag}`,
  ];
}

/** Whose keys the workflow needs. */
function modelsOf(found: FoundAgent | undefined, sources: Sources): Models {
  if (!found || found.kind === "tools") return { providers: ["openai"] };
  const framework = found.kind === "framework" ? found.framework : undefined;
  const router = framework?.router?.(sources);
  return { providers: router ? ["openai"] : providersOf(sources, framework), router };
}

function routerNote({ name, url, keyEnv }: Router): string {
  return `The agent's model is on ${name}, which passgate reaches through its OpenAI-compatible address. To run on this machine, set OPENAI_BASE_URL=${url} and OPENAI_API_KEY=$${keyEnv}.`;
}

function toolNotes(offered: OwnSetup): string[] {
  if ("problem" in offered) {
    return [
      "",
      `The agent's tools could not be listed, so readOnly is a guess from common names. The cause: ${offered.problem}`,
    ];
  }
  const { reads, writes } = proposeReadOnly(offered.tools);
  if (reads.length + writes.length === 0) return [];
  return [
    "",
    "Confirm readOnly in the config: a call to a tool that is listed there never counts as a wrong call.",
    `  Taken to only read:      ${reads.join(", ") || "none"}`,
    `  Taken to change things:  ${writes.join(", ") || "none"}`,
  ];
}

/** Before `git init`, assume that the repository's root will be the current folder rather than the config's. */
async function repositoryOf(config: string): Promise<Repository> {
  const found = await findRepository(config);
  const configPath = relative(process.cwd(), config).replaceAll(sep, "/");
  return found.notGit && !configPath.startsWith("../")
    ? { ...found, root: process.cwd(), configPath }
    : found;
}

function findings([first, ...others]: FoundAgent[]): string[] {
  if (!first) {
    return [
      "Found no agent, so this sets up an example. To name your own, pass --tools, --mcp, --command or --serve.",
    ];
  }
  const { kind, target } = describeAgent(first);
  const alternatives = others
    .map(describeAgent)
    .filter((other) => other.target !== target)
    .map(({ kind, target, option }) =>
      option
        ? `Also found ${kind}, which ${option} ${shellWord(target)} would choose.`
        : `Also found ${kind}: ${target}`,
    );
  return [`Using ${kind}: ${target}`, ...unique(alternatives).slice(0, ALTERNATIVES)];
}

/** Each suite in a repository gets its own workflow, and therefore its own required check. */
async function addWorkflow(
  newFiles: NewFiles,
  { root, configPath }: Repository,
  models: Models,
  copyAction?: boolean,
): Promise<void> {
  const config = configPath === DEFAULT_CONFIG ? undefined : configPath;
  const name = config
    ?.replace(/(\/passgate)?\.ya?ml$/, "")
    .replace(/[^\w]+/g, "-")
    .replace(/^-|-$/g, "");
  const stem = join(root, ".github/workflows", name ? `passgate-${name}` : "passgate");
  const path = newFiles.isTaken(`${stem}.yaml`) ? `${stem}.yaml` : `${stem}.yml`;
  const isNew = !newFiles.isTaken(path);
  const hasCopy = newFiles.isTaken(join(root, ACTION_FOLDER));
  const published = copyAction || hasCopy ? undefined : await publishedAction(root);
  const local = `./${ACTION_FOLDER}`;
  newFiles.add(path, workflowTemplate({ uses: published ?? local, name, config, ...models }));
  if (!isNew && !copyAction) return;
  if (!published) newFiles.add(join(root, ACTION_FOLDER), actionFiles());
  if (!isNew) newFiles.notes.push(`To run the copy, the workflow's passgate step needs "uses: ${local}".`);
  else
    newFiles.notes.push(
      published ? sharingNote(published) : COPY_NOTE,
      "For pull requests, add the secrets that the workflow names.",
    );
}

function sharingNote(published: string): string {
  return `The workflow uses ${published}. If that repository is private, this one must be private too and have the same owner, and that one must allow it under Settings > Actions > General > Access. Otherwise run: passgate init --copy-action`;
}
