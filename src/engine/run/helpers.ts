import type { Config } from "../../core/domain/config.ts";
import { type Choice, helperModel } from "../helpers/helper-model.ts";
import { Judge } from "../helpers/judge.ts";
import { helperConfigOf } from "../model/helper-config.ts";
import type { Session } from "../session/session.ts";
import type { Side } from "../session/sides.ts";
import type { TrialSettings } from "../trial/assignment.ts";

/** The run's judge and the model of its simulated users, as the grading config chooses them. */
export function helpersOf(
  session: Session,
  sides: readonly Side[],
  warn: (warning: string) => void,
): Pick<TrialSettings, "judge" | "userModel"> {
  const choiceOf = (model: Config["judge"], side: Side | undefined): Choice | undefined => {
    if (model === "auto") return () => side?.agent.model();
    return model && (() => helperConfigOf(model, session.hostEnv));
  };
  const [base, head] = [session.config, session.head.project.config];
  const isAuto = base.judge === "auto";
  const judge = choiceOf(base.judge, sides[0]);
  const model = judge && helperModel(judge, isAuto ? undefined : choiceOf(head.judge, sides.at(-1)), warn);
  const headUser = choiceOf(head.user ?? head.judge, sides.at(-1));
  // If the base names no model for the simulated user, the head's model is used for the tasks that the change adds.
  const user = choiceOf(base.user ?? base.judge, sides[0]) ?? headUser;
  return {
    judge:
      model && new Judge({ model, isAuto, concurrency: base.concurrency, secrets: session.request.secrets }),
    userModel: user && helperModel(user, headUser, warn),
  };
}
