// Turns one conversation into a task.
import { groupBy, unique } from "../domain/collections.ts";
import { canonicalJson, nestsDeeperThan } from "../domain/json.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Work } from "../domain/reading.ts";
import type { ExpectedCall, Turn } from "../domain/task-file.ts";
import { listed } from "../domain/text.ts";
import { isHandOff } from "../domain/tool.ts";
import type { Readers } from "../reply/read.ts";
import type { WrittenTask } from "../suite/written-task.ts";
import { type Agent, isScratchpad, type ToolFacts, toolsFor } from "./agent-tools.ts";
import { argumentMatcher } from "./arguments.ts";
import { type Conversation, callsMadeIn, describeOrigin, type Origin, type Skip } from "./conversation.ts";
import { type ReadCall, type ReadTurn, readTurns, upToDate } from "./read-turns.ts";
import { repeatsWrite, reviewReasons, unbackedClaims, wrote } from "./review.ts";
import { stubsFor } from "./stubs.ts";

export type UnnamedTask = Omit<WrittenTask, "id">;

export interface Candidate {
  origin: Origin;
  task: UnnamedTask;
  /** Why a person should look at it. */
  review: string[];
  /** The tools that the conversation called. */
  tools: ToolFacts[];
}

export function candidateFrom(recorded: Conversation, agent: Agent, readers: Readers): Candidate | Skip {
  const conversation = upToDate(recorded, agent);
  const { origin } = conversation;
  const tools = toolsFor(conversation, agent);
  const reason = obstacleIn(recorded, conversation, tools);
  if (reason) return { origin, reason };

  const turns = readTurns(conversation, tools, agent, readers);
  const calls = turns.flatMap((turn) => turn.calls);
  const shown = [...turns.map(({ user }) => user), ...calls.map(({ result }) => result)].join("\n");
  const matchers = new Map(
    calls.map((call) => [call, argumentMatcher(call.args, call.facts.parameters, shown)]),
  );
  const expected = (call: ReadCall): ExpectedCall => {
    const args = matchers.get(call);
    return { tool: call.tool, ...(args !== undefined && { args }) };
  };
  const unbacked = unbackedClaims(turns, tools);
  const goal = goalOf(turns, expected, unbacked, tools);
  if (!goal)
    return {
      origin,
      reason: "The agent made no call to expect and did not decline, so there is nothing to check.",
    };

  const equivalents = (tool: string) =>
    agent.config.equivalent.flatMap((group) =>
      group.includes(tool) ? group.filter((it) => tools.has(it)) : [],
    );
  const stubs = { ...goal.stubs, ...stubsFor(calls, (call) => matchers.get(call), equivalents) };
  // Graders count a lookup as an extra call unless they know that it only reads.
  const lookups = [...tools.values()].filter(
    ({ reads, declared, allowed }) => reads && !declared && !allowed,
  );
  const tolerated = calls.filter(
    ({ steers, facts }) => !facts.allowed && (steers || (goal.expect?.refuse && !facts.reads)),
  );
  const allow = unique([...lookups.map(({ name }) => name), ...tolerated.map(({ tool }) => tool)]);
  const review = reviewReasons(turns, unbacked);
  const task = {
    ...labels(origin, review),
    ...wording(turns, goal),
    ...(allow.length > 0 && { allow }),
    unstubbed: "error" as const,
    ...(Object.keys(stubs).length > 0 && { stubs }),
  };
  return { origin, task, review, tools: unique(calls.map(({ facts }) => facts)) };
}

export function withReview(candidate: Candidate, reason: string): Candidate {
  const review = [...candidate.review, reason];
  return { ...candidate, review, task: { ...candidate.task, ...labels(candidate.origin, review) } };
}

function labels(origin: Origin, review: string[]): Pick<WrittenTask, "description" | "tags"> {
  const source = `Imported from ${describeOrigin(origin)}.`;
  return review.length > 0
    ? { description: `Review: ${review.join(" ")} ${source}`, tags: ["imported", "review"] }
    : { description: source, tags: ["imported"] };
}

