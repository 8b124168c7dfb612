// Boxes are salted at random and each world has its own key, so tests compare what they hold, or their size.
import { BOXES, unpack } from "../../../src/engine/secrets/box";
import { keysInFile, keysOf, NO_LOCK } from "../../../src/engine/secrets/lock";

function filedKeys({ files }) {
  const names = files.list("tesserae").filter((name) => name.startsWith("key-"));
  return keysOf(NO_LOCK, Object.assign({}, ...names.map((name) => keysInFile(files.read(`tesserae/${name}`)))));
}

/** The data with each box that the world's keys open shown by its content. One under no key stays as it is. */
export function unboxed(host, data) {
  const keys = filedKeys(host);
  const open = (box, id) => {
    const content = id && unpack(keys, box);
    return content ? `box(${JSON.stringify(inside(content.value))})` : box;
  };
  const inside = (value) =>
    JSON.parse(JSON.stringify(value ?? null), (_, each) =>
      typeof each === "string" ? each.replace(BOXES, open) : each,
    );
  return inside(data);
}

/** Blanks each encrypted box, keeping its length. */
export const withBlankBoxes = (text) => text.replace(BOXES, (box, id) => (id ? "#".repeat(box.length) : box));
