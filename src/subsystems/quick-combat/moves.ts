import {
  actsFor,
  inSecret,
  isGM,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  sealing,
  v,
  type Scope,
  type Turn,
} from "../../sdk";
import { choice, entryMoves, overrideField } from "../../sdk/forms";
import { isLocked } from "../../sdk/secrets";
import { capabilityFactors, decisiveTable, faceNamed, factorName, injuryTable, wordingsFor } from "./house-rules";
import { decisionBy, otherSide, rollInjury, rollOutcome, type Chart } from "./rules";
import {
  daysSchema,
  daysToLive,
  FATES,
  groundForm,
  moraleSchema,
  namesForm,
  prowessForm,
  SIDES,
  traitsForm,
  WOUNDS,
  type Combatant,
  type Fight,
  type Reading,
  type Side,
} from "./state";
import { losersText } from "./story";
import { readTraits, veteran } from "./veteran";

const move = movesOf<Fight>();
const onCombatant = entryMoves("seat", (fight: Fight) => fight.combatants);

export const rulingForm = v.object({ fate: choice(FATES, "stands"), wound: choice(WOUNDS, "none") });

const isUndecided = ({ state }: Scope<Fight>) => state.verdict === null;
const rules = (scope: Scope<Fight>) => isGM(scope) && !isUndecided(scope);

const chartOf = (turn: Turn<Fight>): Chart => ({
  asOurs: (face) => injuryTable.asOurs(turn.world, face),
  draw: async () => (await injuryTable.drawn(turn))?.slice(0, LIMITS.name),
});

async function rolledDays({ dice }: Turn<Fight>): Promise<number> {
  return (await dice.roll(1, 12))[0] ?? 1;
}

/** Rolls the days left for a new mortal wound, unless that must wait for the passphrase, and forgets them when it is gone. */
async function countDays(turn: Turn<Fight>, seat: string): Promise<void> {
  const { combatants, secrets } = turn.state;
  if (combatants[seat]?.outcome?.wound !== "mortal") delete secrets.daysLeft[seat];
  else if (!isLocked(turn.world.keys())) secrets.daysLeft[seat] ??= daysToLive.hide(turn, await rolledDays(turn));
}

async function rollSides(turn: Turn<Fight>, sides: readonly Side[], losers: readonly Side[]): Promise<void> {
  const { state, dice } = turn;
  for (const [seat, combatant] of Object.entries(state.combatants).filter(([, { side }]) => sides.includes(side))) {
    combatant.outcome = await rollOutcome(
      combatant,
      losers.includes(combatant.side),
      state.ground.cornered,
      dice,
      chartOf(turn),
    );
    await countDays(turn, seat);
  }
}

async function rollFactor(turn: Turn<Fight>): Promise<Reading> {
  const drawn = (await decisiveTable.drawn(turn))?.slice(0, LIMITS.name);
  if (drawn) return { roll: null, as: faceNamed(turn.world, drawn), drawn };
  const [roll = 1] = await turn.dice.rollOpenly(1, turn.state.ground.die);
  const as = decisiveTable.asOurs(turn.world, roll);
  return { roll, ...(as !== roll && { as }) };
}

export const choosingMorale = sealing<Fight, { morale: number }>({
  choice: v.object({ morale: moraleSchema }),
  seats: (fight) =>
    fight.verdict ? [] : Object.entries(fight.combatants).map(([seat, { name, uuid }]) => ({ seat, name, uuid })),
  async reveal(turn, choices) {
    const { state, world, log } = turn;
    for (const [seat, combatant] of Object.entries(state.combatants)) combatant.morale = choices[seat]?.morale ?? null;
    const reading = await rollFactor(turn);
    const { factor = "", losers } = decisionBy(state, reading);
    state.verdict = { ...reading, losers, byGm: false };
    log("quick-combat.log.decided", { factor: reading.drawn ?? factorName(world, factor), losers: losersText(losers) });
    await rollSides(turn, SIDES, losers);
  },
});

/** Writes what the fight taught each surviving PC, and what the game system could not say of anyone. */
function remember({ state, world, edit, newId }: Turn<Fight>, combatant: Combatant): void {
  const { uuid, side, isPc, outcome } = combatant;
  const record = uuid === null ? undefined : edit(veteran, uuid);
  if (uuid === null || !record || outcome?.fate === "dead") return;
  const read = readTraits(world, uuid);
  const known = Object.entries(combatant.traits).filter(([key]) => key in prowessForm.entries && !(key in read));
  // A monster's made-up capability lasts; the GM's number for a PC was for this fight.
  Object.assign(record.prowess, Object.fromEntries(known), isPc ? {} : { override: combatant.override });

  const lost = state.verdict?.losers.includes(side) ?? false;
  const comradeFell = Object.values(state.combatants).some(
    (other) => other.isPc && other.side === side && other.outcome?.fate === "dead",
  );
  if (isPc && (lost || comradeFell))
    record.battles[newId()] = { terrain: state.names.terrain, foe: state.names[otherSide(side)], lost, comradeFell };
}

