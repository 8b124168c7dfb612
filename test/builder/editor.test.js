// The builder's window, worked through the controls that it draws.
import { expect, test } from "vitest";
import { checked, fileOf, written } from "../../src/builder/definition/file";
import { PARTS } from "../../src/builder/definition/schema";
import { builderScreen } from "../../src/builder/editor/window";
import { ownNamed } from "../../src/builder/library";
import { readInput } from "../../src/engine/input";
import { clientAt, seatParty } from "../support/client";
import { render } from "../support/paint";
import { gm, refusal, Table } from "../support/table";
import { mustRead, say } from "../support/words";
import { install, LIBRARY, textOf } from "./support";
import { YARDSTICKS } from "./yardsticks";

function opened(table = new Table()) {
  const saved = [];
  const client = { ...clientAt(table, gm, seatParty(table)), save: (name, _, text) => saved.push({ name, text }) };
  let draft = builderScreen.open(client, {});
  const view = () => builderScreen.view(client, draft);
  async function act(name, subject = "", payload = {}) {
    const [rule, next] = [builderScreen.acts[name], structuredClone(draft)];
    await rule.run(next, readInput(rule.payload, payload, "builder"), client, subject);
    rule.after?.(next);
    draft = next;
  }
  const text = () => textOf(render("builder/window", view()));
  const definition = () => draft.drafts[draft.current].definition;
  return { table, act, view, text, saved, definition, set: (path, value) => act("set", path, { [path]: value }) };
}

const inside = (part) => [part, ...[...part.fields, ...part.rare].flatMap((each) => each.parts?.flatMap(inside) ?? [])];

/** Fills in one part, using only the controls that are drawn for it at that moment. */
async function fill(window, path, wanted) {
  const part = () => inside(window.view().edit.form).find((each) => each.path === path);
  const pathTo = (key) => [path, key].filter(Boolean).join("/");
  const controlAt = (key) => [...part().fields, ...part().rare].find((each) => each.path === pathTo(key));
  const order = ["kind", "do", "dice", "read", "columns", "inputs", "tracks", "bags"];
  const entries = Object.entries(wanted).flatMap(([key, value]) =>
    key === "cells" ? value.map((cell, at) => [`cells/${at}`, cell]) : [[key, value]],
  );
  const rank = ([key]) => (order.includes(key) ? order.indexOf(key) : order.length);
  for (const [key, value] of entries.toSorted((a, b) => rank(a) - rank(b))) {
    if (!controlAt(key) && part().more && !part().showsRare) await window.act("fold", part().more.subject);
    expect(controlAt(key), pathTo(key)).toBeDefined();
    if (!(key in PARTS)) await window.set(pathTo(key), Array.isArray(value) ? value.join(", ") : value);
    else
      for (const [index, each] of value.entries()) {
        await window.act("add", controlAt(key).add.subject);
        const blanks = {
          rows: { from: null, to: null },
          rolls: { dice: "" },
          options: { value: 0 },
          tracks: each.kind === "ladder" ? {} : { max: "" },
        }[key];
        await fill(window, `${pathTo(key)}/${index}`, { ...blanks, ...each });
        if (
          part()
            .fields.concat(part().rare)
            .find((list) => list.path === pathTo(key)).parts[index].heading
        )
          await window.act("fold", `${pathTo(key)}/${index}`);
      }
  }
}

test.each(Object.keys(YARDSTICKS))("the yardstick “%s” can be built in the window", async (id) => {
  const window = opened();
  window.table.tables.set("Local foes", "A goat");
  const { format, ...wanted } = YARDSTICKS[id];
  await window.act("start", "", { starter: "blank" });
  await window.act("takeOut", "rolls/0");
  await fill(window, "", wanted);
  mustRead(id, window.text().replace(/\{\w+\}/g, ""));
  await window.act("save");
  const tracks = wanted.tracks?.map((each) => (each.kind === "ladder" ? { ...each, max: "6" } : each));
  expect(written(ownNamed(window.table, id, true).whole)).toEqual(written(checked({ format, ...wanted, tracks, id })));
});

test("trying a draft changes nothing in the world", async () => {
  const window = opened();
  await window.act("start", "", { starter: "fever" });
  const before = window.table.snapshot();
  await window.act("try", "roll", { roll: "Catch the fever" });
  expect(window.text()).toContain("ann: Fever goes from 0 to 1.");
  expect(window.table.snapshot()).toEqual(before);
});

test("a new name follows into formulas, texts and steps, and a change can be undone", async () => {
  const window = opened();
  await window.act("start", "", { starter: "project" });
  await window.set("rolls/0/rows/0/text", "Progress is {progress + 1}");
  await window.set("tracks/0/name", "Hull planks");
  const [roll] = window.definition().rolls;
  expect([roll.when, roll.rows[0].text, roll.rows[0].steps[0].what]).toEqual([
    "Hull planks < Size",
    "Progress is {Hull planks + 1}",
    "Hull planks",
  ]);
  await window.act("takeOut", "tracks/0");
  expect(window.view().edit.preview.problems.map(({ text }) => say(text))).toContain(
    "Roll “Work on it” › Only when: No input, option or track is called “Hull”.",
  );
  expect(await refusal(window.act("save"))).toBe("builder.file.faulty");
  await window.act("stepBack");
  expect(window.view().edit.preview.problems).toEqual([]);
});

