import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** With no earlier run to go by, Vitest takes long files for slow ones, and would leave these to run alone at the end. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(moduleId.includes("/scenarios/"));
    return (await super.sort(files)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    // One more than there are cores, since browser tests spend part of their time waiting out lag and time limits.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    sequence: { sequencer: SlowFirst },
    // Without isolation, a worker keeps the source that it has loaded, and its browser, from file to file.
    projects: [
      {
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
          testTimeout: 360_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
}));
