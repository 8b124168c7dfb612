import { keyed, v, type World } from "../../sdk";
import { choice, line, note, toggle } from "../../sdk/forms";

export const ID = "origins";

/** One of each is chosen, or the player's own sentence in its place. */
export const CHOICES = {
  birth: ["rooted", "rootless", "ownBirth"],
  body: ["athlete", "scarred", "bookish", "aged", "child", "dissolute", "ownBody"],
  calling: ["schooled", "drifter", "fraud", "natural", "idle", "ownCalling"],
} as const;
export const GROUPS = ["birth", "body", "calling"] as const;
const FOR_EVERYONE = ["repute", "debt", "looks"] as const;

/** Each blank, with the list that its suggestions come from. A sentence in the language file names its own. */
export const BLANKS = {
  age: "ages",
  home: "communities",
  why: "exiles",
  haunt1: "communities",
  haunt2: "communities",
  haunt3: "communities",
  athlete: "athletes",
  injury: "injuries",
  compensation: "skills",
  subject: "subjects",
  life: "lives",
  vice: "vices",
  buddy1: "people",
  buddy2: "people",
  buddy3: "people",
  skill: "skills",
  master: "masters",
  terms: "terms",
  job1: "jobs",
  job2: "jobs",
  job3: "jobs",
  profession: "jobs",
  talent: "skills",
  wealth: "fortunes",
  knownIn: "communities",
  reputation: "reputations",
  creditor: "people",
  favour: "favours",
  assumption: "assumptions",
  magic: "magics",
  price: "prices",
  ownBirth: "",
  ownBody: "",
  ownCalling: "",
} as const;
type Blank = keyof typeof BLANKS;
const BLANK_NAMES = Object.keys(BLANKS) as Blank[];

export const blanksSchema = v.partial(v.object(v.entriesFromList(BLANK_NAMES, line())));

export const choicesForm = v.object({
  name: line(),
  birth: choice(CHOICES.birth, "rooted"),
  body: choice(CHOICES.body, "athlete"),
  calling: choice(CHOICES.calling, "schooled"),
  hasMagic: toggle(),
  equipment: note(),
});

/** Something good, and the bad that comes with it. */
export const variationForm = v.object({ good: note(1000), bad: note(1000) });

export const originSchema = v.object({
  ...choicesForm.entries,
  blanks: v.optional(blanksSchema, {}),
  variations: keyed(variationForm),
});
export type Origin = v.InferOutput<typeof originSchema>;

export function sentencesIn(origin: Origin): string[] {
  return [...GROUPS.map((group) => origin[group]), ...FOR_EVERYONE, ...(origin.hasMagic ? ["magic"] : [])];
}

/** A sentence as its words and its blanks. A blank keeps the punctuation after it, so that no line begins with that. */
export function partsOf(world: World, sentence: string): ({ text: string } | { blank: Blank; stop: string })[] {
  return world
    .say({ key: `origins.sentence.${sentence}` })
    .split(/(\{\w+\}[.,;:]?)/)
    .flatMap((part) => {
      const blank = BLANK_NAMES.find((each) => part.startsWith(`{${each}}`));
      return blank ? { blank, stop: part.slice(`{${blank}}`.length) } : part ? { text: part } : [];
    });
}

export function blanksIn(world: World, sentence: string): Blank[] {
  return partsOf(world, sentence).flatMap((part) => ("blank" in part ? part.blank : []));
}

export function unfilled(world: World, origin: Origin): Blank[] {
  return sentencesIn(origin).flatMap((sentence) => blanksIn(world, sentence).filter((blank) => !origin.blanks[blank]));
}

/** The sentence around it brings its own full stop. */
const clause = (text: string) => text.replace(/\.$/, "");

/** The character in their own words, by paragraph. */
export function proseOf(world: World, origin: Origin): string[] {
  const said = sentencesIn(origin).map((sentence) =>
    partsOf(world, sentence)
      .map((part) => ("blank" in part ? (origin.blanks[part.blank] || "____") + part.stop : part.text))
      .join(""),
  );
  const more = Object.values(origin.variations).map(({ good, bad }) =>
    world.say({ key: bad ? "origins.paired" : "origins.unpaired", data: { good: clause(good), bad: clause(bad) } }),
  );
  const equipment =
    origin.equipment && world.say({ key: "origins.carries", data: { equipment: clause(origin.equipment) } });
  return [
    said.slice(0, GROUPS.length).join(" "),
    said.slice(GROUPS.length).join(" "),
    more.join(" "),
    equipment,
  ].filter(Boolean);
}
