import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import * as z from "zod";
import { acceptanceSchema } from "../../core/domain/assessment.ts";
import { jsonText, parseJson } from "../../core/domain/json.ts";
import { type Result, resultSchema, unmeasuredResult } from "../../core/domain/result.ts";
import { excerpt } from "../../core/domain/text.ts";

const linksSchema = z.object({ report: z.string(), trajectories: z.string(), run: z.string() }).partial();
export type Links = z.infer<typeof linksSchema>;

const findingsSchema = acceptanceSchema.pick({ tasks: true, metrics: true });
export type Findings = z.infer<typeof findingsSchema>;

/** A verdict, with everything needed to display it again. */
const storedVerdictSchema = z.object({
  fingerprint: z.string().optional(),
  /** Holds only the tasks whose results changed, and no instructions or tools. */
  result: resultSchema,
  /** The tasks and metrics that accepting this verdict would cover. */
  findings: findingsSchema,
  /** The comment as it was first written. Dropped when space runs out. */
  evidence: z.string().optional(),
  links: linksSchema,
});
export type StoredVerdict = z.infer<typeof storedVerdictSchema>;

const acceptedSchema = z.object({
  ...acceptanceSchema.shape,
  /** The id of the comment that asked for it. */
  command: z.number(),
  /** Whether an `inconclusive` run is accepted too. */
  inconclusive: z.boolean(),
  kept: storedVerdictSchema.optional(),
});
export type Accepted = z.infer<typeof acceptedSchema>;

/** The state that the bot stores in its comment, for one suite on one pull request. */
const stateSchema = z.object({
  version: z.literal(1),
  suite: z.object({ key: z.string(), name: z.string().optional() }),
  /** The pull request's head commit, the commit that was measured for it, and the run that wrote this. */
  head: z.string(),
  commit: z.string().optional(),
  run: z.number(),
  /** The failing verdict that the comment shows, if it can be accepted. */
  open: storedVerdictSchema.optional(),
  /** The verdicts that were reached by running trials, newest first. */
  decided: z.array(storedVerdictSchema),
  /** Applies only to the commit in `head`. */
  accepted: acceptedSchema.optional(),
  /** Some run has named a cause in a review comment, which later runs may have to remove. */
  reviewed: z.boolean().optional(),
});
export type State = z.infer<typeof stateSchema>;

/** With the evidence and the lines around it, this stays under GitHub's 65,536 characters. */
export const STATE_BYTES = 28_000;
export const EVIDENCE_BYTES = 30_000;
const MOST_DECIDED = 30;
const MOST_TASKS = 20;
const MOST_BLAME_CHARACTERS = 5_000;

export function packState(state: State): string {
  let packed = "";
  for (const candidate of everSmaller({ ...state, decided: state.decided.slice(0, MOST_DECIDED) })) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 6 };
    packed = brotliCompressSync(jsonText(candidate), { params }).toString("base64");
    if (packed.length <= STATE_BYTES) break;
  }
  return packed;
}

/** Returns `undefined` unless the text is a valid state of this format version. */
export function unpackState(packed: string): State | undefined {
  try {
    const json = brotliDecompressSync(Buffer.from(packed, "base64"), { maxOutputLength: 1 << 24 });
    return stateSchema.parse(parseJson(json.toString()));
  } catch {
    return undefined;
  }
}

/** Yields smaller and smaller states: it drops old evidence first, then the current evidence, and old verdicts last. */
function* everSmaller(state: State): Generator<State> {
  const { decided, open, accepted } = state;
  for (let whole = decided.length; whole >= 0; whole--)
    yield { ...state, decided: decided.map((kept, age) => (age < whole ? kept : bare(kept))) };
  for (const shrink of [withoutEvidence, bare]) {
    const current = {
      open: open && shrink(open),
      accepted: accepted && { ...accepted, kept: accepted.kept && shrink(accepted.kept) },
    };
    const fewest = shrink === bare ? 0 : decided.length;
    for (let count = decided.length; count >= fewest; count--)
      yield { ...state, ...current, decided: decided.slice(0, count).map(bare) };
  }
}

function withoutEvidence({ evidence, ...kept }: StoredVerdict): StoredVerdict {
  return kept;
}

function bare(kept: StoredVerdict): StoredVerdict {
  const { verdict, headline, reasons, command, suite, base, head, causes } = kept.result;
  const result = unmeasuredResult({ verdict, headline, reasons, command, suite, base, head, causes });
  return { ...withoutEvidence(kept), result };
}

/** A result cut down to the parts that are worth storing in a comment. */
export function briefOf(result: Result): Result {
  const { blame, blameDetails } = result;
  const few = (lines: string[]) => lines.slice(0, 5).map((line) => excerpt(line, 400));
  const lean = ({ instructions, tools, ...setup }: Result["head"]) => setup;
  const moved = (["broke", "unconfirmed", "fixed"] as const).flatMap((finding) =>
    result.tasks.filter((task) => task.finding === finding),
  );
  return {
    ...result,
    reasons: few(result.reasons),
    notices: few(result.notices),
    warnings: few(result.warnings),
    causes: result.causes.map((cause) => ({ ...cause, tasks: cause.tasks.slice(0, MOST_TASKS) })),
    base: result.base && lean(result.base),
    head: lean(result.head),
    tasks: moved.slice(0, MOST_TASKS),
    diagnostics: { base: null, head: null },
    ...(jsonText([blame, blameDetails]).length > MOST_BLAME_CHARACTERS && {
      blame: undefined,
      blameDetails: undefined,
    }),
  };
}