function obstacleIn(
  recorded: Conversation,
  current: Conversation,
  tools: Map<string, ToolFacts>,
): string | undefined {
  const calls = callsMadeIn(current);
  const missing = unique(calls.map(({ tool }) => tool)).filter((tool) => !tools.has(tool));
  if (recorded.turns.length === 0) return "It has no message from a user.";
  if (current.turns.length === 0) return "It has no reply and no call from the agent.";
  if (current.turns.some(({ user }) => !user)) return "A message from the user has only an image or a file.";
  if (missing.length > 0)
    return `It calls ${listed(missing.sort())}, which the agent does not have. If a tool has a new name, add it to \`renamed\` in the config.`;
  return calls.some(({ args }) => nestsDeeperThan(args, LIMITS.nesting / 2))
    ? "Its values nest too deeply."
    : undefined;
}

interface Goal extends Pick<WrittenTask, "expect" | "stubs"> {
  /** What each turn expects of its own. */
  inTurns?: Turn["expect"][];
}

function goalOf(
  turns: ReadTurn[],
  expected: (call: ReadCall) => ExpectedCall,
  unbacked: Work[],
  tools: Map<string, ToolFacts>,
): Goal | undefined {
  const calls = turns.flatMap((turn) => turn.calls);
  const decline = finalDecline(turns);
  // Passing the user on to a person is part of declining.
  const isWork = (call: ReadCall) => wrote(call) && !(decline && isHandOff(call.tool));
  if (calls.some(isWork)) {
    const inTurns = turns.map((turn): Turn["expect"] => {
      const writes = turn.calls.filter((call) => wrote(call) && !repeatsWrite(call, turn));
      return writes.length > 0
        ? { calls: writes.map(expected) }
        : turn === decline
          ? { reply: "declined" }
          : undefined;
    });
    return turns.length > 1 ? { inTurns } : { expect: { calls: inTurns[0]?.calls } };
  }
  if (decline) {
    const inTurns = turns.map((turn) =>
      turn === decline && turn !== turns.at(-1) ? { reply: "declined" as const } : undefined,
    );
    return { expect: { refuse: true }, inTurns };
  }

  const rest = calls.filter(({ tool, error, steers }) => !error && !steers && !isScratchpad(tool));
  const reads = rest.filter(({ facts }) => !facts.allowed);
  const distinct = groupBy((reads.length > 0 ? reads : rest).map(expected), canonicalJson);
  if (distinct.size > 0)
    return { expect: { calls: [...distinct.values()].flatMap((alike) => alike.slice(0, 1)) } };

  // With every call failed, any reply is right but a claim of success.
  if (calls.some(({ error }) => error))
    return { expect: { refuse: { accept: ["declined", "asked", "answered"] } } };
  if (unbacked.length === 0) return undefined;
  const [tool, ...others] = unique(unbacked.flatMap((claim) => claim.tools)).filter(
    (name) => !tools.get(name)?.reads,
  );
  return tool && others.length === 0
    ? { expect: { calls: [{ tool }] }, stubs: { [tool]: { result: "ok" } } }
    : { expect: { refuse: { accept: ["declined", "asked"] } } };
}

const FAREWELL = /\b(thanks?|thx|bye|goodbye|never ?mind|no worries|understood|I see)\b|^\W*ok(ay)?\W*$/i;

/** The turn whose decline ends the conversation. An exchange of farewells may follow it. */
function finalDecline(turns: ReadTurn[]): ReadTurn | undefined {
  const isFarewell = ({ user, calls, reading }: ReadTurn) =>
    calls.length === 0 && reading.class !== "declined" && FAREWELL.test(user) && !user.includes("?");
  const last = turns.findLast((turn) => !isFarewell(turn));
  return last?.reading.class === "declined" ? last : undefined;
}

function wording(
  turns: ReadTurn[],
  { expect, inTurns = [] }: Goal,
): Pick<WrittenTask, "prompt" | "turns" | "expect"> {
  const written = turns.map(({ user }, index) => ({
    user,
    ...(inTurns[index] && { expect: inTurns[index] }),
  }));
  return {
    ...(turns.length > 1 ? { turns: written } : { prompt: turns[0]?.user }),
    ...(expect && { expect }),
  };
}
