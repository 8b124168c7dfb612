// Two names made one, and a name made an actor.
import * as v from "valibot";
import { valueAt } from "../engine/change";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { defineRecord } from "../engine/definition/define";
import type { Someone } from "../engine/definition/outcomes";
import { isGM, movesOf, type MoveName, type Turn } from "../engine/definition/procedure";
import { LIMITS } from "../engine/limits";
import { phrase, refuse } from "../engine/phrase";
import type { World } from "../engine/world";
import { addEntry } from "../parts/forms/entries";
import { name, toggle } from "../parts/forms/field";
import { actorFrom, isSameOne, isSameText, personNamed, personSchema, type Person } from "../parts/people/person";
import { aliasesSchema, identifying, type Aliases } from "./aliases";
import { castFor, recordsIn } from "./cast";
import { ANYONE } from "./events";

const move = movesOf<Aliases>();

function isKnownToTable(world: World): (person: Someone) => boolean {
  const table = { world, user: ANYONE };
  const [cast, identify] = [castFor(table), identifying(table)];
  return (person) => cast.has(identify(person).key) || !!(person.uuid && world.actor(person.uuid)?.players.length);
}

/** The players' own records follow only if that tells them no name which they have not heard. */
function merge(turn: Turn<Aliases>, from: Person, to: Person, isKept: boolean): void {
  const { world, state, edit } = turn;
  const [identify, isKnown] = [identifying(turn), isKnownToTable(world)];
  const meant = identify(from).key;
  if (meant === identify(to).key) refuse("campaign.cast.sameOne");
  const isNamesake = isSameText(from.name, to.name);
  const isHeard = !isKept && (isNamesake || isKnown(to));
  addEntry(
    turn,
    state.aliases,
    { from, to, isSecret: !isHeard || !(isKnown(from) || (isNamesake && to.uuid)) },
    LIMITS.bonds,
  );

  for (const { procedure, target } of isHeard ? recordsIn(world, (each) => "rename" in each) : []) {
    if (procedure.lifetime !== "record" || target.uuid === to.uuid) continue;
    const own = edit(procedure, target.uuid);
    // Not by way of the aliases, some of which are secret.
    if (own) procedure.rename?.(own, (person) => isSameOne(person, from), to);
  }
}

/** One whose actor has been deleted is still in the cast. */
function asPerson(world: World, { name, uuid }: Person): Person {
  return { name, uuid: uuid && world.actor(uuid) ? actorFrom(world, uuid).uuid : uuid };
}

function mustBeNobodys(world: World, { name, uuid }: Person): void {
  if (uuid && world.actor(uuid)?.players.length) refuse("campaign.cast.played", { name });
}

const moves = {
  merge: move({
    payload: v.object({ from: personSchema, to: personSchema, isSecret: toggle() }),
    may: isGM,
    make(turn, { isSecret, ...given }) {
      const [from, to] = [asPerson(turn.world, given.from), asPerson(turn.world, given.to)];
      mustBeNobodys(turn.world, from);
      merge(turn, from, to, isSecret);
      turn.log("campaign.cast.merged", { name: from.name, other: to.name });
    },
  }),
  makeActor: move({
    payload: v.object({ name: name() }),
    may: isGM,
    make(turn, { name }) {
      if (identifying(turn)({ name, uuid: null }).person.uuid) refuse("campaign.cast.hasActor", { name });
      // One that is there already, perhaps left by an undo.
      const uuid =
        personNamed(turn, { name, uuid: null }).uuid ??
        turn.createActor({ name, owner: null, scores: null, story: [], flags: {}, isNpc: true });
      merge(turn, { name, uuid: null }, { name, uuid }, false);
      turn.log("campaign.cast.made", { name });
    },
  }),
};
export type NamesMove = MoveName<typeof moves>;

export const names = defineRecord({
  id: "cast",
  subsystem: CAMPAIGN_PAGES,
  home: "world",
  private: true,
  format: 1,
  schema: aliasesSchema,
  secrets: { aliases: (each) => valueAt(each, ["isSecret"]) !== false },
  moves,
  title: () => phrase("campaign.tab.cast"),
});
