// What a check finds, and where that leads.
import {
  address,
  LIMITS,
  phrase,
  v,
  wordSchema,
  type Dice,
  type Link,
  type Outcome,
  type Scope,
  type Tools,
  type Turn,
  type Word,
} from "../../sdk";
import { withDiceRolled } from "../../sdk/dice";
import { bandsIn, bandsStillIn, bandsTold, crowdWords, membersOfBands, type Band } from "../../sdk/people";
import { GMS } from "../../sdk/secrets";
import { openMeetings, type Journey } from "./journey-state";
import { drawnIn } from "./regions";
import { RESULTS } from "./rules";
import { resultOf } from "./tables";

/** What is written on the table for that face, with its dice rolled, and who is in it. */
export async function foundOn(turn: Turn<Journey>, face: number): Promise<{ result: Word; bands: Band[] }> {
  const { world, state } = turn;
  const { terrain, region } = state;
  let links: Link[] = [];
  const linked = (actors: Link[]) => void (links = actors);
  const tools = {
    world,
    dice: { ...turn.dice, draw: (table, how) => turn.dice.draw(table, { ...how, linked }) } satisfies Dice,
  };
  const own = region && face <= RESULTS ? await drawnIn(tools, region.id) : undefined;
  const found = own?.text || (await resultOf(tools, terrain, face));
  const { result, bands } =
    typeof found === "string" ? await readOut(turn, found, { links }) : { result: found, bands: [] };
  if (region && own?.text === "")
    return { bands, result: phrase("exploration.regionBare", { name: region.name, ours: result }) };
  return { bands, result: own?.hasTableFailed ? phrase("exploration.tableSilent", { ours: result }) : result };
}

const ASIDES = ["exploration.regionBare", "exploration.tableSilent", "exploration.tableShut"];

/** Without what we tell the GM about their tables, which is not for the players or the chronicle. */
export function withoutAsides(result: Word): Word {
  if (typeof result !== "object" || Array.isArray(result) || !ASIDES.includes(result.key)) return result;
  const { success, output } = v.safeParse(wordSchema, result.data?.ours);
  return success ? withoutAsides(output) : result;
}

/** With a row's `links`, or those who were there `earlier`, before the text was written anew. */
export async function readOut(
  { world, dice }: Tools,
  text: string,
  { links, earlier }: { links?: Link[]; earlier?: Band[] },
) {
  const result = (await withDiceRolled(dice, text)).slice(0, LIMITS.note);
  return { result, bands: earlier ? bandsStillIn(world, result, earlier) : bandsIn(world, result, links) };
}

/** It is always written anew, or players could tell from its box that something was met. */
export function setMeeting({ state, newId }: Turn<Journey>, check = "", bands: Band[] = []): void {
  state.meetings.now = { check, bands, salt: newId() };
}

export const meetingAt = ({ target }: Pick<Scope<Journey>, "target">, check: string) => `${address(target)} ${check}`;

export function meetingsIn(scope: Scope<Journey>): Outcome[] {
  const { world } = scope;
  const { checks, travellers: party } = scope.state;
  return Object.entries(openMeetings(scope.state)).map(([id, { bands }]): Outcome => {
    const others = membersOfBands(bands).slice(0, Math.max(0, LIMITS.roster - party.length));
    const [meeting, isShared] = [meetingAt(scope, id), !!checks[id]?.isShared];
    const told = isShared ? bandsTold(world, world.say(checks[id]?.result ?? ""), bands) : [];
    const name = told.length > 0 ? world.say(crowdWords(membersOfBands(told))).slice(0, LIMITS.name) : "";
    return { kind: "encountered", who: { name, uuid: null }, meeting, party, others, isShared, audience: GMS };
  });
}
