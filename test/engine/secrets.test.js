import { describe, expect, test } from "vitest";
import { BOXES, isLocked, pack, unpack } from "../../src/engine/secrets/box";
import { fileOfKeys, keysBehind, keysInFile, keysOf, NO_LOCK, withPassphrase } from "../../src/engine/secrets/lock";
import { sweep } from "../../src/engine/secrets/secret";
import { ann, gm, refusal, Table } from "../support/table.js";

const content = { salt: "s", room: 128, value: "the steward did it" };

describe("the passphrase", { timeout: 60_000 }, () => {
  test("opens every earlier secret after it is changed", async () => {
    const first = await withPassphrase(NO_LOCK, {}, "first words");
    const box = pack(content, keysOf(first.lock, first.keys).held[0]);
    const second = await withPassphrase(first.lock, first.keys, "second words");
    const typed = await keysBehind(second.lock, " second words ");
    const filed = keysInFile(fileOfKeys(typed));
    expect(
      [keysOf(second.lock, typed), keysOf(NO_LOCK, filed), keysOf(second.lock, {})].map((keys) => unpack(keys, box)),
    ).toEqual([content, content, undefined]);
    expect([await refusal(keysBehind(second.lock, "first words")), isLocked(keysOf(second.lock, first.keys))]).toEqual([
      "secrets.refused.wrong",
      true,
    ]);
  });

  test("that was forgotten and replaced still opens its secrets when it is remembered", async () => {
    const first = await withPassphrase(NO_LOCK, {}, "forgotten words");
    const second = await withPassphrase(first.lock, {}, "other words");
    expect(await keysBehind(second.lock, "forgotten words")).toEqual(first.keys);
    expect(await refusal(withPassphrase(NO_LOCK, {}, "short"))).toBe("secrets.refused.length");
  });
});

test("a sweep brings every secret under the new key, history included, and undo still works", async () => {
  const table = new Table();
  const uuid = table.addActor("Asa", { owner: ann });
  const at = `dreamer@${uuid}`;
  for (const dreaming of [1, 2]) await table.move(gm, at, "setBonuses", { dreaming });
  table.lock();
  await sweep(table, uuid);
  const ids = [...JSON.stringify(table.flags(uuid)).matchAll(BOXES)].map(([, id]) => id);
  expect(ids).toEqual(["aa", "aa", "aa", "aa"]);
  await table.undo(at);
  expect([table.seen(gm, at).dreamBonuses.dreaming, table.seen(ann, at).dreamBonuses]).toEqual([1, undefined]);
});

describe("quick combat's days to live", () => {
  async function wounded(table) {
    table.random = () => 0;
    const at = await table.start(gm, "fight", { combatants: [{ name: "A", side: "attackers" }, { name: "B" }] });
    await table.choose(at, { seat0: { morale: 1 }, seat1: { morale: 1 } });
    await table.move(gm, at, "rule", { subject: "seat0", fate: "fled", wound: "mortal" });
    return at;
  }

  test("wait for the passphrase, while the fight goes on", async () => {
    const table = new Table();
    table.held = { current: "aa", held: [] };
    const at = await wounded(table);
    const roll = () => refusal(table.move(gm, at, "setDays", { subject: "seat0" }));
    expect([table.state(at).secrets.daysLeft.seat0, await roll()]).toEqual([undefined, "core.refused.locked"]);
    table.lock();
    expect([await roll(), table.seen(gm, at).secrets.daysLeft.seat0]).toEqual(["accepted", 1]);
  });
});
