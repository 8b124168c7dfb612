import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { rehomed } from "../../src/backup/absent";
import { faultsIn, FORMAT, KIND, readBackup } from "../../src/backup/file";
import { withRulesOf } from "../../src/backup/house-rules";
import { matchesIn } from "../../src/backup/match";
import { changesIn } from "../../src/backup/changes";
import { rewritesFor } from "../../src/backup/plan";
import { attempt } from "../../src/engine/phrase";
import { joined, keysBehind, NO_LOCK, withPassphrase } from "../../src/engine/secrets/lock";
import { decoded, textFile } from "../../src/parts/forms/text-file";
import { gm, Table } from "../support/table.js";
import { say } from "../support/words.js";

const id = (name) => name.padEnd(16, "0");
const holder = (key, name, flags = { vigor: 7 }) => ({ uuid: `Actor.${id(key)}`, name, flags });
const fileOf = (content) => ({ kind: KIND, format: FORMAT, scope: "all", version: "1", savedAt: "2026", ...content });

let table;
beforeEach(() => (table = new Table()));

function addActor(key, name, flags) {
  const uuid = table.addActor(id(key), { flags });
  Object.assign(table.actor(uuid), { name, trueName: name });
  return uuid;
}
const read = (content) => readBackup(table, JSON.stringify(fileOf(content)));
const opened = async (bytes) => readBackup(table, decoded(await textFile(Buffer.from(bytes))));
const complaint = (bytes) => opened(bytes).catch(({ reason }) => say(reason));

