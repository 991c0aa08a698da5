import yoctoSpinner from "yocto-spinner";
import type { Progress } from "../engine/session/request.ts";

const PHASES: Record<Progress["phase"], string> = {
  setup: "Setting up",
  screen: "Running the suite",
  "follow-up": "Following up on unclear results",
  blame: "Blocked. Searching for the cause",
  draft: "Writing and trying drafts",
};

/** When stderr is not a terminal, print a line this often, so that the log shows that the run is alive. */
const QUIET_MS = 30_000;

function describe({ phase, done, planned, secondsLeft }: Progress): string {
  if (phase === "setup" || phase === "blame") return PHASES[phase];
  const time =
    secondsLeft && (secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`);
  return `${PHASES[phase]}: ${done} of ${planned} trials${time ? `, about ${time} left` : ""}`;
}

export function showProgress(): { update(progress: Progress): void; stop(): void } {
  if (!process.stderr.isTTY || process.env.CI || process.env.TERM === "dumb") {
    let shownAt = performance.now();
    const update = (progress: Progress) => {
      if (performance.now() - shownAt < QUIET_MS) return;
      shownAt = performance.now();
      process.stderr.write(`${describe(progress)}\n`);
    };
    return { update, stop() {} };
  }
  const spinner = yoctoSpinner({ text: "Reading the suite", handleSignals: false }).start();
  let latest: Progress | undefined;
  const redraw = setInterval(() => {
    if (latest) spinner.text = describe(latest);
  }, 100);
  return {
    update(progress) {
      latest = progress;
    },
    stop() {
      clearInterval(redraw);
      spinner.stop();
    },
  };
}
