import type { Dice, Tools, Word, World } from "../../sdk";
import { rowFor, tableOf } from "../../sdk/tables";
import { ID, type Mood, type Reaction } from "./state";

const row = <const Id extends Mood>(id: Id, face: number) => ({ id, from: face, to: face });

export const freeTable = tableOf(ID, "free", [
  row("patriots", 1),
  row("wheedlers", 2),
  row("petitioners", 3),
  row("wary", 4),
  row("busy", 5),
  row("opportunists", 6),
]);

export const oppressedTable = tableOf(ID, "oppressed", [
  row("cowed", 1),
  row("climbers", 2),
  row("trusting", 3),
  row("simmering", 4),
  row("distracted", 5),
  row("crisis", 6),
]);

export function moodLabel(world: World, mood: Mood): Word {
  const labels = [freeTable, oppressedTable].flatMap((table) =>
    [...table.rows(world)].filter(({ id }) => id === mood).map(table.label),
  );
  return labels[0] ?? { key: "domain.revolt" };
}

/** A row that the GM has reworded means what they say, so nothing follows from it by rule, and nothing leads to it. */
export function isReworded(world: World, mood: Mood): boolean {
  return [freeTable, oppressedTable].some((table) => table.wording(world, mood));
}

const KNOWS_IN_SIX = 4;
const REVOLT_IN_SIX = 3;

export const EVENTS = [
  "fixed",
  "victories",
  "defeats",
  "nearbyRevolt",
  "weakness",
  "punished",
  "helped",
  "failed",
] as const;
export type Event = (typeof EVENTS)[number];

/** What can happen to each mood, and what it then becomes. */
const FOLLOW_UPS: Partial<Record<Mood, Partial<Record<Event, Mood>>>> = {
  petitioners: { fixed: "patriots" },
  opportunists: { victories: "patriots", defeats: "wary" },
  cowed: { nearbyRevolt: "revolt" },
  simmering: { weakness: "revolt", punished: "cowed" },
  crisis: { helped: "climbers", failed: "revolt" },
};

export function eventsAfter(world: World, { mood, drawn }: Reaction): Event[] {
  const next = drawn || isReworded(world, mood) ? undefined : FOLLOW_UPS[mood];
  return EVENTS.filter((event) => next?.[event] && !isReworded(world, next[event]));
}

async function chanceOf(dice: Dice, of: "revolt" | "knows", inSix: number) {
  const [die = 6] = await dice.roll(1, 6);
  return { of, die, holds: die <= inSix };
}

/** Those who trust the ruler may know all the same who is to blame. */
export async function inMood(
  { world, dice }: Pick<Tools, "world" | "dice">,
  mood: Mood,
  rolled: number[],
  byGm = false,
): Promise<Reaction> {
  const mayKnow = mood === "trusting" && !isReworded(world, mood);
  return { dice: rolled, mood, byGm, chance: mayKnow ? await chanceOf(dice, "knows", KNOWS_IN_SIX) : null };
}

export async function rollReaction(
  world: World,
  dice: Dice,
  isOppressed: boolean,
  isMixed: boolean,
): Promise<Reaction> {
  const [first = 1] = await dice.roll(1, isMixed ? 8 : 6);
  const second = first > 6 ? await dice.roll(1, 6) : [];
  const table = isOppressed === (second.length === 0) ? oppressedTable : freeTable;
  const rows = table.rows(world);
  const [{ id }, drawn] = [rowFor<(typeof rows)[number]>(rows, second[0] ?? first), await table.drawn({ world, dice })];
  return drawn
    ? { dice: [], mood: id, chance: null, byGm: false, drawn }
    : inMood({ world, dice }, id, [first, ...second]);
}

export async function after({ world, dice }: Tools, reaction: Reaction, event: Event): Promise<Reaction | undefined> {
  const mood = eventsAfter(world, reaction).includes(event) && FOLLOW_UPS[reaction.mood]?.[event];
  if (!mood) return undefined;
  const chance = event === "nearbyRevolt" ? await chanceOf(dice, "revolt", REVOLT_IN_SIX) : null;
  return { ...reaction, chance, mood: chance?.holds === false ? reaction.mood : mood };
}