test("a draft waits while another is begun, and an untouched template leaves none", async () => {
  const window = opened();
  await window.act("start", "", { starter: "risk" });
  await window.set("title", "Mine");
  await window.act("leave");
  await window.act("start", "", { starter: "pool" });
  await window.act("leave");
  expect(window.view().home.drafts.map(({ title }) => title)).toEqual(["Mine"]);
});

test("an import is previewed, asks before it replaces, and touches nothing else", async () => {
  const window = opened();
  const { table } = window;
  await table.move(gm, "party@world", "add", { name: "Ours" });
  await install(table, { ...YARDSTICKS.under, author: "Me" });
  const theirs = [{ ...YARDSTICKS.under, author: "Them", licence: "CC0" }, YARDSTICKS.trait].map((each) =>
    checked(each),
  );
  const authors = () =>
    Object.keys(table.state(LIBRARY).ownProcedures).map((id) => `${id} ${ownNamed(table, id, true).whole.author}`);
  const [party, before] = [table.state("party@world"), table.snapshot()];
  await window.act("paste", "", { text: `\`\`\`json\n${fileOf(theirs)}\`\`\`` });
  expect(window.text()).toMatch(/2 procedures to add You already have a different version of under.*Them · CC0/);
  expect(table.snapshot()).toEqual(before);
  await window.act("take", "", { rivals: "keepBoth" });
  expect(authors()).toEqual(["under Me", "under-2 Them", "trait "]);
  await window.act("file", "", { bytes: new Uint8Array(Buffer.from(`\ufeff${fileOf(theirs)}`, "utf16le")) });
  await window.act("take", "", { rivals: "replace" });
  expect([authors(), table.state("party@world")]).toEqual([["under Them", "under-2 Them", "trait "], party]);
  await window.act("download", "under");
  expect(JSON.parse(window.saved[0].text)).toMatchObject({ format: 1, id: "under", author: "Them", licence: "CC0" });
});

test("a name is followed while it is typed, even on its way through another's, and is one step to undo", async () => {
  const window = opened();
  await window.act("start", "", { starter: "project" });
  for (const text of ["", "S", "Size", "Size ", "Size done"]) await window.act("type", "tracks/0/name", { text });
  expect(window.definition().rolls[0].when).toBe("Size done < Size");
  await window.set("tracks/0/name", "Size done");
  await window.act("stepBack");
  expect(window.definition().rolls[0].when).toBe("Progress < Size");
});

test("numbers count while they are typed", async () => {
  const window = opened();
  await window.act("start", "", { starter: "blank" });
  await window.act("type", "rolls/0/rows/0/from", { text: "" });
  await window.act("type", "rolls/0/rows/0/to", { text: "-2" });
  expect(window.definition().rolls[0].rows[0]).toMatchObject({ from: null, to: -2 });
});

test("a step that changes its kind keeps its track, and a new one takes the only track", async () => {
  const window = opened();
  await window.act("start", "", { starter: "project" });
  await window.act("add", "rolls/0/rows/0/steps");
  await window.set("rolls/0/rows/0/steps/1/do", "move");
  await window.act("add", "tracks");
  await window.set("rolls/0/rows/0/steps/0/do", "set");
  expect(window.definition().rolls[0].rows[0].steps.map(({ what }) => what)).toEqual(["Progress", "Progress"]);
});

test("a copy has a name of its own, and the newest is listed first", async () => {
  const window = opened();
  await install(window.table, { ...YARDSTICKS.under, title: "Luck" });
  await window.act("paste", "", { text: fileOf([checked({ ...YARDSTICKS.under, title: "Luck", author: "Them" })]) });
  await window.act("take", "", { rivals: "keepBoth" });
  expect(window.text()).toMatch(/Your procedures Luck \(copy\) .* Luck /);
  await window.act("duplicate", "luck");
  expect(window.definition().title).toBe("Luck (copy)");
});

test("a pasted table's gap is named by its rows alone", async () => {
  const window = opened();
  await window.act("paste", "", { text: "d6 Finds\n1-2 Rats\n4-6 Bats" });
  expect(window.view().home.preview.problems.map(({ text }) => say(text))).toEqual([
    "No row has 3, between the rows 1–2 and 4–6.",
  ]);
});

test("a draft that an import has overtaken is saved beside it", async () => {
  const window = opened();
  await install(window.table, YARDSTICKS.under);
  await window.act("edit", "under");
  await window.set("author", "Me");
  await install(window.table, { ...YARDSTICKS.under, author: "Them" });
  await window.act("save");
  expect(["under", "under-2"].map((id) => ownNamed(window.table, id, true).whole.author)).toEqual(["Them", "Me"]);
});

test("the prose under a pasted table is kept, in sight", async () => {
  const window = opened();
  await window.act("paste", "", { text: "1 Rain\n2 Fog\n\nRoll at dawn." });
  expect(window.text()).toContain("How this works: Roll at dawn.");
});
