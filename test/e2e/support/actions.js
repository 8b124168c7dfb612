// What a person does at the table.

/** Waits until the `ready` hook has run, as after a reload. */
export async function ready(page) {
  await page.waitForFunction(() => globalThis.standIn?.ready || globalThis.standIn?.failure, null, { polling: 50 });
  const failure = await page.evaluate(() => globalThis.standIn.failure);
  if (failure) throw new Error(`The table did not start: ${failure}`);
}

/** Selects exactly these tokens. A repeated name means the next token of that name; no names, none. */
export async function select(page, ...names) {
  // A person would drag the windows aside; here the clicks pass through them.
  const reach = (on) => page.evaluate((on) => globalThis.document.body.classList.toggle("reach-board", on), on);
  await reach(true);
  try {
    await page.locator("#board").click({ position: { x: 4, y: 4 } });
    for (const [index, name] of names.entries()) {
      const nth = names.slice(0, index).filter((earlier) => earlier === name).length;
      const token = page.locator(`#board .token[data-name=${JSON.stringify(name)}]`).nth(nth);
      await token.click({ modifiers: index ? ["Shift"] : [] });
    }
  } finally {
    await reach(false);
  }
}

/** The texts of the notifications shown since the page loaded. */
export const notifications = (page) => page.evaluate(() => globalThis.standIn.notifications);

/** Shows a sidebar tab: chat, combat, actors, journal, compendium or settings. */
export const showTab = (page, tab) => page.locator(`#sidebar-tabs [data-tab="${tab}"]`).dispatchEvent("click");

/** Chooses `public`, `gm`, `blind` or `self` beside the chat box. */
export const setRollMode = (page, mode) => page.locator(`#roll-modes [data-mode="${mode}"]`).dispatchEvent("click");

/** Types into the hit points of the selected tokens: `-5` deals damage, `+5` heals, and `5` sets them. */
export async function typeHitPoints(page, text) {
  await page.locator("#token-hud input").fill(text);
  await page.keyboard.press("Enter");
}

/** Pops out the message that holds this element, and gives its window. */
export async function popOut(element) {
  await element.dispatchEvent("contextmenu");
  await element.page().locator("#context-menu").getByText("Pop out").click();
  const popout = element.page().locator(".chat-popout").last();
  await popout.waitFor();
  return popout;
}

/** Detaches a window on generation 14, and gives the page that it moves to. */
export async function detach(window) {
  const page = window.page();
  await window.locator('[data-action="toggleControls"]').click();
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.locator("#context-menu").getByText("Detach").click(),
  ]);
  return popup;
}

export async function say(page, text) {
  await showTab(page, "chat");
  await page.locator("#chat-message").fill(text);
  await page.locator("#chat-message").press("Enter");
}

/** Queues `[face, faces]` pairs as this page's next dice. When they run out, dice are random again. */
export function scriptDice(page, dice) {
  return page.evaluate((dice) => {
    const { Dice } = globalThis.CONFIG;
    const { queue = [], otherwise = Dice.randomUniform } = Dice.randomUniform;
    queue.push(...dice.map(([face, faces]) => 1 - (face - 0.5) / faces));
    Dice.randomUniform = Object.assign(() => queue.shift() ?? otherwise(), { queue, otherwise });
  }, dice);
}

/** From now on this page's dice fall the same way in every run, unless they are scripted. */
export function seedDice(page, seed = 20_261_231) {
  return page.evaluate((seed) => {
    const MODULUS = 2 ** 31 - 1;
    globalThis.CONFIG.Dice.randomUniform = () => (seed = (seed * 16_807) % MODULUS) / MODULUS;
  }, seed);
}

/** From now on, this page's timers of that length wait for the test, however slow the machine. Gives the way to run them. */
export async function holdTimers(page, milliseconds) {
  const held = await page.evaluateHandle((milliseconds) => {
    const [held, later] = [[], globalThis.setTimeout];
    globalThis.setTimeout = (run, wait, ...rest) =>
      wait === milliseconds ? (held.push(run), later(() => {})) : later(run, wait, ...rest);
    return held;
  }, milliseconds);
  return () => held.evaluate((all) => all.splice(0).forEach((run) => run()));
}
