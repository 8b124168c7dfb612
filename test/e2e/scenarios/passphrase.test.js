// The GM's secrets, against all that another browser holds and receives.
import { expect, test } from "vitest";
import {
  api,
  button,
  notifications,
  press,
  ready,
  scriptDice,
  shows,
  showTab,
  stateOf,
  tableFor,
  uuidOf,
  windowOf,
} from "../support/tesserae.js";
import { isSwept } from "../support/secrets.js";

const AT = `dreamer@${uuidOf("Brannoc")}`;
const PHRASE = "salt heron ladder";

async function passphraseWindow(page) {
  await showTab(page, "settings");
  await page.locator('[data-menu="tesserae.secrets"]').click();
  const window = windowOf(page, "secrets");
  await window.locator("summary", { hasText: /Use a passphrase|I have forgotten it/ }).click();
  return window;
}

async function setPassphrase(window, words) {
  await window.getByLabel("New passphrase").fill(words);
  await window.getByLabel("The same again").fill(words);
  await window.getByLabel("I have written it down").check();
  await button(window, "Set the passphrase").click();
}

async function dream(gm, [first, second], meaning) {
  await scriptDice(gm, [
    [first, 6],
    [second, 6],
  ]);
  await api(gm, "move", AT, "dream");
  const subject = Object.keys((await stateOf(gm, AT)).dreams).at(-1);
  await api(gm, "move", AT, "tell", { subject, text: "A heron.", meaning });
  return subject;
}

const isUnderPassphrase = (host) => isSwept(host) && JSON.stringify(host.world.settings).includes("sealed");
const meanings = async (gm) => Object.values((await stateOf(gm, AT)).dreams).map(({ truth }) => truth?.meaning);

test("with a passphrase, nothing that a player receives tells one dream from another", async () => {
  const { gm, player1, host } = await tableFor(["gm", "player1"], { optimise: true });
  await dream(gm, [1, 1], "made before the passphrase");
  const window = await passphraseWindow(gm);
  await shows(window, "Nobody can recover a forgotten passphrase");
  await setPassphrase(window, PHRASE);
  await expect.poll(() => isUnderPassphrase(host)).toBe(true);
  expect(JSON.stringify(host.world)).not.toMatch(/tesbox~~|salt heron/);

  const heard = host.received("player1").length;
  const traces = [];
  for (const [dice, meaning] of [
    [[1, 2], ""],
    [[4, 5], "the abbot is a vampire"],
    [[5, 5], "vampire ".repeat(40)],
    [[6, 6], "吸血鬼"],
  ]) {
    // Each from the same history, under a buried card and with the same question, so that only the secret differs.
    await gm.evaluate(() => ChatMessage.create({ content: "Chatter" }).then(() => {}));
    const from = host.writes.length;
    await scriptDice(gm, [[dice[0], 6], [dice[1], 6], ...Array(4).fill([1, 100])]);
    await api(gm, "move", AT, "dream");
    const subject = Object.keys((await stateOf(gm, AT)).dreams).at(-1);
    await api(gm, "move", AT, "tell", { subject, text: "A heron.", meaning });
    const writes = host.writes.slice(from).filter(({ type }) => type === "Actor");
    const boxes = writes.flatMap(({ data }) =>
      JSON.stringify(data)
        .match(/tesbox~[^"\\]+/g)
        .map((box) => box.length),
    );
    traces.push([host.writes.length - from, boxes]);
    for (let steps = 0; steps < 2; steps++) await api(gm, "undo", AT);
  }
  for (const trace of traces) expect(trace).toEqual(traces[0]);

  await dream(gm, [5, 5], "the abbot is a vampire");
  await api(player1, "open", "dreams");
  await shows(windowOf(player1, "dreams"), "A heron.");
  const held = [
    host.received("player1").slice(heard),
    await player1.content(),
    await stateOf(player1, AT),
    await player1.evaluate(() => ({ ...localStorage })),
  ];
  expect(JSON.stringify(held)).not.toMatch(/vampire|tesbox~~|"lie"|salt heron/);
  expect(host.world.messages.flatMap(({ rolls }) => rolls)).toEqual([]);
});

test("a second GM's browser without the passphrase loses nothing, as referee too", async () => {
  const { gm, assistant, player1, host, join } = await tableFor(["gm", "assistant", "player1"], { optimise: true });
  await setPassphrase(await passphraseWindow(gm), PHRASE);
  await expect.poll(() => isUnderPassphrase(host)).toBe(true);
  const subject = await dream(gm, [6, 6], "the crypt");
  await gm.close();
  await assistant.waitForFunction(() => game.user.isActiveGM);

  await api(assistant, "open", "dreams", { actor: uuidOf("Brannoc") });
  await shows(windowOf(assistant, "dreams"), "this GM’s browser has not been given");
  await expect(api(assistant, "move", AT, "tell", { subject, text: "x" })).rejects.toThrow(
    "this GM’s browser has not been given",
  );
  await api(player1, "move", AT, "reflect", { subject, thoughts: "Odd." });
  await api(assistant, "undo", AT);
  await api(assistant, "start", "reaction");

  const window = windowOf(assistant, "secrets");
  for (const words of ["not the right one", PHRASE]) {
    await window.getByLabel("Passphrase", { exact: true }).fill(words);
    await press(button(window, "Unlock"));
  }
  await shows(windowOf(assistant, "dreams"), "A vision. the crypt");
  expect(await notifications(assistant)).toContain("That is not the passphrase.");
  await assistant.reload();
  await ready(assistant);
  expect(await meanings(assistant)).toEqual(["the crypt"]);

  // A new browser whose GM has forgotten it starts afresh, and the old secret opens again once it is recalled.
  const forgetful = await join("gm");
  const fresh = await passphraseWindow(forgetful);

  await setPassphrase(fresh, "quite another one");
  await shows(fresh, "under an earlier passphrase");
  await dream(forgetful, [1, 1], "nothing");
  expect(await meanings(forgetful)).toEqual([undefined, "nothing"]);
  await fresh.getByLabel("Passphrase", { exact: true }).fill(PHRASE);
  await button(fresh, "Unlock").click();
  await expect.poll(() => meanings(forgetful)).toEqual(["the crypt", "nothing"]);
  await fresh.getByText("Stop using a passphrase").click();
  await button(fresh, "Stop using it").click();
  await expect.poll(() => meanings(assistant)).toEqual(["the crypt", "nothing"]);
});
