// The templates that a procedure can begin from. Their words are in the language files.
import { phrase, type Word } from "../../sdk";
import { definitionFrom, FORMAT, type Definition, type Written } from "../definition/schema";

type Starter = (w: (key: string) => string) => Omit<Written, "format">;

export const STARTERS = {
  blank: () => ({
    rolls: [
      {
        dice: "1d6",
        rows: [
          { from: 1, to: 3 },
          { from: 4, to: 6 },
        ],
      },
    ],
  }),

  weather: (w) => ({
    picture: "table",
    inputs: [
      {
        name: w("season"),
        kind: "choice",
        isShared: true,
        value: 1,
        options: ["mild", "cold"].map((key, index) => ({ name: w(key), value: index + 1 })),
      },
    ],
    rolls: [
      {
        dice: "2d6",
        columns: [w("mild"), w("cold")],
        column: w("season"),
        rows: [
          { from: 2, to: 3, text: w("storm"), cells: [w("blizzard")], tone: "bad" },
          { from: 4, to: 5, text: w("rain"), cells: [w("snow")] },
          { from: 6, to: 8, text: w("cloud") },
          { from: 9, to: 12, text: w("sun"), cells: [w("frost")], tone: "good" },
        ],
      },
    ],
  }),

  delve: (w) => ({
    picture: "table",
    rolls: [
      {
        name: w("turn"),
        dice: "1d6",
        rows: [
          {
            from: 1,
            to: 1,
            text: w("company"),
            tone: "bad",
            steps: [{ what: w("who") }, { do: "open", what: "reaction" }],
          },
          { from: 2, to: 2, text: w("tracks") },
          {
            from: 3,
            to: 3,
            text: w("weary"),
            steps: [
              { do: "say", choice: w("eat") },
              { what: w("turn"), choice: w("linger") },
            ],
          },
          { from: 4, to: 6, text: w("quiet"), tone: "good" },
        ],
      },
      {
        name: w("who"),
        hasButton: false,
        dice: "1d4",
        rows: ["rats", "looters", "pilgrim", "hound"].map((key, index) => ({
          from: index + 1,
          to: index + 1,
          text: w(key),
        })),
      },
    ],
  }),

  risk: (w) => ({
    isForPlayers: true,
    inputs: [
      { name: w("skill"), kind: "number", min: -3, max: 5 },
      { name: w("helped") },
      { name: w("rushed"), worth: -1 },
    ],
    rolls: [
      {
        dice: `2d6 + ${w("skill")} + ${w("helped")} + ${w("rushed")}`,
        isRemembered: false,
        rows: [
          { to: 6, name: w("no"), text: w("noText"), tone: "bad" },
          { from: 7, to: 9, name: w("but"), text: w("butText") },
          { from: 10, name: w("yes"), text: w("yesText"), tone: "good" },
        ],
      },
    ],
  }),

  pool: (w) => ({
    isForPlayers: true,
    inputs: [
      { name: w("size"), kind: "number", value: 4, min: 1, max: 30 },
      { name: w("difficulty"), kind: "number", value: 2, min: 1, max: 20, isShared: true },
    ],
    rolls: [
      {
        dice: `(${w("size")})d6`,
        read: "count",
        counts: "face >= 5",
        against: w("difficulty"),
        isRemembered: false,
        rows: [
          { to: -1, name: w("short"), tone: "bad" },
          { from: 0, to: 1, name: w("enough"), tone: "good" },
          { from: 2, name: w("plenty"), tone: "good" },
        ],
        specials: [{ name: w("mishap"), faces: "face = 1", atLeast: 3, text: w("mishapText"), tone: "bad" }],
      },
    ],
  }),

  supply: (w) => ({
    picture: "ladder",
    isForPlayers: true,
    tracks: [
      {
        name: w("stock"),
        kind: "ladder",
        rungs: [4, 6, 8, 10, 12],
        start: "8",
        playersMove: true,
        thresholds: [{ isFalling: true, text: w("gone") }],
      },
    ],
    rolls: [
      {
        name: w("use"),
        dice: `d(${w("stock")})`,
        isRemembered: false,
        rows: [
          { from: 1, to: 2, name: w("dwindles"), tone: "bad", steps: [{ do: "move", what: w("stock"), amount: "-1" }] },
          { from: 3, name: w("lasts"), tone: "good" },
        ],
      },
    ],
  }),

  project: (w) => ({
    picture: "clock",
    isForPlayers: true,
    inputs: [
      { name: w("knack"), kind: "number", value: 2, min: 1, max: 6 },
      { name: w("size"), kind: "number", value: 8, min: 2, max: 24 },
    ],
    tracks: [{ name: w("progress"), max: w("size"), thresholds: [{ text: w("done") }] }],
    rolls: [
      {
        name: w("work"),
        dice: `(${w("knack")})d6`,
        read: "highest",
        when: `${w("progress")} < ${w("size")}`,
        isRemembered: false,
        rows: (
          [
            [1, 3, "slow"],
            [4, 5, "steady"],
            [6, 6, "swift"],
          ] as const
        ).map(([from, to, key], index) => ({
          from,
          to,
          name: w(key),
          steps: [{ do: "move", what: w("progress"), amount: String(index + 1) }],
        })),
      },
    ],
  }),

  scheme: (w) => ({
    picture: "clock",
    tracks: [
      {
        name: w("plot"),
        on: "world",
        max: "6",
        everyDays: 7,
        isSecret: true,
        thresholds: [{ at: 3, text: w("rumours") }, { text: w("strikes") }],
      },
    ],
  }),

  injury: (w) => ({
    rolls: [
      {
        dice: "1d6",
        rows: [
          { from: 1, to: 1, name: w("grave"), tone: "bad", steps: [{ do: "wound", text: w("limp") }] },
          { from: 2, to: 4, name: w("hurt"), steps: [{ do: "wound", text: w("ribs"), amount: "2d6" }] },
          { from: 5, to: 6, name: w("lucky"), text: w("winded"), tone: "good" },
        ],
        offeredAfter: "downed",
      },
    ],
  }),

  fever: (w) => {
    const next = { do: "wait", what: w("night"), amount: "1", when: `${w("heat")} > 0 and ${w("heat")} < 4` } as const;
    const by = (amount: string) => [{ do: "move", what: w("heat"), amount } as const];
    return {
      picture: "clock",
      isForPlayers: true,
      inputs: [{ name: w("hardiness"), kind: "actor", fact: "con", value: 10 }],
      tracks: [
        {
          name: w("heat"),
          kind: "counter",
          min: 0,
          max: "4",
          thresholds: [{ isFalling: true, text: w("breaks") }, { at: 2, text: w("shakes") }, { text: w("bedridden") }],
        },
      ],
      rolls: [
        { name: w("catch"), when: `${w("heat")} = 0`, steps: [...by("1"), next] },
        {
          name: w("night"),
          dice: "1d20",
          against: w("hardiness"),
          when: `${w("heat")} > 0`,
          isRemembered: false,
          rows: [
            { to: 0, name: w("eases"), tone: "good", steps: by("-1") },
            { from: 1, name: w("climbs"), tone: "bad", steps: by("1") },
          ],
          steps: [next],
        },
      ],
    };
  },

  sneak: (w) => ({
    picture: "contest",
    isForPlayers: true,
    inputs: [
      { name: w("stealth"), kind: "actor", fact: "stealth" },
      { name: w("alertness"), kind: "number", value: 12, isShared: true },
    ],
    rolls: [
      {
        dice: `1d20 + ${w("stealth")}`,
        against: w("alertness"),
        rollers: "passes",
        needed: "(rollers + 1) / 2",
        rows: [
          { to: -1, name: w("heard"), tone: "bad" },
          { from: 0, name: w("unheard"), tone: "good" },
        ],
      },
    ],
  }),

  chase: (w) => ({
    picture: "contest",
    isForPlayers: true,
    inputs: [{ name: w("speed"), kind: "number", min: -5, max: 10 }],
    tracks: [{ name: w("lead"), on: "side", max: "4", thresholds: [{ text: w("wins"), steps: [{ do: "end" }] }] }],
    rolls: [
      {
        name: w("run"),
        dice: `2d6 + ${w("speed")}`,
        rollers: "opposed",
        isRemembered: false,
        rows: [
          { from: 0, to: 0, name: w("level") },
          { from: 1, to: 4, name: w("gains"), steps: [{ do: "move", what: w("lead"), amount: "1" }] },
          { from: 5, name: w("surges"), steps: [{ do: "move", what: w("lead"), amount: "2" }] },
        ],
      },
    ],
  }),

  turns: (w) => ({
    picture: "bag",
    isForPlayers: true,
    inputs: [{ name: w("share"), kind: "number", value: 2, min: 0, max: 20 }],
    bags: [
      {
        name: w("bag"),
        on: "scene",
        tokens: [
          { name: w("acts"), isEach: true, count: w("share") },
          { name: w("lull"), text: w("lullText"), refills: true },
        ],
      },
    ],
    rolls: [{ name: w("draw"), steps: [{ do: "draw", what: w("bag") }] }],
  }),

  omens: (w) => ({
    picture: "bag",
    bags: [
      {
        name: w("deck"),
        look: "deck",
        tokens: ["crow", "key", "flood", "lantern", "stranger"].map((key) => ({ name: w(key), text: w(`${key}Text`) })),
      },
    ],
    rolls: [{ name: w("turn"), steps: [{ do: "draw", what: w("deck") }] }],
  }),

  lore: (w) => ({
    picture: "secret",
    isForPlayers: true,
    inputs: [
      { name: w("wits"), kind: "actor", fact: "intMod" },
      { name: w("obscurity"), kind: "number", value: 13, isShared: true, isSecret: true },
    ],
    rolls: [
      {
        dice: `1d20 + ${w("wits")}`,
        against: w("obscurity"),
        isSecret: true,
        isRemembered: false,
        rows: [
          { to: -6, name: w("wrong"), text: w("wrongText"), tone: "bad" },
          { from: -5, to: -1, name: w("blank"), text: w("blankText") },
          { from: 0, name: w("right"), text: w("rightText"), tone: "good" },
        ],
      },
    ],
  }),
} satisfies Record<string, Starter>;

export type StarterName = keyof typeof STARTERS;
export const STARTER_NAMES = Object.keys(STARTERS) as StarterName[];

export function started(id: StarterName, say: (word: Word) => string): Definition {
  const w = (key: string) => say(phrase(`builder.starter.${id}.${key}`));
  const starter: Starter = STARTERS[id];
  return definitionFrom({
    format: FORMAT,
    ...(id !== "blank" && { title: w("title"), summary: w("summary") }),
    ...starter(w),
  });
}
