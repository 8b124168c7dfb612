// What a person types is not lost by emptying a field, or by a reload.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  counts,
  notifications,
  ready,
  shows,
  square,
  stateOf,
  tableFor,
  unfold,
  userIdOf,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const holds = (input, value) => expect.poll(() => input.inputValue()).toBe(value);
const reload = (page) => page.reload().then(() => ready(page));
const kept = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => /\.(typed|window)\./.test(key)));
const close = (window) => window.locator('[data-action="close"]').dispatchEvent("click");

async function empty(input, key) {
  await input.fill("");
  await input.press(key);
}

test("an emptied field springs back, unless blank means something there", async () => {
  const { gm, flags } = await tableFor(["gm"]);
  const brannoc = uuidOf("Brannoc");
  const at = `domain@${brannoc}`;
  await api(gm, "move", at, "addHolding", { name: "Vale", producers: 4000 });
  await api(gm, "move", at, "override", { override: 7 });
  await api(gm, "open", "domain", { actor: brannoc });
  const domain = windowOf(gm, "domain");
  await domain.evaluate((window) => window.querySelectorAll("details").forEach((fold) => (fold.open = true)));
  const field = (name, move) => domain.locator(`[name="${name}"][data-tes-move="${move}"]`);
  for (const key of ["Enter", "Tab"]) {
    for (const [name, value] of Object.entries({ producers: "4000", name: "Vale" })) {
      await empty(field(name, "editHolding"), key);
      await holds(field(name, "editHolding"), value);
    }
  }
  const inForm = domain.locator('[name="producers"]:not([data-tes-move])');
  await empty(inForm, "Enter");
  await holds(inForm, "100");
  await empty(field("override", "override"), "Enter");
  await expect.poll(() => flags("Brannoc").domain.override ?? null).toBe(null);
  expect(Object.values(flags("Brannoc").holdings)).toMatchObject([{ name: "Vale", producers: 4000 }]);
  await close(domain);

  await api(gm, "open", "mass-combat");
  const weaklings = windowOf(gm, "mass-combat").locator('[name="weaklings"]').first();
  await weaklings.fill("250");
  await weaklings.press("Enter");
  await expect.poll(() => weaklings.getAttribute("value")).toBe("250");
  await empty(weaklings, "Tab");
  await holds(weaklings, "250");
  await close(windowOf(gm, "mass-combat"));

  await api(gm, "move", `habits@${brannoc}`, "set", { threshold: 14 });
  await api(gm, "open", "carousing", { actor: brannoc });
  const threshold = windowOf(gm, "carousing").locator('[name="threshold"]');
  await empty(threshold, "Enter");
  await holds(threshold, "14");
  await close(windowOf(gm, "carousing"));

  const fight = await api(gm, "start", "skirmish", { fighters: [{ uuid: brannoc, skill: 9 }, { name: "Rat" }] });
  await api(gm, "open", "quicker-combat");
  const skirmish = windowOf(gm, "quicker-combat");
  await skirmish.evaluate((window) => window.querySelectorAll("details").forEach((fold) => (fold.open = true)));
  await empty(skirmish.locator('[name="skill"][data-tes-for="f1"]'), "Enter");
  await expect.poll(async () => (await stateOf(gm, fight)).fighters.f1.typed?.skill).toBe(undefined);
  expect([flags("Brannoc").funThreshold, await notifications(gm)]).toEqual([14, []]);
});

