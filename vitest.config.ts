import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "product",
          include: ["test/**/*.test.ts"],
          exclude: ["test/e2e/**"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        // These need programs beyond Node and git; .ci/run installs them.
        test: {
          name: "e2e",
          include: ["test/e2e/**/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
    // Many tests mostly wait: for retries, and for the pauses that GitHub asks of its clients.
    maxWorkers: 4,
  },
});
