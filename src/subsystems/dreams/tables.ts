import { phrase } from "../../sdk";
import { listsOf, tableOf } from "../../sdk/tables";
import { CUES, DETAILS, ID } from "./state";

export const dreamTable = tableOf(
  ID,
  "dream",
  [
    { id: "noise", from: 2, to: 5 },
    { id: "intrusion", from: 6, to: 8 },
    { id: "coded", from: 9, to: 9 },
    { id: "lie", from: 10, to: 10 },
    { id: "direct", from: 11, to: 11 },
    { id: "vision", from: 12, to: 12 },
  ],
  ({ id }) => phrase(`dreams.option.kind.${id}`),
);

export const readingTable = tableOf(
  ID,
  "reading",
  [
    { id: "mistaken", from: 2, to: 3 },
    { id: "stumped", from: 4, to: 8 },
    { id: "accurate", from: 9, to: 12 },
  ],
  ({ id }) => phrase(`dreams.option.reading.${id}`),
);

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

export const prompts = listsOf(ID, { id: "dream-lists", flag: "dreamLists" }, ["cue", "detail"], (world, list) =>
  upTo(list === "cue" ? CUES : DETAILS).map((n) => world.say(phrase(`dreams.${list}.${n}`))),
);
