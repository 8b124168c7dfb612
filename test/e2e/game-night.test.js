import { describe, expect, test } from "vitest";
import { playWholeNight } from "./support/night.js";
import {
  api,
  button,
  card,
  countClicks,
  pressMacro,
  repeats,
  scriptDice,
  select,
  shows,
  tableFor,
  unfold,
  windowOf,
} from "./support/tesserae.js";

describe.each(repeats(13, 14))("on generation %i, over plain HTTP", (generation) => {
  const users = ["gm", "player1", "player2"];

  test("a GM and two players play a whole night", async () => {
    const table = await tableFor(users, { generation, hotbar: true, motion: true });
    expect(await table.gm.evaluate(() => isSecureContext)).toBe(false);
    await playWholeNight(table);
  });

  test("a place is prepared, and a player exorcises from the card", async () => {
    const { gm, player1, player2, flags } = await tableFor(users, { generation, hotbar: true });
    await select(gm, "Wight");
    await pressMacro(gm, "The undead");
    const graves = windowOf(gm, "undead");
    await graves.getByLabel("A crypt").fill("The Old Crypt");
    await button(graves, "Add place").click();
    await button(graves, "Add the selected token").click();
    await unfold(graves, "Wight");
    for (const fact of ["Was versed", "Killed kin", "Ate the flesh", "Left a cause", "Brooded daily"])
      await graves.getByLabel(fact).check();
    await graves.getByLabel("now defiled").check();
    await shows(graves, "walks +2");
    await expect.poll(() => flags("Wight").spookiness).toBe(5);
    await pressMacro(gm, "The undead");

    const gmClicks = await countClicks(gm);
    await button(graves, "Begin an encounter here").click();
    const isolde = card(player2, "encounter");
    await unfold(isolde, "Sacramental power");
    for (const merit of ["vestments", "awkward oath"]) await isolde.getByLabel(merit).check();
    await shows(isolde, /Turns Wight\s+12 in 36/);
    await scriptDice(gm, [
      [2, 6],
      [5, 6],
    ]);
    const playerClicks = await countClicks(player2);
    await button(isolde, "Exorcise").click();
    await shows(card(player1, "encounter"), /glimpsed[^]*Turned: Wight/);
    expect((await gmClicks()) + (await playerClicks())).toBe(2);
    expect(await button(card(player1, "encounter"), "Exorcise").count()).toBe(0);
    await expect.poll(() => flags("Isolde").sacrament.turned).toEqual([5]);

    await button(graves, "End the encounter").click();
    await shows(graves, "Begin an encounter here");
    await shows(graves, "walks +2");
    await button(card(gm, "encounter"), /^Undo/).click();
    await button(card(gm, "encounter"), /^Undo: Isolde rolled/).click();
    await shows(isolde, /took back[^]*/);
    await expect.poll(() => flags("Isolde").sacrament.turned).toBeUndefined();
  });

  test("a reaction roll is one click, and the self-test passes and leaves nothing behind", async () => {
    const { gm, host } = await tableFor(["gm"], { generation, hotbar: true });
    await select(gm, "Odile");
    await scriptDice(gm, [
      [4, 6],
      [6, 6],
    ]);
    const clicks = await countClicks(gm);
    await pressMacro(gm, "Roll a reaction");
    await shows(card(gm, "reaction"), /Reaction of Odile[^]*Friendly/);
    expect(await clicks()).toBe(1);
    expect(host.world.messages.at(-1).rolls).toHaveLength(1);

    const before = structuredClone(host.world);
    const { ok, report } = await api(gm, "selfTest");
    expect({ ok, failures: report.match(/FAILED.*/g) }).toEqual({ ok: true, failures: null });
    expect(host.world).toEqual(before);
  });
});
