import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { templates } from "./rollup.config.js";

export default defineConfig(({ mode }) => ({
  test: {
    // Vitest would keep a core for itself, which on two cores leaves one worker.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Without isolation, a worker keeps the source that it has loaded, and its browser, from file to file.
    projects: [
      {
        plugins: [templates],
        test: {
          name: "unit",
          include: ["test/**/*.test.js"],
          exclude: ["test/e2e/**"],
          isolate: false,
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: "browser",
          include: ["test/e2e/**/*.test.js"],
          env: { TESSERAE_TESTS: mode },
          isolate: false,
          testTimeout: 180_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
}));