test("what is typed or arranged outlasts a reload, and is forgotten once it is sent or stale", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  const village = "village@world";
  const player = userIdOf("player1");
  const army = (commander) => ({ weaklings: 0, rook: 1, commander });
  const battle = await api(gm, "start", "battle", { white: army(player), black: army(userIdOf("player2")) });
  await api(gm, "move", village, "begin", { players: [player] });
  await api(player1, "move", village, "roll");

  const villager = (name) => card(player1, "village").locator(`.tes-turn [name="${name}"]`);
  await villager("name").fill("Aldi");
  await api(player1, "open", "mass-combat");
  const board = windowOf(player1, "mass-combat");
  for (const name of ["d1", "a3"]) await square(board, name).click();
  await counts(square(board, "a3").locator('[draggable="true"]'), 1);
  await reload(player1);
  await holds(villager("name"), "Aldi");
  await api(player1, "open", "mass-combat");
  await counts(square(board, "a3").locator('[draggable="true"]'), 1);
  await button(board, "Seal this set-up").click();
  await shows(board, "You can still change it");
  await close(board);
  for (const name of ["occupation", "want"]) await villager(name).fill("bread");
  await villager("want").press("Enter");
  await expect.poll(() => kept(player1)).toEqual([]);
  await expect
    .poll(async () => Object.values((await stateOf(gm, village)).villagers))
    .toMatchObject([{ name: "Aldi" }]);

  // The GM turns to that army, which is not one click from being replaced.
  await api(gm, "open", "mass-combat");
  const turned = windowOf(gm, "mass-combat");
  await button(turned, "Look from the other side").click();
  await shows(turned, "Player 1 has sealed this army");
  await counts(turned.locator('[data-tes-move="seal"]'), 0);
  await turned.locator('[data-tes-act="arrange"]').first().click();
  await counts(button(turned, "Replace Player 1’s choice"), 1);
  await api(gm, "move", battle, "abandon");
  await close(turned);

  // A set-up's own form, a pasted reply, and a box that sends itself.
  const weeks = await api(gm, "start", "downtime", { members: [uuidOf("Brannoc")] });
  const [journey, downtime] = ["exploration", "downtime"].map((id) => windowOf(gm, id));
  await api(gm, "open", "exploration");
  await journey.locator('[name="name"]').fill("The salt ro");
  await journey.locator('[name="terrain"]').selectOption("sea");
  await api(gm, "open", "downtime", { tab: "post" });
  await downtime.locator(".tes-reply").fill("work, rest");
  await api(gm, "open", "downtime");
  await unfold(downtime, "The party");
  const title = downtime.locator('[data-tes-move="rename"]');
  await title.fill("The Owls");
  // A reload from the keyboard leaves the field without telling it.
  await gm.evaluate(() =>
    ["focusout", "change"].forEach((type) => addEventListener(type, (event) => event.stopPropagation(), true)),
  );
  await reload(gm);
  await api(gm, "open", "exploration");
  await holds(journey.locator('[name="name"]'), "The salt ro");
  await holds(journey.locator('[name="terrain"]'), "sea");
  await api(gm, "open", "downtime", { tab: "post" });
  await holds(downtime.locator(".tes-reply"), "work, rest");
  await downtime.locator('[data-tes-move="file"]').click();
  await holds(downtime.locator(".tes-reply"), "");
  await api(gm, "open", "downtime");
  await holds(title, "The Owls");
  expect(await title.getAttribute("title")).toMatch("Not sent yet");
  await title.press("Enter");
  await expect.poll(async () => (await stateOf(gm, weeks)).name).toBe("The Owls");
  await counts(downtime.locator("[data-tes-restored]"), 0);

  // Text for a field that someone has changed since, and entries that are old, damaged, or of the wrong shape.
  await title.fill("The Rooks");
  await gm.evaluate(
    (mine) => {
      for (const type of ["focusout", "change"]) addEventListener(type, (event) => event.stopPropagation(), true);
      const entry = (value, age = 0) => JSON.stringify({ at: Date.now() - age, value });
      localStorage.setItem(`tesserae.typed.${mine}.old`, entry({ value: "a", was: "", at: "" }, 16 * 86_400_000));
      localStorage.setItem(`tesserae.typed.${mine}.torn`, "{");
      localStorage.setItem(`tesserae.typed.${mine}.odd`, entry(7));
      localStorage.setItem(`tesserae.window.${mine}.mass-combat`, entry({ seats: { x: { plans: { white: 3 } } } }));
    },
    await gm.evaluate(() => `${game.world.id}.${game.user.id}`),
  );
  await reload(gm);
  await api(gm, "move", weeks, "rename", { name: "The Wrens" });
  for (const id of ["mass-combat", "downtime", "exploration"]) await api(gm, "open", id);
  await holds(title, "The Wrens");
  await journey.locator('[data-tes-move="start"]').click();
  await expect.poll(() => kept(gm)).toEqual([]);
});
