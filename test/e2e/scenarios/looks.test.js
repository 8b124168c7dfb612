// Scenario 11, and what else must hold of every window and card to the eye and the keyboard.
import { expect, test } from "vitest";
import { seriousFaults, withoutChat } from "../support/accessibility.js";
import { cramped } from "../support/cramped.js";
import { api, repeats, seedDice, tableFor } from "../support/tesserae.js";
import { playEverything, playOn, tour } from "../support/tour.js";

/** A drop zone is a shortcut: each has a field or button that does the same. */
function faultsOfUse(roots) {
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const isKeyed = (control) => control.matches("button, input, select, textarea") && control.dataset.keyboardFocus;
  const moving = roots.flatMap((root) => root.getAnimations({ subtree: true }));
  return [
    ...all(":is([data-tes-move], [data-tes-act]):not([data-tes-drop])").flatMap((each) =>
      isKeyed(each) ? [] : `no keys: ${each.outerHTML}`,
    ),
    ...moving.map(({ effect }) => `moves: ${effect.target.className}`),
    ...[...roots, ...all(".tes-page")].flatMap((box) => (box.scrollWidth > box.clientWidth + 1 ? "too wide" : [])),
  ];
}

async function faultsIn(page, selector) {
  const roots = page.locator(selector);
  return [
    await seriousFaults(page, selector),
    await roots.evaluateAll(faultsOfUse),
    await roots.evaluateAll(cramped),
  ].flat();
}

test(
  "in an empty world, nothing is hard to see, out of the keys' reach or restless",
  { timeout: 400_000 },
  async () => {
    const { join } = await tableFor([], { generation: 13, optimise: true });
    const gm = await join("gm", { theme: "light" });
    const faults = [];
    await tour(gm, async (where) =>
      faults.push(...(await faultsIn(gm, ".tes-root-window")).map((fault) => `${where}: ${fault}`)),
    );
    expect(faults).toEqual([]);
  },
);

test.each([
  ...repeats(["gm", "light", 13], ["gm", "dark", 14]),
  ...repeats(["player1", "light", 14], ["player1", "dark", 13]),
])(
  "for %s in the %s theme on generation %i, nothing is hard to see, out of the keys' reach or restless",
  async (user, theme, generation) => {
    const { join } = await tableFor([], { generation, optimise: true });
    const page = await join(user, { theme });
    const faults = [];
    const check = async (where, selector = ".tes-root-window") =>
      faults.push(...(await faultsIn(page, selector)).map((fault) => `${where}: ${fault}`));
    const inChat = (where) => check(where, "#chat-log .tes-root");

    const gm = user === "gm" ? page : await join("gm");
    await seedDice(gm);
    const plays = await playEverything(gm);
    if (theme === "light") await inChat("begun");
    await playOn(gm, plays);
    if (theme === "light") await inChat("under way");
    await withoutChat(page, () => tour(page, (where) => check(where)));
    if (theme === "light") {
      for (const at of plays) await api(gm, "move", at, "abandon");
      await inChat("ended");
    }
    expect(faults).toEqual([]);
  },
  400_000,
);
