import { expect, test } from "vitest";
import { attempt } from "../../src/engine/phrase";
import { readCue } from "../../src/parts/forms/cue";

test("a link's options are read as an editor leaves them", () => {
  expect(
    readCue(
      ' carousing\u00a0place = “the Rat (upstairs)” population=5000 holiday=true revellers=(Actor.a, "Old Tam)")',
    ),
  ).toEqual({
    id: "carousing",
    options: { place: "the Rat (upstairs)", population: 5000, holiday: true, revellers: ["Actor.a", "Old Tam)"] },
  });
});

test.each([
  ["carousing place=the Rat", "Rat"],
  ['carousing place="the Rat', 'place="the Rat'],
])("%s is refused where it goes wrong", (text, at) => {
  expect(attempt(() => readCue(text)).problem.data.text).toBe(at);
});
