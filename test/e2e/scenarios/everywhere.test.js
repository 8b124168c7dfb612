// The scenarios that are the same for every subsystem, with something under way in all of them.
import { describe, expect, test } from "vitest";
import { catalog } from "../../../src/registry";
import {
  api,
  counts,
  idle,
  notifications,
  ready,
  repeats,
  seedDice,
  shows,
  showTab,
  tableFor,
  unfoldAll,
  uuidOf,
} from "../support/tesserae.js";
import { playEverything, tour } from "../support/tour.js";

const PLAYS = catalog.procedures.filter(({ lifetime }) => lifetime === "play").map(({ id }) => id);
const RISKY = `<img src=x onerror="globalThis.hit=1"><b>"q" {{x}} [[/r 1d6]] @UUID[${uuidOf("Pip")}] =1+1 &amp; $&`;
const OWN_MOVE = 'button[data-tes-move]:not([data-tes-move="undo"], [data-tes-move="show"], [data-tes-move="abandon"])';

const cardAt = (page, at) => page.locator(`#chat-log [data-tes-at="${at}"]`).last();
const chatOf = (page) => page.locator("#chat-log .tes-root").allInnerTexts();
const cardsIn = (page) =>
  page.locator("#chat-log .tes-root > [data-tes-at]").evaluateAll((all) => all.map(({ dataset }) => dataset.tesAt));
const problemsOn = (page) => page.locator(".tes-root .tes-problem[role=status]").allInnerTexts();

function flagsAt({ world }, at) {
  const id = at.endsWith("@world")
    ? JSON.parse(world.settings.find(({ key }) => key === "tesserae.book").value)
    : at.split(".").at(-1);
  return [...world.actors, ...world.journal, ...world.messages].find(({ _id }) => _id === id).flags.tesserae;
}
const movesOn = (host, at) => JSON.parse(flagsAt(host, at).ledgers[at.split("@")[0]].head).height;

async function busyTable(users, options, text) {
  const table = await tableFor(users, options);
  await seedDice(table.gm);
  const plays = await playEverything(table.gm, text);
  expect(plays.map((at) => at.split("@")[0]).sort()).toEqual(PLAYS.toSorted());
  for (const user of users) for (const at of plays) await cardAt(table[user], at).waitFor();
  return { ...table, plays };
}

/** Each move that a card has a button for, as the API takes it. */
const offersOn = (page) =>
  page.locator("#chat-log button[data-tes-move]").evaluateAll((all) =>
    all.map(({ dataset }) => ({
      ...JSON.parse(dataset.tesSend),
      move: dataset.tesMove,
      subject: dataset.tesFor ?? "",
    })),
  );

