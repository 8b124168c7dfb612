import { defineRecord, isGM, keyed, movesOf, NO_PAYLOAD, phrase, recordOf, refuse, v, type World } from "../../sdk";
import { controls, entryMoves, line, overrideField, toggle } from "../../sdk/forms";
import { actorView, consequencesOf, factsWithMarks, isSameText, ownName } from "../../sdk/people";
import { ID, prowessForm, traitsForm, type Combatant } from "./state";

const battleForm = v.object({ terrain: line(), foe: line(), lost: toggle(), comradeFell: toggle() });
type Battle = v.InferOutput<typeof battleForm>;

const schema = v.object({
  /** Those that taught something: lost, or with a comrade's death. */
  battles: keyed(battleForm),
  prowess: v.optional(v.object({ ...v.partial(prowessForm).entries, override: overrideField() }), {}),
});
type Veteran = v.InferOutput<typeof schema>;

/** What an actor has lived through. */
export const veteran = defineRecord({
  id: "veteran",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema,
  moves: {
    add: movesOf<Veteran>()({
      payload: battleForm,
      may: isGM,
      make({ state, world, target, newId, log }, battle) {
        if (!battle.lost && !battle.comradeFell) refuse("quick-combat.refused.taughtNothing");
        state.battles[newId()] = battle;
        log("quick-combat.log.battleAdded", { name: ownName({ world, target }) });
      },
    }),
    remove: entryMoves("battle", (state: Veteran) => state.battles)(
      NO_PAYLOAD,
      isGM,
      (_, __, { state, subject, world, target, log }) => {
        delete state.battles[subject];
        log("quick-combat.log.battleRemoved", { name: ownName({ world, target }) });
      },
    ),
  },
  title: (scope) => phrase("quick-combat.battlesOf", { name: ownName(scope) }),
  advice: () => phrase("quick-combat.advice.veteran"),
  view: ({ world, target, state, offer }) => ({
    person: actorView(world, target.uuid),
    battles: Object.entries(state.battles).map(([id, battle]) => ({ ...battle, id, remove: offer("remove", id) })),
    add: offer("add"),
    fields: controls(ID, battleForm),
  }),
});

/** "Goblin" is "goblins", and a blank matches nothing. */
function isSameKind(a: string, b: string): boolean {
  const isPluralOf = (one: string, many: string) => ["", "s", "es"].some((ending) => isSameText(one + ending, many));
  return a !== "" && b !== "" && (isPluralOf(a, b) || isPluralOf(b, a));
}

/** Those that other kinds of fight, or the GM, have left among the consequences. */
function defeatsOf(world: World, uuid: string): Battle[] {
  return consequencesOf(world, uuid).flatMap(({ lostIn = "", lostTo = "" }) =>
    lostIn || lostTo ? { terrain: lostIn, foe: lostTo, lost: true, comradeFell: false } : [],
  );
}

function lessonsFrom(battles: readonly Battle[], terrain: string, foe: string) {
  const here = battles.filter((battle) => isSameKind(battle.terrain, terrain));
  const againstThem = battles.filter((battle) => isSameKind(battle.foe, foe));
  const lost = (some: readonly Battle[]) => some.some((battle) => battle.lost);
  const mourned = (some: readonly Battle[]) => some.some((battle) => battle.comradeFell);
  return {
    mourned: mourned(battles),
    lostHere: lost(here),
    mournedHere: mourned(here),
    lostToThem: lost(againstThem),
    mournedToThem: mourned(againstThem),
  };
}

/** The traits that the game system gives. */
export function readTraits(world: World, uuid: string) {
  const { isSick, isTired, isInjured, weapon, armour, shield, bulk, isWarrior } = factsWithMarks(world, uuid);
  const not = (fact: boolean | undefined) => (fact === undefined ? undefined : !fact);
  const read = {
    healthy: not(isSick),
    rested: not(isTired),
    unhurt: not(isInjured),
    weapon: weapon && Math.min(weapon, 5),
    armour,
    shield,
    bulk,
    warrior: isWarrior,
  };
  return Object.fromEntries(Object.entries(read).filter(([, value]) => value !== undefined));
}

/** From the actor's equipment and condition, then from what it remembers, then from its past battles. */
export function musterOf(
  world: World,
  uuid: string | null,
  terrain: string,
  foe: string,
): Pick<Combatant, "traits" | "override"> {
  if (uuid === null) return { traits: {}, override: null };
  const record = recordOf(world, veteran, uuid);
  const { override = null, ...remembered } = record?.prowess ?? {};
  const all = {
    ...remembered,
    ...readTraits(world, uuid),
    ...lessonsFrom([...Object.values(record?.battles ?? {}), ...defeatsOf(world, uuid)], terrain, foe),
  };
  const usual: Record<string, unknown> = v.getDefaults(traitsForm);
  const unusual = Object.entries(all).filter(([key, value]) => value !== usual[key]);
  return { traits: v.parse(v.partial(traitsForm), Object.fromEntries(unusual)), override };
}
