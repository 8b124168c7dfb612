// Makes sound definitions at random, out of every building block.
import { faultsIn } from "../../src/builder/definition/faults";
import { definitionFrom } from "../../src/builder/definition/schema";

/** `random(n)` gives a whole number below n. `secret` is a word that is put wherever only the GM may read. */
export function generate(random, { secret = "hidden", isSmall = false } = {}) {
  const pick = (...all) => all[random(all.length)];
  const maybe = (odds = 2) => random(odds) === 0;
  const some = (most, make) => Array.from({ length: random(most + 1) }, (_, index) => make(index));

  function candidate() {
    const holders = pick([], ["person", "party", "world"], ["side", "scene", "person"]);
    const kept = isSmall ? [] : holders;
    const inputs = [
      { name: "Good tools", worth: pick(1, 2, -1), isShared: maybe() },
      { name: "Skill", kind: pick("number", "actor"), value: random(3), min: 0, max: 3 },
      {
        name: "Ground",
        kind: "choice",
        value: 1,
        options: [
          { name: "Firm", value: 1 },
          { name: "Soft", value: 2 },
        ],
      },
      { name: "Veiled", kind: "number", value: 2, isSecret: true, isShared: true },
    ];
    const steps = (isSecret) =>
      some(isSmall ? 0 : 2, () => {
        const words = isSecret ? secret : "plain";
        const step = pick(
          { what: pick("Second", "Third") },
          { do: "say", text: `{name} hears ${words}` },
          { do: pick("wound", "boon", "trouble"), text: `A mark, ${words}`, amount: pick("", "1d4") },
          { do: "table", what: pick("RollTable.own", "Gone") },
          { do: "open", what: "reaction" },
          ...(kept.length === 0
            ? []
            : [
                { do: pick("move", "set"), what: pick("Heat", "Doom"), amount: pick("1", "-1", "1d3", "Skill") },
                { do: pick("draw", "refill"), what: "Sack" },
                { do: "wait", what: "Third", amount: "1d2 - 1" },
                ...(kept.includes("scene") && maybe(4) ? [{ do: "end" }] : []),
              ]),
        );
        return {
          ...step,
          for: pick("roller", "roller", "others", "all"),
          when: pick("", "", "Ground = Firm"),
          choice: maybe(4) ? pick("Left", "Right") : "",
        };
      });
    const roll = (name) => {
      const [isSecret, rollers] = [maybe(4), pick("each", "each", "each", "best", "worst", "passes", "opposed")];
      const words = isSecret ? secret : "plain";
      const dice =
        isSmall && rollers !== "each"
          ? pick("1d4", "2dF", "d3!")
          : pick("2d4", "(Skill + 1)d3", "d3 + d4!", "3dF", "d4 + 2d3", "d66", "d6 - d4");
      const cut = random(5);
      return {
        name,
        isSecret,
        rollers,
        dice: dice + pick("", " + Good tools", " - Skill"),
        read: pick("sum", "sum", "highest", "lowest", "count"),
        keep: pick("1", "2"),
        counts: pick("face >= 3", "(face > 1) + (face > 2)"),
        against: isSecret ? "Veiled" : rollers === "passes" ? "3" : pick("", "Skill + 1"),
        needed: pick("", "1"),
        columns: ["One", "Two"],
        column: pick("", "Ground"),
        apart: isSmall ? "" : pick("", "Good tools"),
        offeredAfter: pick("", "rested"),
        rows: [{ to: cut - 1 }, { from: cut, to: cut + 1 }, { from: cut + 2 }].map((range, index) => ({
          ...range,
          name: `Row ${index}`,
          text: isSmall ? words : `${words} 1d4 {total}`,
          cells: [pick("", words)],
          steps: steps(isSecret),
        })),
        specials: some(2, (index) => ({
          name: `Face ${index}`,
          faces: pick("face = 1", "face >= 3"),
          atLeast: 1 + random(2),
          isKeptOnly: maybe(),
          ...(rollers === "each" && { shift: pick(0, 1, -1), replacesRow: maybe(3) }),
          steps: steps(isSecret),
        })),
      };
    };
    const track = (name, isSecret) => ({
      name,
      isSecret,
      on: pick(...kept),
      ...pick({ max: "4" }, { kind: "counter", min: -2, max: pick("", "5") }, { kind: "ladder", rungs: [4, 6, 8] }),
      everyDays: pick(0, 1),
      playersMove: maybe(),
      thresholds: some(2, () => ({
        at: random(5),
        isFalling: maybe(),
        text: isSecret ? secret : "plain",
        steps: steps(isSecret),
      })),
    });
    const tokens = [
      { name: "Own", isEach: maybe(), count: "Skill" },
      { name: "Stop", refills: maybe(), steps: steps(false) },
    ];
    return {
      format: 1,
      title: "Made up",
      isForPlayers: !maybe(4),
      inputs,
      rolls: ["", "Second", "Third"].map(roll),
      ...(kept.length > 0 && {
        tracks: [track("Heat", false), track("Doom", maybe())],
        bags: [{ name: "Sack", look: pick("bag", "deck"), on: pick(...kept), tokens }],
      }),
    };
  }

  for (;;) {
    const written = candidate();
    if (faultsIn(definitionFrom(written)).next().done) return written;
  }
}
