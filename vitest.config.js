import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { templates } from "./rollup.config.js";

export default defineConfig(({ mode }) => ({
  test: {
    // Vitest would keep a core for itself, which on two cores leaves one worker.
    maxWorkers: Math.min(availableParallelism(), 8),
    projects: [
      {
        plugins: [templates],
        test: { name: "unit", include: ["test/**/*.test.js"], exclude: ["test/e2e/**"], testTimeout: 60_000 },
      },
      {
        test: {
          name: "browser",
          include: ["test/e2e/**/*.test.js"],
          env: { TESSERAE_TESTS: mode },
          // A worker keeps its browser from file to file.
          isolate: false,
          testTimeout: 180_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
}));
