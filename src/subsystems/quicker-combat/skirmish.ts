import { keyed, keySchema, phrase, v, type Turn } from "../../sdk";
import {
  combatEntries,
  commonOptions,
  fighterSchema,
  GRADES,
  PARTY_SIDE,
  putOut,
  resolveEntries,
  resolveStep,
  standing,
  traitsIn,
  type Kit,
  type Recruit,
} from "../../sdk/combat";
import { choice, factor, sum, tally, whole } from "../../sdk/forms";
import { defenceOf, falls, groupAttacks, rankFor, spokesman } from "./rules";

export const ID = "quicker-combat";

export const DICE = { d20: [1, 20], "2d6": [2, 6], "3d6": [3, 6], d10: [1, 10], d100: [1, 100] } as const;
const SKILL_BY_GRADE = [0, 3, 6];

const optionsForm = v.object({ ...commonOptions, dice: choice(["d20", "2d6", "3d6", "d10", "d100"], "d20") });
const traitsForm = v.object({ skill: whole(-99, 999, 0) });

const lineSchema = v.object({ seat: keySchema, isParty: v.boolean(), rolls: v.array(v.number()), isBusy: v.boolean() });

export const skirmishSchema = v.object({
  ...combatEntries,
  options: optionsForm,
  fighters: keyed(v.object({ ...fighterSchema.entries, ...resolveEntries })),
  /** The last round's rolls, from which its table is worked out. */
  last: v.nullable(v.object({ lines: v.array(lineSchema), extra: v.nullable(v.number()) })),
});
export type Skirmish = v.InferOutput<typeof skirmishSchema>;

export const skillOf = (who: Pick<Recruit, "traits">) => traitsIn(traitsForm, who).skill;

export const kit: Kit<Skirmish> = {
  subsystem: ID,
  traitsForm,
  optionsForm,
  hasTwoSides: true,
  suggest: ({ attackBonus }, { grade }) => ({ skill: attackBonus ?? SKILL_BY_GRADE[GRADES.indexOf(grade)] }),
  fields: () => ["skill"],
  figure: (who) => tally([factor("quicker-combat.field.skill", skillOf(who))]),
  enter: (_, fighter) => fighter,
  settle: () => undefined,
};

export function resultsOf({ lines, extra }: NonNullable<Skirmish["last"]>) {
  const [party, foes] = [lines.filter(({ isParty }) => isParty), lines.filter(({ isParty }) => !isParty)];
  const attacks = groupAttacks(party, foes, extra);
  const rank = rankFor(party.length);
  const speakers = [spokesman(party, rank), spokesman(foes, rank)];
  const rows = lines.map((line) => {
    const against = line.isParty ? attacks.foes : attacks.party;
    return {
      ...line,
      against,
      defence: defenceOf(line),
      isFallen: falls(line, against),
      speaks: speakers.includes(line),
    };
  });
  return { attacks, rank, rows };
}

async function rollRound({ state, dice, log }: Turn<Skirmish>): Promise<void> {
  const [count, faces] = DICE[state.options.dice];
  const roll = async (seat: string) =>
    sum(await dice.rollOpenly(count, faces)) + skillOf(state.fighters[seat] ?? { traits: {} });
  const lines: v.InferOutput<typeof lineSchema>[] = [];
  for (const [seat, { side, resolve }] of standing(state))
    lines.push({
      seat,
      isParty: side === PARTY_SIDE,
      rolls: [await roll(seat), await roll(seat)],
      isBusy: resolve === "busy",
    });
  const foes = lines.filter(({ isParty }) => !isParty);
  const rank = rankFor(lines.length - foes.length);
  const lowest = foes.length < rank ? spokesman(foes, rank) : undefined;
  state.last = { lines, extra: lowest ? await roll(lowest.seat) : null };

  const { attacks, rows } = resultsOf(state.last);
  log("quicker-combat.log.rolled", { round: state.round, ...attacks });
  for (const { seat, defence, against } of rows.filter(({ isFallen }) => isFallen)) {
    const fighter = state.fighters[seat];
    if (fighter) putOut(fighter, "down", phrase("quicker-combat.fate", { round: state.round, defence, against }));
  }
  const names = rows.flatMap(({ seat, isFallen }) => (isFallen ? (state.fighters[seat]?.name ?? []) : []));
  log(names.length > 0 ? "quicker-combat.log.fell" : "quicker-combat.log.nobodyFell", { names });
  state.round += 1;
}

export const step = resolveStep<Skirmish>({
  choices: ["fight", "busy", "parley", "flee"],
  isOpen: () => true,
  roll: rollRound,
});