describe.each(repeats(14, 13))("on generation %i", (generation) => {
  test("1: what is done to one unlinked token leaves its fellows and its sidebar actor as they were", async () => {
    const { gm } = await tableFor(["gm"], { generation });
    const [hurt, ...others] = await gm.evaluate(() =>
      game.scenes.current.tokens.filter(({ actor }) => actor?.isToken).map(({ actor }) => actor.uuid),
    );
    const sheets = (uuids) =>
      gm.evaluate(
        (uuids) => uuids.map((uuid) => fromUuidSync(uuid)).map((actor) => [actor.toObject(), [...actor.statuses]]),
        uuids,
      );
    const before = await sheets([...others, uuidOf("Goblin")]);
    const moves = {
      circle: ["add", { name: "Pip" }],
      habits: ["set", { threshold: 3 }],
      domain: ["set", { name: "Den" }],
      heart: ["strike", { name: "Pip" }],
      dreamer: ["dream"],
      pack: ["add", { name: "Sack" }],
      marks: ["mark", { name: "Stealth" }],
      sacrament: ["tick", { keptOath: true }],
      veteran: ["add", { lost: true }],
      body: ["set", { vigor: 3 }],
      purse: ["earn", { gold: 5 }],
      routine: ["set", { stress: 2 }],
    };
    for (const [record, move] of Object.entries(moves)) await api(gm, "move", `${record}@${hurt}`, ...move);
    await api(gm, "move", "bloodied-rules@world", "split", { uuids: [hurt] });
    await api(gm, "move", "graveyard@world", "addSouls", { uuid: hurt });
    for (const id of ["brawl", "strife", "tag", "skirmish"]) {
      const at = await api(gm, "start", id, { fighters: [uuidOf("Pip"), hurt], npcsChoose: true });
      await api(gm, "move", at, "setStatus", { subject: "f2", status: "down" });
      await api(gm, "move", at, "apply");
      if (id !== "skirmish") await api(gm, "undo", at);
    }
    expect(await sheets([...others, uuidOf("Goblin")])).toEqual(before);
    const [[{ flags }, statuses]] = await sheets([hurt]);
    expect([flags.tesserae.vigor, flags.tesserae.funThreshold, statuses]).toEqual([3, 3, ["dead"]]);
  });

  test("12, 13, 17, 2: a reload, a flushed chat, a repaint while typing and deleted actors harm no play", async () => {
    const { gm, player1, host, plays } = await busyTable(["gm", "player1"], { generation });
    const night = plays.find((at) => at.startsWith("night@"));
    await shows(cardAt(player1, night), "The morning after");
    const [chat, writes] = [await chatOf(player1), host.writes.length];
    await host.restart();
    for (const page of [gm, player1]) await page.reload().then(() => ready(page));
    await expect.poll(() => chatOf(player1)).toEqual(chat);
    await expect.poll(() => host.writes.slice(writes).map(({ type }) => type)).toEqual(["User"]);
    expect([await gm.locator(".application").count(), await player1.locator(".application").count()]).toEqual([0, 0]);

    await unfoldAll(gm.locator("#chat-log"));
    let typed = 0;
    for (const at of new Set(await cardsIn(gm))) {
      const field = cardAt(gm, at).locator(":is([type=text], textarea):visible").first();
      if ((await field.count()) === 0) continue;
      await field.fill("half a thought");
      await field.evaluate((input) => input.setSelectionRange(4, 4));
      // A new line in its log changes any card, and the title shows that it was painted again.
      const title = cardAt(gm, at).locator(".tes-head h3");
      await title.evaluate((heading) => (heading.textContent = "Stale"));
      await gm.evaluate(
        async ([at, nth]) => {
          const [id, uuid] = at.split("@");
          const home = uuid === "world" ? game.journal.get(game.settings.get("tesserae", "book")) : fromUuidSync(uuid);
          await home.update(
            { [`flags.tesserae.ledgers.${id}.log.s${900 + nth}`]: '[{"key":"core.title"}]' },
            { render: false },
          );
        },
        [at, typed++],
      );
      await expect.poll(() => title.textContent(), { message: at }).not.toBe("Stale");
      expect(
        await field.evaluate((input) => [input.value, input.selectionStart, input === document.activeElement]),
      ).toEqual(["half a thought", 4, true]);
    }
    expect(typed).toBeGreaterThan(8);

    gm.once("dialog", (dialog) => dialog.accept());
    await gm.locator("#chat-flush").click();
    await expect.poll(async () => (await cardsIn(player1)).sort()).toEqual(plays.toSorted());

    await gm.evaluate(
      async () => void (await Actor.deleteDocuments(["Brannoc", "Wight"].map((name) => game.actors.getName(name).id))),
    );
    for (const at of plays.filter((each) => !/^(journey|battle)@/.test(each)))
      await expect.poll(() => cardAt(player1, at).textContent(), { message: at }).toMatch(/Brannoc[^]*missing/);
    await tour(gm, async (where) => expect(await problemsOn(gm), where).toEqual([]));
    for (const at of plays) await api(gm, "move", at, "abandon");
    await expect.poll(() => api(gm, "plays")).toEqual([]);
  });

  test("4, 6: with two GMs and 500 ms of lag, a double click on any card makes one move", async () => {
    const { gm, assistant, host } = await busyTable(["gm", "assistant"], { generation });
    await api(gm, "move", `heart@${uuidOf("Brannoc")}`, "override", { savePoison: 12 });
    // The battle offers a seal, which is no step of its history, and the lore a move on a user.
    const cards = [...new Set(await cardsIn(assistant))].filter((at) => !/^(battle|lore)@/.test(at));
    const before = cards.map((at) => movesOn(host, at));
    host.lag(500);
    const clicked = [];
    for (const [index, at] of cards.entries()) {
      const button = cardAt(assistant, at)
        .locator(`${OWN_MOVE}:not([data-tes-submit], .tes-follow-up, [aria-pressed="true"]):visible`)
        .first();
      if ((await button.count()) === 0) continue;
      await button.evaluate((element) => [element.click(), element.click()]);
      clicked.push([at, before[index]]);
      await idle(assistant);
    }
    const made = Object.fromEntries(clicked.map(([at, earlier]) => [at, movesOn(host, at) - earlier]));
    expect(Object.keys(made).length).toBeGreaterThan(10);
    expect(
      Object.entries(made)
        .flatMap(([at, moves]) => (moves === 1 ? [] : `${at} ${moves}`))
        .join(),
    ).toBe("");
    host.lag(0);
    await expect.poll(async () => (await cardsIn(gm)).sort()).toEqual([...new Set(await cardsIn(assistant))].sort());
  });

  test("7, 19, 18, 3: a player has only their own moves, is prompted for them, and loses nothing without a GM", async () => {
    const { gm, player1, player3, host, plays } = await busyTable(["gm", "player1", "player3"], { generation });
    const keyOf = ({ at, move, subject }) => `${at} ${move} ${subject}`;
    const [all, own] = [await offersOn(gm), (await offersOn(player3)).map(keyOf)];
    const barred = all.filter((offer) => plays.includes(offer.at) && !own.includes(keyOf(offer)));
    const journal = structuredClone(host.world.journal);
    expect(new Set(barred.map(({ at }) => at)).size).toBe(plays.length);
    for (const { at, move, subject, payload } of barred)
      await expect(api(player3, "move", at, move, { subject, ...payload }), `${at} ${move}`).rejects.toThrow(
        "cannot make that move",
      );
    await player3.evaluate(async (plays) => {
      for (const card of plays) await ChatMessage.create({ content: "Forged", flags: { tesserae: { card } } });
    }, plays);
    await counts(gm.locator("#chat-log .message", { hasText: "Forged" }), plays.length);
    expect([(await cardsIn(gm)).filter((at) => plays.includes(at)).length, host.world.journal]).toEqual([
      plays.length,
      journal,
    ]);

    await showTab(player1, "actors");
    const awaited = await player1
      .locator("#chat-log [data-tes-mine]")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.tesMine));
    const prompted = () =>
      player1.locator(".tes-prompt").evaluateAll((all) => all.map(({ dataset }) => dataset.tesKey).sort());
    expect(awaited.length).toBeGreaterThan(5);
    await expect.poll(prompted).toEqual([...new Set(awaited)].sort());

    await gm.close();
    await player1.waitForFunction(() => !game.users.activeGM);
    for (const { at, move, subject, payload } of (await offersOn(player1)).filter(
      ({ at, move }) => plays.includes(at) && move !== "seal",
    ))
      await expect(api(player1, "move", at, move, { subject, ...payload })).rejects.toThrow("needs a GM");
    const moves = {
      routine: ["add", { week: 1, kind: "rest" }],
      pack: ["add", { name: "Rope" }],
      marks: ["mark", { name: "Rope" }],
      circle: ["add", { name: "Rope" }],
      habits: ["vow", { vow: "Rope" }],

      heart: ["setCriteria", { criteria: "Rope" }],
      domain: ["set", { name: "Rope" }],
      sacrament: ["tick", { keptOath: true }],
    };
    const records = Object.keys(moves).map((id) => `${id}@${uuidOf("Brannoc")}`);
    const states = () => Promise.all(records.map(async (at) => (await api(player1, "view", at)).state));
    const earlier = await states();
    for (const [index, move] of Object.values(moves).entries()) await api(player1, "move", records[index], ...move);
    await player1.reload().then(() => ready(player1));
    for (const [index, state] of (await states()).entries()) expect(state, records[index]).not.toEqual(earlier[index]);
    expect(host.world.journal).toEqual(journal);
  });

  test("10, 15, 16, 8: in an unknown system with no scene, text stays text, and damage is named and left alone", async () => {
    const { gm, player1, host, plays } = await busyTable(
      ["gm", "player1"],
      { generation, system: "worldbuilding", scene: false },
      RISKY,
    );
    async function isSound(page, where) {
      expect(await page.locator('img[src="x"], .inline-roll, .content-link').count(), where).toBe(0);
      expect(await page.locator("body").textContent(), where).not.toMatch(/NaN|undefined|\[object/);
      expect([await page.evaluate(() => globalThis.hit), await problemsOn(page)], where).toEqual([undefined, []]);
    }
    for (const page of [gm, player1]) await tour(page, (where) => isSound(page, where));
    for (const at of plays.filter((each) => !each.startsWith("duel@")))
      expect(await cardAt(player1, at).textContent(), at).toContain(RISKY);
    for (const at of plays) await api(gm, "move", at, "abandon");
    await expect.poll(() => api(gm, "plays")).toEqual([]);
    await gm.evaluate(
      (plays) =>
        Promise.all(
          plays.map((at) =>
            fromUuidSync(at.split("@")[1])
              .sheet.render({ force: true })
              .then(() => {}),
          ),
        ),
      plays,
    );
    await counts(gm.locator(".journal-sheet"), plays.length);
    await isSound(gm, "chronicles");

    const cards = [...new Set(await cardsIn(gm))];
    await gm.evaluate(async (cards) => {
      for (const [index, [id, uuid]] of cards.map((at) => at.split("@")).entries()) {
        const home = uuid === "world" ? game.journal.get(game.settings.get("tesserae", "book")) : fromUuidSync(uuid);
        await home.update(
          index % 2 ? { [`flags.tesserae.formats.${id}`]: 99 } : { [`flags.tesserae.ledgers.${id}.head`]: "{" },
        );
      }
    }, cards);
    const stored = () => cards.map((at) => [flagsAt(host, at).ledgers[at.split("@")[0]], flagsAt(host, at).formats]);
    const damaged = structuredClone(stored());
    await gm.reload().then(() => ready(gm));
    await expect
      .poll(async () => (await problemsOn(gm)).filter((text) => /left as it is/.test(text)).length)
      .toBe(cards.length);
    for (const at of cards) await expect(api(gm, "undo", at)).rejects.toThrow("left as it is");
    await tour(gm, () => {});
    await api(gm, "move", `pack@${uuidOf("Pip")}`, "add", { name: "Rope" });
    expect([stored(), await notifications(gm)]).toEqual([damaged, []]);
  });
});
