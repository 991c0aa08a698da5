import { defineConfig } from "vitest/config";

/** Nearly every test in these starts passgate, or another program, as a process. */
const SLOW = [
  "test/{apis,cli,github,judge,mcp,run}/**/*.test.ts",
  "test/gateway/compare.test.ts",
  "test/grade/trials.test.ts",
];

/** Files share their worker's modules, since loading those anew for each file takes longer than most of the tests. */
const project = (name, include, exclude, timeout) => ({
  test: {
    name,
    include,
    exclude,
    isolate: false,
    unstubEnvs: true,
    testTimeout: timeout,
    hookTimeout: timeout,
  },
});

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    projects: [
      project("quick", ["test/**/*.test.ts"], [...SLOW, "test/e2e/**"], 120_000),
      project("slow", SLOW, [], 180_000),
      // These need programs beyond Node and git; .ci/run installs them.
      project("e2e", ["test/e2e/**/*.test.ts"], [], 600_000),
    ],
    // Many tests mostly wait: for retries, and for the pauses that GitHub asks of its clients.
    maxWorkers: 4,
  },
});
