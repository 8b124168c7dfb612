// What the browser tests share beyond play.js: a table for each test, and waiting assertions.
import { expect, onTestFinished } from "vitest";
import { openTable } from "./table.js";

export * from "./extent.js";
export * from "./play.js";
export * from "./table.js";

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
  const flags = (name) => table.host.world.actors.find((actor) => actor.name === name).flags.tesserae ?? {};
  return { ...table, ...pages, join, flags };
}

export const shows = (scope, text) => expect.poll(() => scope.innerText()).toMatch(text);
export const counts = (locator, count) => expect.poll(() => locator.count()).toBe(count);
