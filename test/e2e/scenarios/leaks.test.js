// With nothing set up, against all that a player's browser receives and shows.
import { expect, test } from "vitest";
import { api, button, card, counts, diceShown, repeats, select, shows, stateOf } from "../support/tesserae.js";
import { tableFor, userIdOf, uuidOf } from "../support/tesserae.js";
import { plantSecrets, SECRET_WORDS, wordsReadBy } from "../support/secrets.js";

test.each(repeats(14, 13))(
  "no secret reaches a player, from either of a GM's tabs, on generation %i",
  async (generation) => {
    const { gm, player1, host, join } = await tableFor(["gm", "player1"], { generation });
    await plantSecrets(gm);
    // The new tab becomes the referee, so the first one's moves now travel.
    const second = await join("gm", { context: gm.context() });
    await plantSecrets(gm);
    for (const at of ["graveyard@world", `dreamer@${uuidOf("Brannoc")}`, (await api(gm, "plays"))[0]])
      await api(gm, "undo", at);
    await player1.reload();
    await shows(card(player1, "journey"), "Day 1");

    const received = [
      host.received("player1"),
      await player1.content(),
      await player1.evaluate(() => ({ ...localStorage })),
    ];
    expect(JSON.stringify(received)).not.toMatch(
      new RegExp([...SECRET_WORDS, "tesbox~~", "key-[0-9a-f]{32}"].join("|")),
    );
    expect(await wordsReadBy(second)).toEqual(SECRET_WORDS);
  },
);

test("a token's name and picture stand for its actor, even once the token is gone", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await gm.evaluate(async (uuid) => {
    await fromUuidSync(uuid).update({ name: "Lich Queen", img: "sample/queen.svg" });
    const token = game.scenes.current.tokens.find(({ actor }) => actor.uuid === uuid);
    await token.update({ name: "Old Beggar", texture: { src: "sample/beggar.svg" } });
  }, uuidOf("Wight"));
  await select(gm, "Brannoc", "Old Beggar");
  await api(gm, "start", "melee");
  await api(gm, "move", `circle@${uuidOf("Brannoc")}`, "add", { kind: "friend", uuid: uuidOf("Wight") });
  await api(gm, "move", `circle@${uuidOf("Brannoc")}`, "show");
  const chat = player1.locator("#chat-log");
  await shows(card(player1, "circle"), "Old Beggar");
  expect(await card(gm, "brawl").textContent()).toMatch(/Old Beggar\s+Lich Queen/);
  expect(await chat.innerHTML()).toContain("beggar.svg");
  expect(await chat.innerHTML()).not.toMatch(/queen/i);

  await gm.evaluate(() =>
    game.scenes.current.tokens
      .find(({ name }) => name === "Old Beggar")
      .delete()
      .then(() => {}),
  );
  await counts(chat.locator('img[src$="beggar.svg"]'), 0);
  expect(await chat.innerHTML()).not.toMatch(/queen/i);
});

test("a goblin that falls while hidden is the GM's affair, until one click shows it", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"]);
  await select(gm, "Goblin");
  await gm.evaluate(() => canvas.tokens.controlled[0].document.update({ hidden: true }).then(() => {}));
  for (const act of ["reaction", "morale", "split"]) await api(gm, "act", act);
  await gm.evaluate(() => canvas.tokens.controlled[0].actor.update({ "system.attributes.hp.value": 0 }).then(() => {}));
  await shows(card(gm, "tracks"), "Only GMs see this");
  await api(player1, "start", "reaction");
  await card(player1, "reaction").waitFor();
  await counts(player1.locator("#chat-log .message, .tes-root-prompts button"), 1);
  await button(card(gm, "tracks"), "Show everyone all that you see here").click();
  await shows(card(player1, "tracks"), "Goblin");
});

test.each([
  [14, "messageMode", "gm"],
  [13, "rollMode", "gmroll"],
])(
  "a check follows the roll mode on generation %i, and is shared by our button or Foundry's",
  async (generation, ...mode) => {
    const { gm, player1, host } = await tableFor(["gm", "player1"], { generation });
    await gm.evaluate((mode) => game.settings.set("core", ...mode), mode);
    const [ours, theirs] = [
      await api(gm, "start", "reaction", { who: "Zanzibar" }),
      await api(gm, "start", "reaction", { who: "Timbuktu" }),
    ];
    await shows(card(gm, "reaction"), /Timbuktu[^]*Only GMs see this/);
    expect(JSON.stringify(host.received("player1"))).not.toMatch(/Zanzibar|Timbuktu/);
    await expect(stateOf(player1, ours)).rejects.toThrow("a secret of the GM’s");

    await button(gm.locator(`#chat-log [data-tes-at="${ours}"]`), "Show everyone all that you see here").click();
    await shows(card(player1, "reaction"), /Zanzibar[^]*Indifferent|Zanzibar[^]*(Hostile|riendly|Helpful)/);
    await gm.evaluate(
      (uuid) =>
        fromUuidSync(uuid)
          .update({ whisper: [] })
          .then(() => {}),
      theirs.split("@")[1],
    );
    await shows(card(player1, "reaction"), "Timbuktu");
    expect((await stateOf(player1, theirs)).dice).toHaveLength(2);
  },
);

test("3D dice are sent only to those who may see them", async () => {
  const { gm, player1, player2, host } = await tableFor(["gm", "player1", "player2"], { dice3d: "on" });
  const [brannoc, isolde] = ["Brannoc", "Isolde"].map(uuidOf);
  await api(gm, "move", `body@${brannoc}`, "set", { vigor: 9 });
  await api(gm, "move", `body@${brannoc}`, "indulge", { vice: "opium" });
  const at = await api(gm, "start", "vigor", { fighters: [brannoc, isolde, uuidOf("Wight")] });
  const throws = (user) => host.received(user).filter(({ args }) => args[0]?.kind === "dice").length;
  await expect.poll(() => throws("player1")).toBe(1);
  await card(player1, "strife").waitFor();
  await api(player1, "move", at, "take", { subject: "f1" });
  await expect.poll(async () => (await diceShown(player2)).length).toBe(2);
  expect([throws("player1"), (await diceShown(player1)).length]).toEqual([1, 1]);

  await api(gm, "move", `heart@${brannoc}`, "override", { saveSpell: 12 });
  await api(gm, "move", `heart@${brannoc}`, "meet", { name: "Odile" });
  await api(player1, "move", `heart@${brannoc}`, "save");
  await expect.poll(() => throws("player1")).toBe(2);
  const { whisper } = host.world.messages.find(({ flags }) => flags.tesserae?.card?.startsWith("heart@"));
  expect([throws("player2"), whisper]).toEqual([2, ["gm", "assistant", "player1"].map(userIdOf)]);
});
