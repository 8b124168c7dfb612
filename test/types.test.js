// What the type checker catches, for us and for those who use the types that we ship.
import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import ts from "typescript";
import { afterAll, beforeAll, expect, test } from "vitest";
import { reference } from "../scripts/api/reference.js";
import { writeSdkTypes } from "../scripts/api/sdk-types.js";
import { apiTypes } from "../scripts/api/types.js";

/** A line that ends in "wrong" must be refused, and no other. */
const SOURCES = {
  macro: `
    import type { TesseraeApi } from "./tesserae";
    declare const [api, typed, uuid]: [TesseraeApi, string, string];
    const night = await api.start("carousing", { place: "the Rat", revellers: [uuid, { name: "Tam" }] });
    await api.move(night, "draw", { subject: "seat0" });
    await api.move(night, "abandon");
    await api.move(\`circle@\${uuid}\`, "add", { kind: "friend", name: "Tam" });
    await api.move(await api.start("duel"), "seal", { subject: "A", card: 3 });
    await api.move(await api.start(typed, { any: 1 }), typed, { any: 1 });
    await api.move(await api.start("smugglers_run"), "carry");
    await api.open();
    await api.open("undead", { tab: "places" });
    await api.start("carusing"); // wrong
    await api.start("carousing", { plaice: "the Rat" }); // wrong
    await api.open("undead", { tab: "plaices" }); // wrong
    await api.move(night, "drew"); // wrong
    await api.move(\`circle@\${uuid}\`, "add", { kind: "fiend" }); // wrong`,
  guest: `
    import type { Sdk } from "./sdk";
    declare const sdk: Sdk;
    const schema = sdk.v.object({ count: sdk.v.number() });
    sdk.defineRecord({
      id: "my_tally", subsystem: "my_tally", home: "actor", format: 1, schema,
      moves: { add: sdk.movesOf<{ count: number }>()({ payload: sdk.NO_PAYLOAD, may: sdk.isGM, make: ({ state }) => void state.count++ }) },
      title: () => sdk.phrase("my_tally.title"),
      view: ({ offer, state }) => [
        offer("add"), offer("show"), state.count, sdk.phrase("core.theGm"),
        offer("ad"), // wrong
        state.cuont, // wrong
        sdk.phrase("core.theGn"), // wrong
      ],
    });`,
};

let folder, program;
const fileOf = (name) => path.join(folder, `${name}.mts`);

beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), "tesserae-types-"));
  await writeFile(path.join(folder, "tesserae.d.ts"), await apiTypes());
  await writeSdkTypes(folder);
  for (const [name, text] of Object.entries(SOURCES)) await writeFile(fileOf(name), text);
  const given = { strict: true, target: "ES2023", module: "ESNext", moduleResolution: "bundler", types: [] };
  program = ts.createProgram(Object.keys(SOURCES).map(fileOf), ts.convertCompilerOptionsFromJson(given, ".").options);
}, 180_000);
afterAll(() => rm(folder, { recursive: true }));

test.each(Object.keys(SOURCES))("in a %s, a misspelt id, move, option or key fails to compile", (name) => {
  const file = program.getSourceFile(fileOf(name));
  const refused = program
    .getSemanticDiagnostics(file)
    .map(({ start }) => file.getLineAndCharacterOfPosition(start).line);
  const lines = SOURCES[name].split("\n");
  expect([...new Set(refused)].map((line) => lines[line])).toEqual(lines.filter((line) => line.endsWith("wrong")));
});

test("the reference of moves is what `npm run reference` writes", () => {
  expect(readFileSync("docs/moves.md", "utf8")).toBe(reference());
});
