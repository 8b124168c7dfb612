// Scenario 5: the referee is stopped after each single write of a move, and comes back.
import { describe, expect, test } from "vitest";
import { api, card, ready, repeats, scriptDice, stateOf, tableFor, userIdOf, uuidOf } from "../support/tesserae.js";

const [brannoc, isolde, pip] = ["Brannoc", "Isolde", "Pip"].map(uuidOf);
const WEEK = 7 * 86_400;

/**
 * `prepare` gives a move, and `outcome` what came of it. It is made once whole, and then once for each of its writes
 * with the referee stopped there. Every outcome must be that of the first.
 */
async function stopAfterEachWrite({ gm, host }, prepare, outcome) {
  const headOf = (at) => {
    const { flags } = host.world.journal.find(
      ({ _id, flags }) => at.endsWith(_id) || (at.endsWith("@world") && flags.tesserae?.ledgers?.[at.split("@")[0]]),
    );
    return JSON.parse(flags.tesserae.ledgers[at.split("@")[0]].head);
  };
  const first = await prepare(0);
  const before = host.writes.length;
  await api(gm, "move", ...first);
  const [writes, whole] = [host.writes.length - before, await outcome(0, first[0])];
  expect(writes).toBeGreaterThan(2);

  for (let stop = 1; stop <= writes; stop++) {
    const move = await prepare(stop);
    let seen = 0;
    const dropped = new Promise((resolve) =>
      host.afterWrite(
        () => ++seen === stop,
        () => resolve(host.drop("gm")),
      ),
    );
    await gm.evaluate((move) => void game.modules.get("tesserae").api.move(...move), move);
    await dropped;
    await gm.reload().then(() => ready(gm));
    await expect.poll(() => headOf(move[0])).toMatchObject({ pending: [], doubts: [] });
    await expect.poll(() => outcome(stop, move[0]), { message: `after write ${stop}` }).toEqual(whole);
  }
  return whole;
}

describe.each(repeats(14, 13))("on generation %i, nothing is lost or doubled", (generation) => {
  test("of a week's close", async () => {
    const table = await tableFor(["gm"], { generation });
    const { gm, host, flags } = table;
    const at = await api(gm, "start", "downtime", { members: [brannoc, isolde] });
    const actor = (name) => host.world.actors.find((each) => each.name === name);
    const prepare = async (round) => {
      await gm.evaluate(
        async () => void (await game.actors.getName("Isolde").update({ "system.attributes.hp.value": 1 })),
      );
      await api(gm, "move", `routine@${brannoc}`, "set", { stress: 0 });
      const plan = (uuid, actions) => api(gm, "move", `routine@${uuid}`, "plan", { week: round + 1, actions });
      await plan(brannoc, [{ kind: "work" }, { kind: "befriend", who: `Friend${round}` }]);
      await plan(isolde, [{ kind: "rest" }]);
      return [at, "close"];
    };
    const whole = await stopAfterEachWrite(table, prepare, async (round) => ({
      week: (await stateOf(gm, at)).week - round,
      time: (await gm.evaluate(() => game.time.worldTime)) - round * WEEK,
      stress: flags("Brannoc").stress,
      friends: Object.keys(flags("Brannoc").relationships).length - round,
      isHealed: actor("Isolde").system.attributes.hp.value > 1,
      pages: host.world.journal.find(({ _id }) => at.endsWith(_id)).pages.length - round,
      cards: host.world.messages.filter((message) => message.flags.tesserae?.card === at).length,
    }));
    expect(whole).toMatchObject({ week: 2, time: WEEK, friends: 1, isHealed: true, pages: 2, cards: 1 });
  });

  test("of a duel's end", async () => {
    const table = await tableFor(["gm"], { generation });
    const { gm, host } = table;
    const prepare = async () => {
      await scriptDice(gm, [[6, 26]]);
      const at = await api(gm, "start", "duel", { duellists: [brannoc, isolde] });
      await api(gm, "move", at, "inflict", { subject: "A", row: 3 });
      await api(gm, "move", at, "interrupt");
      return [at, "finish", { epilogue: "They shook hands" }];
    };
    const whole = await stopAfterEachWrite(table, prepare, async (_, at) => ({
      plays: await api(gm, "plays"),
      chronicle: host.world.journal.find(({ _id }) => at.endsWith(_id)).pages.map(({ text }) => text.content),
    }));
    expect(whole).toEqual({ plays: [], chronicle: [expect.stringContaining("They shook hands")] });
  });

  test("of an actor's creation", async () => {
    const table = await tableFor(["gm"], { generation });
    const { gm, host } = table;
    const at = "legacy@world";
    const prepare = async (round) => {
      await api(gm, "move", at, "depart", { uuid: pip, fates: ["slain"] });
      const subject = Object.keys((await stateOf(gm, at)).departures).at(-1);
      for (const ability of ["str", "dex", "con", "int", "wis", "cha"])
        await api(gm, "move", at, "override", { subject, ability, score: 12 });
      return [at, "create", { subject, name: `Heir ${round}` }];
    };
    const whole = await stopAfterEachWrite(table, prepare, async (round) => {
      const { heir } = Object.values((await stateOf(gm, at)).departures).at(-1);
      const made = host.world.actors.filter(({ name }) => name === `Heir ${round}`);
      return made.map(({ _id, ownership }) => [heir?.uuid === `Actor.${_id}`, ownership[userIdOf("player3")]]);
    });
    expect(whole).toEqual([[true, 3]]);
  });
});

test("a bloodied roll on an unlinked token is finished by the next referee", async () => {
  const { gm, host } = await tableFor(["gm"]);
  const goblin = await gm.evaluate(() => game.scenes.current.tokens.find(({ actorLink }) => !actorLink).actor.uuid);
  const hp = () => gm.evaluate((uuid) => fromUuidSync(uuid).system.attributes.hp.value, goblin);
  await api(gm, "move", "bloodied-rules@world", "split", { uuids: [goblin] });
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .update({ "system.attributes.hp.value": 0 })
        .then(() => {}),
    goblin,
  );
  await card(gm, "tracks").waitFor();
  host.afterWrite(
    ({ data }) => JSON.stringify(data).includes("rolled"),
    () => host.drop("gm"),
  );
  api(gm, "move", `tracks@${goblin}`, "roll", { override: 5 }).catch(() => {});
  await gm.locator("#disconnected").waitFor();
  expect(await hp()).toBe(0);
  await gm.reload();
  await ready(gm);
  await expect.poll(hp).toBe(5);
});
