// The quick fights, each to its end, with the players on the card alone.
import { expect, test } from "vitest";
import {
  api,
  button,
  card,
  countClicks,
  counts,
  pressMacro,
  repeats,
  say,
  scriptDice,
  seedDice,
  select,
  shows,
  stateOf,
  tableFor,
  unfold,
  uuidOf,
  windowOf,
} from "./support/tesserae.js";

const goblinsIn = (host) => host.world.scenes[0].tokens.filter(({ name }) => name === "Goblin");
const statusesOf = (effects = []) => effects.flatMap(({ statuses }) => statuses);

function place(gm, name, count) {
  return gm.evaluate(
    async ([actorId, name, count]) => {
      const { actorLink, disposition, texture } = game.actors.get(actorId).prototypeToken;
      const row = game.scenes.current.tokens.size;
      const tokens = Array.from({ length: count }, (_, n) => ({
        name,
        actorId,
        actorLink,
        disposition,
        texture,
        x: 300 + 100 * n,
        y: 50 * row,
      }));
      await game.scenes.current.createEmbeddedDocuments("Token", tokens);
    },
    [uuidOf(name).slice(6), name, count],
  );
}

/** Five characters and eight NPCs, selected. */
async function brawlTable(options) {
  const table = await tableFor(["gm", "player1", "player2"], { hotbar: true, ...options });
  const { gm } = table;
  await gm.evaluate(async () => {
    const wren = await Actor.create({ _id: "Wren000000000000", name: "Wren", type: "character" }, { keepId: true });
    await wren.update({ "system.attributes.hp": { value: 9, max: 9 } });
  });
  await place(gm, "Wren", 1);
  await place(gm, "Goblin", 5);
  await gm.locator('#scene-controls [data-tool="selectAll"]').click();
  await gm.evaluate(() => canvas.tokens.controlled.find(({ name }) => name === "Odile").release());
  return table;
}

/** Whoever is awaited presses the first of these that their card has, until the fight is over. */
async function playOut(pages, procedure, choices) {
  const [at] = await api(pages[0], "plays");
  const pressed = new Set();
  await expect
    .poll(
      async () => {
        for (const [index, page] of pages.entries()) {
          const mine = page.locator(`#chat-log [data-tes-mine^="${procedure}@"]`);
          for (const choice of choices) {
            const control = mine.locator(`${choice}:visible`).first();
            if (!(await control.count())) continue;
            const send = await control.getAttribute("data-tes-send", { timeout: 500 }).catch(() => null);
            if (
              send &&
              (await control.click({ timeout: 1000 }).then(
                () => true,
                () => false,
              ))
            )
              pressed.add(index);
            break;
          }
        }
        return (await stateOf(pages[0], at)).ending;
      },
      { timeout: 150_000, interval: 20 },
    )
    .toMatchObject({ how: expect.any(String) });
  return { at, pressed };
}

const move = (name) => `[data-tes-move="${name}"]`;
const FIGHT = `${move("choose")}[data-tes-send*="fight"][aria-pressed="false"]`;

test.each([
  ["Melee", "melee", "brawl", [".tes-quarry", move("resume"), move("pass")]],
  ["Vigor", "vigor", "strife", [".tes-quarry", `.tes-turn ${move("thwart")}`, move("allow"), move("take")]],
  ["Turbo tag", "turbo-tag", "tag", [".tes-quarry", move("forgo"), FIGHT, move("roll")]],
  ["Quicker combat", "quicker-combat", "skirmish", [FIGHT, move("roll")]],
])(
  "%s: five characters and eight NPCs begin in three clicks, and fight to the end",
  { timeout: 200_000 },
  async (macro, id, procedure, choices) => {
    const { gm, player1, player2, host } = await brawlTable();
    // Seeded, so that the players live to act.
    await seedDice(gm, 7);
    const clicks = await countClicks(gm);
    await pressMacro(gm, macro);
    const pane = windowOf(gm, id);
    await pane.getByRole("checkbox", { name: /^NPCs choose|^Roll as soon/ }).check();
    await button(pane, "Begin the fight").click();
    await counts(card(player1, procedure).locator(".tes-fighter"), 13);
    expect(await clicks()).toBe(3);
    await gm.locator('.application [data-action="close"]').click();

    const { at, pressed } = await playOut([gm, player1, player2], procedure, choices);
    const fallen = Object.values((await stateOf(gm, at)).fighters).filter(
      ({ status, uuid }) => status === "down" && uuid,
    );
    const hasCharacters = fallen.some(({ isPc }) => isPc);
    const npcs = fallen.length === 1 ? "fallen NPC has" : `${fallen.length} fallen NPCs have`;
    await button(
      card(gm, procedure),
      hasCharacters ? /died, and so did any fallen NPCs$/ : `Finish: the ${npcs} died`,
    ).click();
    await shows(card(player1, procedure), "Read the chronicle");
    const marked = () => [
      ...host.world.actors.flatMap(({ _id, effects }) => (statusesOf(effects).includes("dead") ? `Actor.${_id}` : [])),
      ...goblinsIn(host).flatMap(({ _id, actorId, delta }) =>
        statusesOf(delta.effects).includes("dead") ? `Scene.SampleScene00001.Token.${_id}.Actor.${actorId}` : [],
      ),
    ];
    await expect.poll(() => marked().sort()).toEqual(fallen.map(({ uuid }) => uuid).sort());
    expect([pressed.has(1) || pressed.has(2), await player1.locator(".application").count()]).toEqual([true, 0]);
  },
);

