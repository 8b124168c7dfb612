import { beforeEach, expect, test } from "vitest";
import { namesIn } from "../../src/parts/people/names";
import { ann, gm, refusal, Table } from "../support/table.js";

let table, asa;
beforeEach(() => {
  table = Object.assign(new Table(), { random: () => 0 });
  asa = table.addActor("Asa", { owner: ann });
});

test.each([
  ["Tam and Odile", ["Tam", "Odile"]],
  ["tam AND the miller", ["tam", "the miller"]],
  ["Tam, Odile, and Dr. O'Neil", ["Tam", "Odile", "Dr. O'Neil"]],
  ["Иван, Ольга & 太郎", ["Иван", "Ольга", "太郎"]],
  ["Tam, the miller", ["Tam, the miller"]],
  ["Sandy Anderson", ["Sandy Anderson"]],
  ["“Salt and Pepper”", ["Salt and Pepper"]],
  ['Tom & "Jerry" <b>', ['Tom & "Jerry" <b>']],
  ["And", ["And"]],
])("%s names %j", (text, names) => expect(namesIn(table, text)).toEqual(names));

const first = (list) => Object.keys(list)[0];

/** Each puts a name in a field for one person, and gives the address at which it is kept. */
const FIELDS = {
  "a friend": (name) => table.move(gm, `circle@${asa}`, "add", { name }),
  "a beloved": (name) => table.move(gm, `heart@${asa}`, "meet", { name }),
  "an intermediary": (name) => table.move(gm, `domain@${asa}`, "appoint", { name }),
  async "a dream's interpreter"(name) {
    const at = await table.move(gm, `dreamer@${asa}`, "dream");
    const subject = first(table.state(at).dreams);
    await table.move(gm, at, "tell", { subject, text: "A well" });
    return table.move(gm, at, "share", { subject, name });
  },
  async "a necromancer"(performer) {
    const at = await table.move(gm, "graveyard@world", "addSouls", { names: "Abbot" });
    return table.move(gm, at, "caul", { soul: first(table.state(at).souls), performer, dressed: true });
  },
};

test.each(Object.keys(FIELDS))("%s is one person, unless quotes or an actor say that it is one name", async (field) => {
  const kept = async (name) => JSON.stringify(table.state(await FIELDS[field](name)));
  expect(await refusal(kept("Tam and Odile"))).toBe("core.names.several");
  expect(await kept('"Salt and Pepper"')).toContain('"name":"Salt and Pepper"');
  const twins = table.addActor("twins", { isCharacter: false, name: "Rack and Ruin" });
  expect(await kept("Rack and Ruin")).toContain(twins);
});

test("a player learns nothing of the GM's cast from being asked", async () => {
  table.addActor("Rack and Ruin", { isCharacter: false });
  expect(await refusal(table.move(ann, `circle@${asa}`, "add", { name: "Rack and Ruin" }))).toBe("core.names.several");
});

test("an intermediary who is appointed again is the same one, in the new office", async () => {
  const at = await table.move(ann, `domain@${asa}`, "appoint", { name: "Reeve" });
  await table.move(ann, at, "appoint", { name: "reeve", office: "elected" });
  expect(Object.values(table.state(at).intermediaries)).toEqual([{ name: "Reeve", uuid: null, office: "elected" }]);
});
