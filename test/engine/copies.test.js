import fc from "fast-check";
import { expect, test } from "vitest";
import { afterImport } from "../../src/engine/storage/after-import";
import { align } from "../../src/foundry/documents/align";
import { catalog } from "../../src/registry";
import { ann, gm, refusal, Table } from "../support/table.js";

const uuidIn = (at) => at.split("@")[1];

/** As Foundry duplicates a play's entry: the same flags and pages under another id. */
function duplicate(table, at, id) {
  const from = uuidIn(at).split(".")[1];
  const flags = { origin: from, ...structuredClone(table.flags(uuidIn(at))) };
  table.documents.set(`JournalEntry.${id}`, { name: "Copy", flags });
  for (const [uuid, page] of [...table.documents]) {
    if (uuid.startsWith(`Page.${from}.`)) table.documents.set(uuid.replace(from, id), structuredClone(page));
  }
  return at.replace(from, id);
}

test("a duplicated actor has the records, but none of the original's moves to undo or finish", async () => {
  const table = new Table();
  const asa = table.addActor("Asa", { owner: ann });
  await table.move(gm, `circle@${asa}`, "add", { name: "Tam" });
  const flags = structuredClone(table.flags(asa));
  const effect = (id) => ({ id, uuid: asa, changes: [{ path: ["funThreshold"], after: 3 }] });
  const head = { ...JSON.parse(flags.ledgers.circle.head), pending: [effect("a")], doubts: [effect("b")] };
  flags.ledgers.circle.head = JSON.stringify(head);
  const [twin, before] = [`circle@${table.addActor("Twin", { flags })}`, structuredClone(table.flags(asa))];
  const names = () => Object.values(table.state(twin).relationships).map(({ name }) => name);

  expect(table.panel(gm, twin)).toMatchObject({ undo: undefined, doubts: [] });
  await table.move(gm, twin, "add", { name: "Odile" });
  expect(names()).toEqual(["Tam", "Odile"]);
  await table.undo(twin);
  expect([names(), await refusal(table.undo(twin))]).toEqual([["Tam"], "core.refused.notNow"]);
  expect(table.flags(asa)).toEqual(before);
});

test("an import replaces the records that it brings, with their ledgers, and no others", () => {
  const before = {
    funThreshold: 9,
    relationships: { a: { name: "Tam" } },
    formats: { habits: 1, circle: 1 },
    ledgers: { habits: { head: "h" }, circle: { head: "c" } },
    receipts: ["r"],
  };
  for (const nothing of [undefined, {}]) expect(afterImport(catalog.listedProcedures, before, nothing)).toEqual(before);
  expect(afterImport(catalog.listedProcedures, before, { relationships: { b: { name: "Odile" } } })).toEqual({
    ...before,
    relationships: { b: { name: "Odile" } },
    formats: { habits: 1 },
    ledgers: { habits: { head: "h" } },
  });
});

test("a record's secrets stay or go with it", () => {
  const kept = { "dreams/a": "box", "ledgers/dreamer/history/h1": "box" };
  const before = { secrets: { ...kept, "relationships/a": "box" } };
  expect(afterImport(catalog.listedProcedures, before, { secrets: { "relationships/b": "new" } })).toEqual({
    secrets: { ...kept, "relationships/b": "new" },
  });
});

test("a copy of a party is taken up in place of the original, and writes and undoes only its own pages", async () => {
  const table = new Table();
  const at = await table.start(gm, "weeks", { members: [table.addActor("Asa", { owner: ann })] });
  await table.move(gm, at, "close");
  const copy = duplicate(table, at, "copy");
  const page = (of) => table.flags(`Page.${uuidIn(of).split(".")[1]}.week000000000001`).page;
  const original = structuredClone([page(at), table.flags(uuidIn(at))]);

  for (const move of [table.move(ann, copy, "takeUp"), table.move(gm, copy, "close"), table.undo(copy)]) {
    expect(await refusal(move)).toBe("core.refused.notNow");
  }
  await table.move(gm, copy, "takeUp");
  expect(table.live.map(({ uuid }) => uuid)).toEqual([uuidIn(copy)]);
  expect(await refusal(table.move(gm, copy, "takeUp"))).toBe("core.refused.notNow");
  await table.undo(copy);
  expect([table.state(copy).week, page(copy)]).toEqual([1, undefined]);
  expect([page(at), table.flags(uuidIn(at))]).toEqual(original);

  await table.move(gm, at, "takeUp");
  expect([table.live.map(({ uuid }) => uuid), table.state(at).week]).toEqual([[uuidIn(at)], 2]);
});

test("a copy's sealed choices are made again, and one that a player wrote or could write is not taken up", async () => {
  const table = new Table();
  table.random = () => 5;
  const at = await table.start(gm, "duel", { duellists: ["Asa", "Bea"].map((name) => table.addActor(name)) });
  const { flags, head } = table.load(at);
  const seals = { A: { hash: "a".repeat(64), by: "gm", isLost: false } };
  flags.ledgers.duel.head = JSON.stringify({ ...head, state: undefined, seals });
  const copy = duplicate(table, at, "copy");
  const request = table.request(copy, "takeUp");
  for (const playerHand of ["wrote", "may"]) {
    table.documents.get(uuidIn(copy)).playerHand = playerHand;
    expect(await refusal(table.send(gm, request))).toBe("core.refused.gone");
  }
  table.documents.get(uuidIn(copy)).playerHand = "none";
  expect(table.load(copy).head.seals).toEqual(seals);
  await table.send(gm, request);
  expect(table.load(copy).head.seals).toEqual({});
});

test("a play or check whose data was taken away is gone, not damaged", async () => {
  const table = new Table();
  table.random = () => 2;
  const night = await table.start(gm, "night", { revellers: [table.addActor("Asa")] });
  await table.move(gm, night, "abandon");
  for (const at of [night, await table.start(gm, "reaction", {})]) {
    table.documents.get(uuidIn(at)).flags = {};
    expect(await refusal((async () => table.load(at))())).toBe("core.refused.gone");
  }
});

test("two lists are aligned on a longest run that they share", () => {
  const longest = ([a, ...as], [b, ...bs]) => {
    if (a === undefined || b === undefined) return 0;
    return a === b ? 1 + longest(as, bs) : Math.max(longest(as, [b, ...bs]), longest([a, ...as], bs));
  };
  const list = fc.array(fc.constantFrom(..."abc"), { maxLength: 7 });
  const property = fc.property(list, list, (a, b) => {
    const pairs = [...align(a, b)].sort(([one], [other]) => one - other);
    expect(pairs).toHaveLength(longest(a, b));
    expect(pairs.every(([i, j], at) => a[i] === b[j] && j > (pairs[at - 1]?.[1] ?? -1))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