export const moves = {
  setTraits: onCombatant(
    v.partial(traitsForm),
    (scope, { uuid }) => isUndecided(scope) && actsFor(scope.world, scope.user, uuid),
    (combatant, traits, { world, log }) => {
      capabilityFactors.mustBeListed(world, combatant.traits.own, traits.own);
      Object.assign(combatant.traits, traits);
      combatant.typed = [...new Set([...combatant.typed, ...Object.keys(traits)])];
      log("quick-combat.log.changed", {
        name: combatant.name,
        what: Object.keys(traits).map((key) => phrase(`quick-combat.field.${key}`)),
      });
    },
  ),

  override: onCombatant(
    v.object({ override: overrideField() }),
    (scope) => isGM(scope) && isUndecided(scope),
    (combatant, { override }, { log }) => {
      combatant.override = override;
      log("quick-combat.log.changed", { name: combatant.name, what: phrase("quick-combat.capability") });
    },
  ),

  withdraw: onCombatant(
    NO_PAYLOAD,
    (scope, combatant) =>
      isGM(scope) &&
      isUndecided(scope) &&
      Object.values(scope.state.combatants).filter(({ side }) => side === combatant.side).length > 1,
    ({ name }, _, { state, subject, log }) => {
      delete state.combatants[subject];
      log("quick-combat.log.withdrew", { name });
    },
  ),

  setGround: move({
    payload: v.partial(groundForm),
    may: (scope) => isGM(scope) && isUndecided(scope),
    make({ state, log }, ground) {
      Object.assign(state.ground, ground);
      log("quick-combat.log.ground", { what: Object.keys(ground).map((key) => phrase(`quick-combat.field.${key}`)) });
    },
  }),

  /** What goes on the records. It changes nobody's capability in this fight. */
  setNames: move({
    payload: v.partial(namesForm),
    may: isGM,
    make({ state, log }, names) {
      Object.assign(state.names, names);
      log("quick-combat.log.ground", { what: Object.keys(names).map((key) => phrase(`quick-combat.field.${key}`)) });
    },
  }),

  setLosers: move({
    payload: v.object({ losers: v.array(v.picklist(SIDES)) }),
    may: rules,
    make(turn, given) {
      const verdict = turn.state.verdict ?? refuse("core.refused.notNow");
      const losers = SIDES.filter((side) => given.losers.includes(side));
      const changed = SIDES.filter((side) => losers.includes(side) !== verdict.losers.includes(side));
      Object.assign(verdict, { losers, byGm: verdict.byGm || changed.length > 0 });
      turn.log("quick-combat.log.overruled", { losers: losersText(losers) });
      return rollSides(turn, changed, losers);
    },
  }),

  rule: onCombatant(v.partial(rulingForm), rules, async (combatant, ruling, turn) => {
    const outcome = combatant.outcome ?? refuse("core.refused.notNow");
    Object.assign(outcome, ruling, { byGm: true }, ruling.wound && { drawn: undefined });
    // Whoever turns out to have lived has their injury roll still to make.
    if (outcome.fate !== "dead" && !outcome.injuryDice && !ruling.wound) {
      Object.assign(
        outcome,
        await rollInjury(
          combatant,
          turn.state.verdict?.losers.includes(combatant.side) ?? false,
          turn.dice,
          chartOf(turn),
        ),
      );
    }
    await countDays(turn, turn.subject);
    turn.log("quick-combat.log.ruled", { name: combatant.name });
  }),

  /** With no number, they are rolled. */
  setDays: inSecret(
    onCombatant(
      v.object({ daysLeft: v.nullish(daysSchema) }),
      (scope, combatant) => rules(scope) && combatant.outcome?.wound === "mortal",
      async ({ name }, { daysLeft }, turn) => {
        turn.state.secrets.daysLeft[turn.subject] = daysToLive.hide(turn, daysLeft ?? (await rolledDays(turn)));
        turn.log("quick-combat.log.ruled", { name });
      },
    ),
  ),

  finish: move({
    payload: NO_PAYLOAD,
    may: rules,
    make(turn) {
      turn.log("quick-combat.log.finished");
      for (const combatant of Object.values(turn.state.combatants)) remember(turn, combatant);
      turn.state.wordings = wordingsFor(turn.world);
      turn.end();
    },
  }),
};
