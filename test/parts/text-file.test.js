import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { describe, expect, test } from "vitest";
import { decoded, encodingView, textFile } from "../../src/parts/forms/text-file";
import { previewOf } from "../../src/subsystems/village/preview";
import { crowd } from "../bench/crowd.js";
import { say } from "../support/words.js";

const village = (folk) =>
  ["name,str,dex,con,int,wis,cha,occupation", ...folk.map((each) => each.replace("/", ",9,12,7,14,10,8,"))].join(
    "\r\n",
  );
const saved = (text, encoding) => createSinglebyteEncoder(encoding)(text);
const RUSSIAN = village(["Иван/кузнец", "Ольга/мельник"]);
const FRENCH = village(["Hélène/boulangère", "François/maçon", "Zoé d’Arc/pêcheur"]);

test.each([
  ["windows-1251", RUSSIAN],
  ["windows-1250", village(["Łukasz/młynarz", "Bożena/tkacz"])],
  ["windows-1252", FRENCH],
  ["windows-1252", village(["Zoë/miller"])],
  ["macintosh", FRENCH],
  ["macintosh", village(["Jürgen/Bäcker", "Käthe Weiß/Jäger"])],
])("a short file in %s is read as it was written", async (encoding, text) => {
  expect(decoded(await textFile(saved(text, encoding)))).toBe(text);
});

test.each([
  ["", FRENCH],
  ["\ufeff", RUSSIAN],
])("so is one in Unicode, with the mark %j", async (mark, text) => {
  const wide = () => Buffer.from(mark + text, "utf16le");
  for (const bytes of [Buffer.from(mark + text), wide(), wide().swap16()])
    expect(decoded(await textFile(bytes))).toBe(text);
});

test.each(["utf8", "latin1"])("the only accent of a long %s file may be at its end", async (encoding) => {
  const file = await textFile(Buffer.from(crowd(5000).replace("Folk 5000", "Zoë"), encoding));
  expect(encodingView(file).words).toEqual(["Zoë"]);
});

describe("a village's preview", () => {
  test("follows the encoding that the GM chooses", () => {
    const bytes = saved(RUSSIAN, "windows-1251");
    const [wrong, right] = ["cp1252", "cp1251"].map((encoding) => previewOf({ bytes, encoding }, say));
    expect([wrong.view.encoding.words[0], wrong.view.rows[0].name]).toEqual(["Èâàí", "Èâàí"]);
    expect(right.villagers.map(({ name }) => name)).toEqual(["Иван", "Ольга"]);
  });

  test("asks nothing about a file that every encoding reads alike", async () => {
    const { view } = previewOf(await textFile(Buffer.from(crowd(20))), say);
    expect(view).toMatchObject({ encoding: undefined, count: 20, more: 12 });
  });

  test("offers the encodings for a file that cannot be read in the one chosen", () => {
    const { view } = previewOf({ bytes: Buffer.from(FRENCH), encoding: "utf-16-le" }, say);
    expect(view).toMatchObject({ count: 0, problem: { key: "village.file.noHeader" }, encoding: { list: {} } });
  });
});
