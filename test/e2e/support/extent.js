// How much of the suite runs: `npm run test:full` adds the real installs and the repeats.
export const isFull = process.env.TESSERAE_TESTS === "full";

/** Rows for `test.each`: the first always, and the others, which repeat it in another setting, in the full suite. */
export const repeats = (first, ...others) => (isFull ? [first, ...others] : [first]);
