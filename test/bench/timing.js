// From an act in one page until it shows in all, on the clock that the pages share.
import { median } from "./stats.js";

/** Until the last move's animations are over. */
const REST = 550;

/**
 * Runs in a page. A new observer is called in the frame that shows a change, also one made during that frame, and a task
 * queued from there runs once the frame has been painted.
 */
export function watchFrames() {
  globalThis.afterFrame = (then) => {
    const frame = new ResizeObserver(() => (frame.disconnect(), setTimeout(then)));
    frame.observe(document.body);
  };
}

/** Until the last page's element has changed, and until the frame that shows it. `act` gives the time at which it began. */
export async function timed(pages, selector, act) {
  for (const page of pages) {
    await page.evaluate(watchFrames);
    await page.evaluate((selector) => {
      globalThis.painted = new Promise((resolve) => {
        const now = () => performance.timeOrigin + performance.now();
        const watcher = new MutationObserver(() => {
          const changed = now();
          watcher.disconnect();
          globalThis.afterFrame(() => resolve({ changed, painted: now() }));
        });
        watcher.observe([...document.querySelectorAll(selector)].at(-1), {
          subtree: true,
          childList: true,
          characterData: true,
        });
      });
    }, selector);
  }
  const began = await act();
  const times = await Promise.all(pages.map((page) => page.evaluate(() => globalThis.painted)));
  await pages[0].waitForTimeout(REST);
  const last = (key) => Math.max(...times.map((each) => each[key])) - began;
  return { changed: last("changed"), painted: last("painted") };
}

export const medianOf = (times, key = "painted") => median(times.map((each) => each[key]));