test("grades are set in bulk and remembered, latecomers join, and an NPC's turn is one click", async () => {
  const { gm, player1, flags } = await tableFor(["gm", "player1"], { hotbar: true });
  await select(gm, "Brannoc", "Goblin");
  await pressMacro(gm, "Melee");
  const pane = windowOf(gm, "melee");
  await button(pane, "Elite").click();
  await scriptDice(gm, [
    [5, 9],
    [1, 8],
  ]);
  await button(pane, "Begin the fight").click();
  await shows(pane, "Goblin’s turn");
  const clicks = await countClicks(gm);
  await button(pane, "Attack Brannoc").click();
  await shows(card(player1, "brawl"), /Brannoc’s turn[^]*armour takes Goblin’s attack/);
  expect([await clicks(), flags("Goblin").grade]).toEqual([1, "elite"]);

  await select(gm, "Goblin", "Goblin", "Isolde");
  await button(pane, "Add 2 selected tokens to the fight").click();
  await shows(card(player1, "brawl"), /Isolde[^]*Goblin 2\s+4/);
});

test("of three unlinked goblins only the one that is hit loses vigor, and the tracker hears of its fall", async () => {
  const { gm, player1, host, flags } = await tableFor(["gm", "player1"]);
  await select(gm, "Brannoc", "Goblin", "Goblin");
  await gm.locator("#combat-add").dispatchEvent("click");
  await expect.poll(() => host.world.combats[0]?.combatants.length).toBe(3);
  await select(gm);
  await scriptDice(gm, [...Array(9).fill([3, 6]), [1, 1], [7, 8]]);
  const at = await api(gm, "start", "vigor");
  await button(card(player1, "strife"), "Take out Goblin").click();
  await button(card(gm, "strife").locator('[data-tes-responder="Goblin"]'), /^Thwart it \(\d+ vigor\)/).click();
  await expect.poll(() => goblinsIn(host).map(({ delta }) => delta.flags?.tesserae.vigor)).toEqual([2, 9, undefined]);
  expect(flags("Goblin")).toEqual({});
  for (const [subject, status] of [
    ["f2", "down"],
    ["f3", "fled"],
  ])
    await api(gm, "move", at, "setStatus", { subject, status });
  await api(gm, "move", at, "apply");
  const defeated = () => host.world.combats[0].combatants.map((each) => each.defeated);
  expect(defeated()).toEqual([false, true, false]);
  await api(gm, "undo", at);
  expect([defeated(), statusesOf(goblinsIn(host)[0].delta.effects)]).toEqual([[false, false, false], []]);
});

test("a player recovers vigor with no GM online", async () => {
  const { player1, flags } = await tableFor(["player1"]);
  await say(player1, "/tess vigor");
  const own = windowOf(player1, "vigor");
  await scriptDice(
    player1,
    [1, 1, 2, 2, 2, 2, 6, 6, 5].map((face) => [face, 6]),
  );
  await button(own, "Roll starting vigor (3d6)").click();
  await button(own, "Rest for the night").click();
  await shows(own, "goes from 4 to 6");
  await unfold(own.locator('[data-tes-key="vices"] .tes-fold-body'), "Opium");
  await button(own, "Indulge: Opium").click();
  await shows(card(player1, "body"), /17[^]*Opium, for 13 more hours/);
  expect([flags("Brannoc").vigor, await player1.locator('#chat-log [data-tes-at^="body@"]').count()]).toEqual([17, 1]);
});

