import { TrialUnscored } from "../../../core/domain/errors.ts";

/** The provider failed once the agent had part of its reply, so only the whole trial can be tried again. */
export class TrialInterrupted extends TrialUnscored {
  constructor(detail: string) {
    super("provider", `A streamed reply broke off after its text had begun: ${detail}`);
  }
}
