import * as v from "valibot";
import { CORE } from "../../engine/definition/catalog";
import { defineRecord } from "../../engine/definition/define";
import { movesOf, type Scope } from "../../engine/definition/procedure";
import { attempt, phrase } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { look, type Viewer } from "../../engine/view/scope";
import { actsFor, type World } from "../../engine/world";
import { controls, toggle, wholeOrBlank, type Control } from "../forms/field";
import { factor, type Factor } from "../forms/tally";

/** The facts that can be typed in where the game system does not give them. */
const typedFacts = v.object({
  strMod: wholeOrBlank(-20, 20),
  chaMod: wholeOrBlank(-20, 20),
  intimidationBonus: wholeOrBlank(0, 40),
  level: wholeOrBlank(0, 99),
  extraAttacks: wholeOrBlank(0, 20),
  stealth: wholeOrBlank(-20, 60),
  investigation: wholeOrBlank(-20, 60),
  saveSpell: wholeOrBlank(1, 30),
  savePoison: wholeOrBlank(1, 30),
  cunningAction: toggle(),
});
type TypedFact = keyof typeof typedFacts.entries;

const schema = v.object({ facts: v.optional(typedFacts, {}) });
type Sheet = v.InferOutput<typeof schema>;

/** The gate of a record's moves that its actor's players may make. */
export function isOwner({ world, user, target }: Scope<unknown>): boolean {
  return actsFor(world, user, target.uuid);
}

export const sheet = defineRecord({
  id: "sheet",
  subsystem: CORE,
  home: "actor",
  private: true,
  format: 1,
  schema,
  moves: {
    type: movesOf<Sheet>()({
      payload: v.partial(typedFacts),
      may: isOwner,
      make: ({ state }, facts) => void Object.assign(state.facts, facts),
    }),
  },
  title: () => phrase("core.flag.facts"),
});

/** A fact from the game system, else as typed, else 0 until someone types it. */
export function factOf(world: World, uuid: string, fact: TypedFact): Factor {
  const read = world.facts(uuid)[fact];
  if (read !== undefined) return factor(`core.field.${fact}`, Number(read), "actor");
  return factor(`core.field.${fact}`, Number(recordOf(world, sheet, uuid)?.facts[fact] ?? 0), "typed");
}

/** For the `facts` template: a field for each needed fact that the game system does not give. */
export function factsView(viewer: Viewer, uuid: string, needed: readonly TypedFact[]) {
  const read = viewer.world.facts(uuid);
  const missing = needed.filter((fact) => read[fact] === undefined);
  if (missing.length === 0 || !actsFor(viewer.world, viewer.user, uuid)) return undefined;
  const { value: scope, problem } = attempt(() => look(viewer, sheet, uuid));
  const send = scope?.offer("type");
  const all = controls(CORE, typedFacts, scope?.state.facts, send);
  const fields: Control[] = send ? missing.flatMap((fact) => all[fact] ?? []) : [];
  return { problem, fields, map: viewer.user.isGM && { act: "system" } };
}

/** The facts that someone has typed in for this actor. */
export function typedOn(world: World, uuid: string): TypedFact[] {
  const facts = Object.entries(recordOf(world, sheet, uuid)?.facts ?? {});
  return facts.flatMap(([fact, value]) =>
    value !== null && value !== false && v.is(v.keyof(typedFacts), fact) ? fact : [],
  );
}