test.each(repeats(13, 14))(
  "on generation %i one goblin is bloodied, a player rolls its second track, and the others are unchanged",
  async (generation) => {
    const { gm, player1, host } = await tableFor(["gm", "player1"], { generation, hotbar: true });
    const hps = () => goblinsIn(host).map(({ delta }) => delta.system?.attributes.hp.value);
    const onGoblin = (index, call, argument) =>
      gm.evaluate(
        async ([index, call, argument]) => {
          await game.scenes.current.tokens.filter(({ name }) => name === "Goblin")[index].actor[call](argument);
        },
        [index, call, argument],
      );
    await select(gm, "Goblin", "Goblin");
    await pressMacro(gm, "Bloodied");
    const pane = windowOf(gm, "bloodied");
    await button(pane, "Split the hit points of these 2").click();
    await expect.poll(hps).toEqual([3, 3, undefined]);

    await onGoblin(0, "applyDamage", 5);
    await shows(card(player1, "tracks"), /Goblin is bloodied[^]*2 in 7/);
    await scriptDice(gm, [[6, 7]]);
    await button(card(player1, "tracks"), /^Roll d7/).click();
    await shows(card(gm, "tracks"), "Player 1 rolled d7: 6 more hit points. 2 damage was left over from the blow");
    await expect
      .poll(() => [hps(), host.world.actors.find(({ name }) => name === "Goblin")])
      .toMatchObject([[4, 3, undefined], { flags: {}, system: { attributes: { hp: { value: 7, max: 7 } } } }]);

    await onGoblin(1, "update", { "system.attributes.hp.value": -1 });
    await shows(card(player1, "tracks"), "1 in 7");
    await pane.getByLabel("Split every new").check();
    await shows(pane, "Undo: The rules for splitting hit points");
    await place(gm, "Goblin", 1);
    await expect.poll(() => hps()[3]).toBe(3);
    await button(pane, "Restore the hit points of 2").click();
    await expect.poll(hps).toEqual([7, 7, undefined, 3]);
  },
);

test("morale is one click, a player rolls a character, and gold brings a level", async () => {
  const { gm, player1 } = await tableFor(["gm", "player1"], { hotbar: true });
  await select(gm, "Brannoc", "Goblin", "Goblin", "Wight");
  await scriptDice(
    gm,
    [3, 9, 19].map((face) => [face, 20]),
  );
  await pressMacro(gm, "Roll morale");
  await button(card(gm, "morale"), "They surrender").click();
  await shows(
    card(player1, "morale"),
    /failed for 2 of 3[^]*surrenders: rolled 2, needed 14[^]*fights on: rolled 20, needed 14/,
  );

  await api(player1, "open", "two-torches", { tab: "recruit" });
  await windowOf(player1, "two-torches").getByLabel("How").selectOption("archetype");
  await scriptDice(gm, [[1, 10]]);
  await button(windowOf(player1, "two-torches"), "Roll a character").click();
  await player1.locator('.application [data-action="close"]').click();
  await card(player1, "recruit").getByLabel("Second archetype").selectOption("Scout");
  await shows(card(gm, "recruit"), "Acrobat and Scout");

  await api(gm, "open", "two-torches", { tab: "gold" });
  await windowOf(gm, "two-torches").getByLabel("Gold won").first().fill("1100");
  await button(windowOf(gm, "two-torches"), "Share it out").click();
  await shows(card(player1, "gold-levels"), /Pip\s+level up\s+Level 5\s+275 gp earned/);
});

test("a row lights its token, and the chat follows new messages past a card taller than the log", async () => {
  const { gm, player1 } = await brawlTable();
  await player1.setViewportSize({ width: 1366, height: 520 });
  const at = await api(gm, "start", "quicker-combat");
  await card(gm, "skirmish").locator('.tes-fighter[data-tes-fighter="Goblin 2"]').hover();
  const lit = () => gm.evaluate(() => canvas.tokens.placeables.flatMap(({ hover, name }) => (hover ? name : [])));
  await expect.poll(lit).toEqual(["Goblin"]);
  await api(gm, "move", at, "roll");
  await shows(card(player1, "skirmish"), /group attack/i);
  await gm.evaluate(() => void ChatMessage.create({ content: "What now?" }));
  const isInView = (message) => message.getBoundingClientRect().top < innerHeight;
  await expect.poll(() => player1.locator("#chat-log").getByText("What now?").evaluate(isInView)).toBe(true);
});
