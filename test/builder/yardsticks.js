// Fifteen procedures of other people's games, with their mechanics as numbers and all words our own.
const rows = (...texts) => texts.map((text, index) => ({ from: index + 1, to: index + 1, text }));
const move = (what, amount) => ({ do: "move", what, amount: String(amount) });
const options = (pairs) => Object.entries(pairs).map(([name, value]) => ({ name, value }));
const THEMES = ["Land", "Work", "Beast", "Deed", "Folk", "Season", "Whim"];
const D66 = [1, 2, 3, 4, 5, 6].flatMap((tens) => [1, 2, 3, 4, 5, 6].map((units) => 10 * tens + units));

const all = {
  events: {
    rolls: [
      {
        name: "Event",
        dice: "1d6",
        rows: [
          { from: 1, to: 1, text: "Company", steps: [{ do: "table", what: "Local foes" }] },
          ...rows("", "A trace", "The place shifts", "A light fails").slice(1),
          {
            from: 5,
            to: 5,
            text: "Weariness",
            steps: [
              { do: "say", choice: "Eat" },
              { do: "trouble", text: "Worn out", choice: "Push on" },
              { what: "Event", choice: "Rest" },
            ],
          },
          { from: 6, to: 6, text: "Calm" },
        ],
      },
    ],
  },
  wilds: {
    inputs: [
      { name: "Terrain", kind: "choice", options: options({ Easy: 0, Rough: -1, Grim: -2 }) },
      { name: "Activity", kind: "choice", value: 1, options: options({ March: 1, Scout: 2, Forage: 3, Camp: 4 }) },
    ],
    rolls: [
      {
        dice: "1d6 + Terrain",
        columns: ["March", "Scout", "Forage", "Camp"],
        column: "Activity",
        rows: [
          { to: 1, text: "A meeting" },
          { from: 2, to: 2, text: "Danger" },
          { from: 3, to: 3, text: "Off course", cells: ["A find", "Spoilt food", "Bad sleep"] },
          { from: 4, text: "Nothing" },
        ],
      },
    ],
  },
  names: {
    rolls: [
      {
        dice: "d100",
        rows: THEMES.map((name, at) => ({
          from: 15 * at + 1,
          to: Math.min(100, 15 * at + 15),
          text: name,
          steps: [{ what: name }],
        })),
      },
      ...THEMES.map((name) => ({
        name,
        hasButton: false,
        dice: "d100",
        rows: Array.from({ length: 10 }, (_, at) => ({
          from: 10 * at + 1,
          to: 10 * at + 10,
          text: `${name} ${at + 1}`,
        })),
      })),
    ],
  },
  seeds: {
    inputs: [{ name: "Mix them" }],
    rolls: [
      {
        dice: "d66",
        columns: ["Who", "What", "Twist"],
        apart: "Mix them",
        rows: D66.map((at) => ({ from: at, to: at, text: `Who ${at}`, cells: [`What ${at}`, `Twist ${at}`] })),
      },
    ],
  },
  project: {
    inputs: [
      { name: "Rating", kind: "number", min: 0, max: 6, value: 2 },
      { name: "Size", kind: "number", value: 8 },
    ],
    tracks: [{ name: "Work", max: "Size", thresholds: [{ text: "Finished" }] }],
    rolls: [
      {
        dice: "(Rating)d6",
        read: "highest",
        exceptions: [{ when: "Rating = 0", dice: "2d6", read: "lowest" }],
        rows: [
          { from: 1, to: 3, name: "Little", steps: [move("Work", 1)] },
          { from: 4, to: 5, name: "Some", steps: [move("Work", 2)] },
          { from: 6, to: 6, name: "Much", steps: [move("Work", 3)] },
        ],
        specials: [
          {
            name: "Two sixes",
            faces: "face = 6",
            atLeast: 2,
            when: "Rating > 0",
            replacesRow: true,
            steps: [move("Work", 5)],
          },
        ],
      },
    ],
  },
  number: {
    inputs: [
      { name: "Number", kind: "number", min: 2, max: 5, value: 4 },
      { name: "Ready" },
      { name: "Skilled" },
      { name: "Task", kind: "choice", value: 1, options: options({ Head: 1, Heart: 2 }) },
    ],
    rolls: [
      {
        dice: "(1 + Ready + Skilled)d6",
        read: "count",
        counts: "Task = Head and face < Number or Task = Heart and face > Number",
        rows: ["Badly", "Barely", "Well", "Superbly"].map((name, at) => ({ from: at, to: at, name })),
        specials: [{ name: "Insight", faces: "face = Number", text: "Ask the GM {matches} question(s)." }],
      },
    ],
  },
  under: {
    inputs: [
      { name: "Stat", kind: "actor", fact: "str", value: 12 },
      { name: "Edge", kind: "choice", options: options({ Even: 0, Favoured: 1, Hindered: 2 }) },
    ],
    rolls: [
      {
        dice: "1d20",
        against: "Stat",
        exceptions: [
          { when: "Edge = Favoured", dice: "2d20", read: "lowest" },
          { when: "Edge = Hindered", dice: "2d20", read: "highest" },
        ],
        rows: [
          { to: -1, name: "Pass" },
          { from: 0, name: "Miss" },
        ],
      },
    ],
  },
  contest: {
    inputs: [{ name: "Skill", kind: "number" }],
    tracks: [
      { name: "Wins", on: "side", max: "3", thresholds: [{ text: "{name} takes it.", steps: [{ do: "end" }] }] },
    ],
    rolls: [
      {
        dice: "4dF + Skill",
        rollers: "opposed",
        rows: [
          { from: 0, to: 0, name: "A twist" },
          { from: 1, to: 2, name: "Ahead", steps: [move("Wins", 1)] },
          { from: 3, name: "Far ahead", steps: [move("Wins", 2)] },
        ],
      },
    ],
  },
  trait: {
    inputs: [
      { name: "Trait", kind: "choice", value: 8, options: options({ d4: 4, d6: 6, d8: 8, d10: 10, d12: 12 }) },
      { name: "Bonus", kind: "number" },
    ],
    rolls: [
      {
        dice: "d(Trait)! + d6! + Bonus",
        read: "highest",
        rows: [
          { to: 3, name: "Miss" },
          { from: 4, to: 7, name: "Pass" },
          { from: 8, name: "Better", text: "By {total / 4 - 1} degree(s)" },
        ],
      },
    ],
  },
  usage: {
    tracks: [
      {
        name: "Supply",
        kind: "ladder",
        rungs: [20, 12, 10, 8, 6, 4],
        start: "8",
        thresholds: [{ isFalling: true, text: "All gone" }],
      },
    ],
    rolls: [
      {
        dice: "d(Supply)",
        rows: [
          { from: 1, to: 2, name: "Less", steps: [move("Supply", -1)] },
          { from: 3, name: "Holds" },
        ],
      },
    ],
  },
  plague: {
    inputs: [{ name: "Save", kind: "actor", path: "abilities.con.save", value: 2 }],
    tracks: [
      {
        name: "Strain",
        kind: "counter",
        min: 0,
        max: "6",
        thresholds: [
          { isFalling: true, text: "Cured" },
          ...[1, 2, 3, 4, 5].map((at) => ({ at, text: `Penalty ${at}` })),
          { text: "Fatal", steps: [{ do: "wound", text: "Dead of the sickness" }] },
        ],
      },
    ],
    rolls: [
      { name: "Infect", steps: [{ do: "wait", what: "Onset", amount: "1d4" }] },
      { name: "Onset", hasButton: false, steps: [{ do: "set", what: "Strain", amount: "1" }] },
      {
        name: "Fight it",
        dice: "1d20 + Save",
        against: "11",
        when: "Strain > 0 and Strain < 6",
        offeredAfter: "rested",
        rows: [
          { to: -1, name: "Worse", steps: [move("Strain", 1)] },
          { from: 0, name: "Better", steps: [move("Strain", -1)] },
        ],
      },
    ],
  },
  group: {
    inputs: [
      { name: "Bonus", kind: "number" },
      { name: "Target", kind: "number", value: 13, isShared: true },
    ],
    rolls: [
      {
        dice: "1d20 + Bonus",
        against: "Target",
        rollers: "passes",
        needed: "(rollers + 1) / 2",
        rows: [
          { to: -1, name: "All fail" },
          { from: 0, name: "All succeed" },
        ],
      },
    ],
  },
  bag: {
    inputs: [
      { name: "Role", kind: "choice", value: 2, options: options({ Hero: 2, Helper: 1 }) },
      { name: "Foes", kind: "number", value: 10, isShared: true },
    ],
    bags: [
      {
        name: "Sack",
        on: "scene",
        tokens: [
          { name: "Acts", isEach: true, count: "Role" },
          { name: "A foe acts", count: "Foes" },
          { name: "Stop", refills: true },
        ],
      },
    ],
    rolls: [{ name: "Draw", steps: [{ do: "draw", what: "Sack" }] }],
  },
  spell: {
    inputs: [
      { name: "Power", kind: "number", min: 1, max: 3, value: 3 },
      { name: "Wits", kind: "actor", fact: "wis", value: 10 },
    ],
    tracks: [
      { name: "Charges", kind: "counter", min: 0, max: "3", start: "3" },
      { name: "Will", kind: "counter", min: 0, max: "Wits", start: "Wits" },
    ],
    rolls: [
      {
        name: "Cast",
        dice: "(Power)d6",
        when: "Power <= Charges",
        rows: [{ text: "Strength {total}, from {dice} dice" }],
        specials: [
          { name: "Burn", faces: "face >= 4", steps: [move("Charges", "-matches")] },
          { name: "Backlash", faces: "face = 6", steps: [move("Will", "-(matches)d6"), { what: "Hold on" }] },
        ],
      },
      {
        name: "Hold on",
        hasButton: false,
        dice: "1d20",
        against: "Will",
        rows: [
          { to: 0, name: "Holds" },
          { from: 1, name: "Buckles", steps: [{ do: "trouble", text: "Hollowed out" }] },
        ],
      },
    ],
  },
  recall: {
    inputs: [
      { name: "Skill", kind: "number", value: 4 },
      { name: "Target", kind: "number", value: 18, isShared: true, isSecret: true },
    ],
    rolls: [
      {
        dice: "1d20 + Skill",
        against: "Target",
        isSecret: true,
        rows: [
          { to: -10, name: "Falsehood" },
          { from: -9, to: -1, name: "Nothing" },
          { from: 0, to: 9, name: "Some truth" },
          { from: 10, name: "More truth" },
        ],
        specials: [
          { name: "Twenty", faces: "face = 20", shift: 1 },
          { name: "One", faces: "face = 1", shift: -1 },
        ],
      },
    ],
  },
};

export const YARDSTICKS = Object.fromEntries(
  Object.entries(all).map(([id, each]) => [id, { format: 1, title: id, isForPlayers: true, ...each }]),
);
