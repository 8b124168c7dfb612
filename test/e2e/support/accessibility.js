import axe from "axe-core";
import { unfoldAll } from "./play.js";

/** What axe finds seriously wrong within `selector`, once the folds within `unfolded` are open. */
export async function seriousFaults(page, selector, unfolded = selector) {
  await unfoldAll(page.locator(unfolded));
  // Loading axe takes longer than most checks, so a page keeps it.
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  return page.evaluate(async (selector) => {
    const { violations } = await globalThis.axe.run(selector, { resultTypes: ["violations"], selectors: false });
    return violations
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  }, selector);
}

/** Runs `look` with the chat log out of the page. Axe measures the whole page for each check, however small. */
export async function withoutChat(page, look) {
  const putBack = await page.locator("#chat-log").evaluateHandle((log) => {
    const gap = document.createComment("");
    log.replaceWith(gap);
    return () => gap.replaceWith(log);
  });
  await look();
  await putBack.evaluate((run) => run());
}
