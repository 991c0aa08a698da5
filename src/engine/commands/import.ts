import { entriesIn } from "../../core/conversations/entries.ts";
import { readConversations } from "../../core/conversations/formats/table.ts";
import { type Imported, importConversations } from "../../core/conversations/import.ts";
import type { SecretFinder } from "../../core/conversations/redaction/redact.ts";
import { unique } from "../../core/domain/collections.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { readText } from "../config/documents.ts";
import { hashOf } from "../config/folder.ts";
import { loadSettings } from "../config/project.ts";
import { credentialsIn } from "../process/credentials.ts";
import type { Secrets } from "../process/secrets.ts";
import { loadAlone } from "../session/load-alone.ts";
import type { JobRequest } from "../session/request.ts";
import { withSession } from "../session/session.ts";
import { taskDestination } from "./task-destination.ts";

export interface ImportOptions {
  /** The recordings, from the current folder. */
  files: string[];
  /** The task file, from the current folder. */
  file?: string;
  sample?: number;
  seed: number;
}

export interface ImportOutcome extends Imported {
  /** How many conversations the files hold. */
  conversations: number;
  /** False for a user's own agent, whose tools show only in its traffic. */
  toolsKnown: boolean;
  /** Absent if there was nothing to add. */
  saved?: { path: string; inSuite: boolean };
}

/** Appends a task for each conversation in the files. It makes no model call. */
export async function importTasks(request: JobRequest, options: ImportOptions): Promise<ImportOutcome> {
  request.secrets.addCredentialsIn(request.env);
  const read = unique(options.files).map((file) => entriesIn(readText(file), file));
  const found = readConversations(read.flatMap(({ entries }) => entries));
  const destination = await taskDestination(request.config, options.file, "imported");
  const { config, labels } = destination.project;
  const tools =
    config.agent.command || found.conversations.length === 0 ? undefined : await agentTools(request);

  const imported = importConversations(found.conversations, {
    agent: { config, tools },
    readers: { patterns: config.replies, labels },
    existing: destination.existing,
    sample: options.sample,
    seed: options.seed,
    findSecrets: secretFinder(request.secrets),
    hash: hashOf,
  });
  const tasks = imported.added.map(({ task }) => task);
  return {
    ...imported,
    skipped: [...read.flatMap(({ skipped }) => skipped), ...found.skipped, ...imported.skipped],
    conversations: found.conversations.length,
    toolsKnown: !config.agent.command,
    saved: tasks.length > 0 ? destination.append(tasks) : undefined,
  };
}

function agentTools(request: JobRequest): Promise<ToolSpec[] | undefined> {
  return withSession(
    request,
    async (session) => (await loadAlone(session)).sides[0].agent.describe().tools,
    loadSettings,
  );
}

/** These name a record or a place in a list, although `credentialsIn` would take them for credentials. */
const NO_CREDENTIAL =
  /(issue|project|idempotency|sort|partition|object|cache|record|order|boarding)_?(key|pass)$|(page|next|continuation)_?token$|session/i;

/** Finds the secrets of this environment, and whatever would count as one if a variable held the text. */
function secretFinder(secrets: Secrets): SecretFinder {
  return (text, key) => {
    const found = credentialsIn({ [NO_CREDENTIAL.test(key) || /^key$/i.test(key) ? "" : key]: text });
    secrets.redact(text, (secret) => {
      found.push(secret);
      return secret;
    });
    return found;
  };
}
