// What the browser tests share beyond play.js: a table for each test, and waiting assertions.
import { expect, onTestFinished } from "vitest";
import { openTable } from "./table.js";

export * from "./extent.js";
export * from "./play.js";
export * from "./table.js";

/** The welcome is the last thing that a new world gets, after its key. */
const welcomed = (gm) =>
  gm.waitForFunction(() => game.messages.some(({ flags }) => flags.tesserae), null, { polling: 20 });

/**
 * A table for one test, with a page for each user. The test fails on any error in any page.
 * Animations are off without `motion: true`, since drawing one in software takes a whole core.
 */
export async function tableFor(users, options) {
  const table = await openTable({ motion: false, ...options });
  onTestFinished(async () => {
    await table.close();
    expect(table.problems).toEqual([]);
  });
  const join = async (user, how) => {
    const page = await table.join(user, how);
    page.setDefaultTimeout(20_000);
    return page;
  };
  const pages = {};
  for (const user of users) pages[user] = await join(user);
  if (pages.gm && !options?.world) await welcomed(pages.gm);
  const flags = (name) => table.host.world.actors.find((actor) => actor.name === name).flags.tesserae ?? {};
  return { ...table, ...pages, join, flags };
}

export const shows = (scope, text) => expect.poll(() => scope.innerText()).toMatch(text);
export const counts = (locator, count) => expect.poll(() => locator.count()).toBe(count);

/** Waits until nothing that was sent from here is still on its way. */
export const idle = (scope) => counts(scope.locator("[aria-busy]"), 0);

/** Clicks and waits for the answer, for when the next control is there both before it and after. */
export async function press(control) {
  await control.click();
  await idle(control.page());
}

/** A page's HTML without its random ids, which now and then spell a word that a test looks for. */
export const markupOf = async (page) => (await page.locator("body").innerHTML()).replace(/\b[a-z\d]{16}\b/gi, "");
