// Playing Tesserae at the stand-in table, for the tests, the benchmark and the pictures.
import { TAROT } from "../../../src/parts/dice/tarot";
import { scriptDice, userIdOf } from "./table.js";

export const uuidOf = (name) => `Actor.${name.padEnd(16, "0")}`;

export const api = (page, method, ...args) =>
  page.evaluate(
    async ([method, args]) => {
      const result = await game.modules.get("tesserae").api[method](...args);
      return method === "open" ? result?.rendered : result;
    },
    [method, args],
  );

export const stateOf = async (page, at) => (await api(page, "view", at)).state;

/** The newest card of a procedure in the chat log. */
export const card = (page, procedure) => page.locator(`#chat-log [data-tes-at^="${procedure}@"]`).last();
export const windowOf = (page, id) => page.locator(`#tesserae-${id}`);
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const unfold = (scope, text) => scope.locator("summary", { hasText: text }).first().click();
export const unfoldAll = (scope) =>
  scope.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));

/** Makes these the referee's next draws, given the cards already in the pile. */
export function stackDeck(referee, cards, drawn = []) {
  const rolls = cards.map((next, index) => {
    const left = TAROT.filter((each) => ![...drawn, ...cards.slice(0, index)].includes(each));
    return [left.indexOf(next) + 1, left.length];
  });
  return scriptDice(referee, rolls);
}

/** Brannoc and Isolde, each on 11 tonight, at a party that ends past 20. */
export const startNight = (gm, options) =>
  api(gm, "start", "carousing", { revellers: ["Brannoc", "Isolde"].map(uuidOf), override: 20, ...options });

/** A night that has reached its morning: both have a boon and a trouble of cups. */
export async function startMorning(gm, options) {
  const at = await startNight(gm, options);
  await stackDeck(gm, ["cups-4", "major-8"]);
  for (const subject of ["seat0", "seat1"]) await api(gm, "move", at, "draw", { subject });
  return at;
}

/** A crypt of sanctity 4 in which the Wight walks at 6. Gives the place's id. */
export async function prepareCrypt(gm, name = "Crypt") {
  const graves = "graveyard@world";
  await api(gm, "move", graves, "addPlace", { name });
  const place = Object.keys((await stateOf(gm, graves)).places).at(-1);
  await api(gm, "move", graves, "addSouls", { place, uuid: uuidOf("Wight") });
  await api(gm, "move", graves, "editSoul", {
    subject: Object.keys((await stateOf(gm, graves)).souls)[0],
    override: 6,
  });
  return place;
}

/** Counts a user's clicks from now on. */
export async function countClicks(page) {
  await page.evaluate(() => {
    globalThis.clicks = 0;
    globalThis.isCounting ??= (document.addEventListener("pointerdown", () => (globalThis.clicks += 1), true), true);
  });
  return () => page.evaluate(() => globalThis.clicks);
}

/** Presses the hotbar slot that holds the named macro. */
export async function pressMacro(page, name) {
  const slotOf = (name) => Object.entries(game.user.hotbar).find(([, id]) => game.macros.get(id)?.name === name)?.[0];
  const slot = await (await page.waitForFunction(slotOf, name, { polling: 50 })).jsonValue();
  const pressed = page.locator(`#hotbar [data-slot="${slot}"]`);
  // Turning the hotbar's pages is not counted as a click: a GM pins only the macros that they use.
  while ((await pressed.count()) === 0) await page.locator("#hotbar-next").dispatchEvent("click");
  await pressed.click();
}

/** Brannoc against a second actor, for the 6 of Brannoc's suit. */
export async function startDuel(gm, other = "Isolde") {
  await scriptDice(gm, [[6, 26]]);
  return api(gm, "start", "duel", { duellists: ["Brannoc", other].map(uuidOf) });
}

/** Picks a card or a morale, and seals it. */
export async function sealChoice(scope, value) {
  await scope.locator(`[type="radio"][value="${value}"]:visible`).first().check();
  await scope.locator('[data-tes-move="seal"]:visible').first().click();
}

export const square = (scope, name) => scope.locator(`[data-tes-square="${name}"]`);

/** Gives Brannoc a domain, a dream and a love, and the table its lore and a journey, all with `text` wherever a user types. */
export async function fillCampaign(gm, text = "Odile") {
  const [domain, dreamer, heart, pack] = ["domain", "dreamer", "heart", "pack"].map(
    (id) => `${id}@${uuidOf("Brannoc")}`,
  );
  const move = (at, name, options) => api(gm, "move", at, name, options);
  const first = async (at, list) => Object.keys((await stateOf(gm, at))[list])[0];
  await move(domain, "addHolding", { name: text, producers: 6000, oppressed: true });
  await move(domain, "appoint", { name: text });
  await move(domain, "addEnd", { purpose: text });
  await move(domain, "react", { subject: await first(domain, "holdings") });
  await move(domain, "account");
  await move(dreamer, "dream");
  await move(dreamer, "tell", { subject: await first(dreamer, "dreams"), text, meaning: text });
  await move(dreamer, "share", { subject: await first(dreamer, "dreams"), name: text });
  await move(dreamer, "dream");
  await move(heart, "strike", { name: text });
  await move(heart, "marry");
  await move(heart, "setConditions", { isFaithful: false });
  await move(pack, "add", { name: text });
  await move("lore@world", "begin", { map: text, area: text });
  await move(`voice@User.${userIdOf("player1")}`, "post", { text });
  await move(await api(gm, "start", "journey", { name: text }), "travel", { watches: 6 });
}