describe("reading a file", () => {
  const good = fileOf({ holders: [holder("a", "Иван 太郎")] });
  const text = JSON.stringify(good, null, 2);

  test.each([
    ["a byte-order mark", Buffer.from(`\ufeff${text}`)],
    ["Windows line ends and blank lines", Buffer.from(`\r\n${text.replaceAll("\n", "\r\n")}\r\n\r\n`)],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("%s changes nothing", async (_, bytes) => expect(await opened(bytes)).toEqual(read(good)));

  test.each(["utf8", "utf16le"])("in %s, wherever it is cut off after its kind, it is said to be", async (encoding) => {
    const bytes = Buffer.from(`\ufeff${text}`, encoding);
    const from = bytes.indexOf("format", 0, encoding);
    for (let end = from; end < bytes.length; end++)
      expect(await complaint(bytes.subarray(0, end))).toMatch(/cut short/);
  });

  test.each([
    ["", /not a Tesserae backup/],
    ['{"name": "an actor"}', /not a Tesserae backup/],
    [text.slice(0, -20), /cut short/],
    [text.replace('"all",', '"all"'), /garbled/],
    [JSON.stringify({ ...good, format: 2 }), /newer Tesserae.*format 2/],
    [JSON.stringify(fileOf({ holders: [holder("a", "Asa", { "-=vigor": null })] })), /holders\.0\.flags/],
    [JSON.stringify(fileOf({ book: { party: [{ "a.b": 1 }] } })), /book/],
    [JSON.stringify(fileOf({ holders: [holder("a", "Asa", { vigor: "lots" })] })), /Vigor.*“Asa”.*vigor/],
    [
      JSON.stringify(
        fileOf({
          entries: [
            { id: id("e"), name: "Night", ownership: {}, flags: { ledgers: { night: { head: "{" } } }, pages: [] },
          ],
        }),
      ),
      /“Night”/,
    ],
  ])("bad file %# is refused with its cause", async (bytes, cause) => expect(await complaint(bytes)).toMatch(cause));

  test("a record that was damaged before the export does not keep the rest out", () => {
    const content = { holders: [holder("a", "Asa", { vigor: "lots" }), holder("b", "Bea")], entries: [], checks: [] };
    const unreadable = faultsIn(table, content).map(({ at }) => at);
    expect([unreadable, read({ ...content, unreadable }).holders.length]).toEqual([[`body@Actor.${id("a")}`], 2]);
  });

  test("whatever is put anywhere in a file, it is read or refused in words", () => {
    const keys = ["scope", "book", "holders", "entries", "checks", "lock", "settings", "livePlays", "worldTime"];
    const contents = fc.oneof(
      fc.dictionary(fc.constantFrom(...keys), fc.jsonValue()),
      fc
        .dictionary(fc.constantFrom("ledgers", "formats", "relationships", "heart"), fc.jsonValue())
        .map((flags) => ({ holders: [holder("a", "Asa", flags)] })),
    );
    const isAnswered = (content) => {
      const { value, problem } = attempt(() => read(content));
      expect(value?.kind ?? problem.key).toMatch(/^(tesserae-backup|backup\.refused\.)/);
    };
    fc.assert(fc.property(contents, isAnswered), { seed: 8, numRuns: 200 });
  });
});

describe("in another world", () => {
  const answersOf = (backup, answers = {}) => matchesIn(table, backup, answers).map(({ to, by }) => [to, by]);

  test("an actor is found by UUID, then by a name that is not in doubt", () => {
    const [asa, bea, tam] = [
      addActor("a", "Renamed"),
      addActor("x", "bea"),
      addActor("y", "Tam"),
      addActor("z", "Tam"),
    ];
    const holders = [holder("a", "Asa"), holder("b", "Bea"), holder("c", "Tam"), holder("d", "Renamed")];
    expect(answersOf(read({ holders }))).toEqual([
      [asa, "uuid"],
      [bea, "name"],
      [undefined, "none"],
      [null, "none"],
    ]);
    expect(answersOf(read({ holders }), { [holders[2].uuid]: tam, [holders[1].uuid]: "" }).slice(1, 3)).toEqual([
      [null, "gm"],
      [tam, "gm"],
    ]);
  });

  test("two of one name in the file are not both given to one actor", () => {
    addActor("x", "Tam");
    expect(answersOf(read({ holders: [holder("a", "Tam"), holder("b", "Tam")] })).map(([to]) => to)).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("whatever named the old actor names the new one, and someone who is only named is not written", async () => {
    const old = new Table();
    const [asa, bea] = ["a", "b"].map((key) => old.addActor(id(key)));
    await old.move(gm, `circle@${asa}`, "add", { kind: "friend", uuid: bea, name: "Bea" });
    const [newAsa, newBea] = [addActor("x", "Asa"), addActor("y", "Bea", { vigor: 3 })];
    const file = read({ holders: [holder("a", "Asa", old.flags(asa)), holder("b", "Bea", {})] });
    const rewrites = rewritesFor(table, rehomed(file, matchesIn(table, file, {})));
    expect(rewrites.map(({ uuid, flags }) => [uuid, Object.values(flags.relationships)[0].uuid])).toEqual([
      [newAsa, newBea],
    ]);
    expect(JSON.stringify(rewrites)).not.toContain(id("b"));
    expect(changesIn(table, rewrites[0])).toEqual({ subsystems: [{ key: "relationships.title" }], isReplaced: false });
  });

  test("house rules replace house rules, and nothing else", async () => {
    const old = new Table();
    await old.move(gm, "rests@world", "set", { holdsRests: true });
    await old.move(gm, "graveyard@world", "addPlace", { name: "Their crypt" });
    await table.move(gm, "bloodied-rules@world", "set", { method: "tens" });
    await table.move(gm, "graveyard@world", "addPlace", { name: "Our crypt" });
    const book = withRulesOf(old, old.flags("world"), {});
    const [{ flags }] = rewritesFor(table, read({ scope: "rules", book }));
    expect([JSON.stringify(book).includes("crypt"), flags.holdsRests, flags.bloodiedRules]).toEqual([
      false,
      true,
      undefined,
    ]);
    expect(flags.places).toEqual(table.flags("world").places);
    expect(JSON.stringify(flags.places)).toContain("Our crypt");
  });

  test("one passphrase in both worlds opens the secrets of both", async () => {
    const [ours, theirs] = [
      await withPassphrase(NO_LOCK, {}, "the same words"),
      await withPassphrase(NO_LOCK, {}, "the same words"),
    ];
    expect(await keysBehind(joined(ours.lock, ours.keys, theirs.lock), "the same words")).toEqual({
      ...ours.keys,
      ...theirs.keys,
    });
  });

  test("the file's passphrase still opens its secrets, and this world's stays in force", async () => {
    const [ours, theirs] = [
      await withPassphrase(NO_LOCK, {}, "our own words"),
      await withPassphrase(NO_LOCK, {}, "other words"),
    ];
    const lock = joined(ours.lock, ours.keys, theirs.lock);
    expect([lock.current, joined(ours.lock, ours.keys, ours.lock)]).toEqual([ours.lock.current, ours.lock]);
    expect([await keysBehind(lock, "other words"), joined(lock, ours.keys, theirs.lock)]).toEqual([theirs.keys, lock]);
  });
});
