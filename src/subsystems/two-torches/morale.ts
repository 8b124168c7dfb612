import {
  defineCheck,
  defineStart,
  entryAt,
  isGM,
  keyed,
  LIMITS,
  movesOf,
  phrase,
  refuse,
  v,
  type Outcome,
  type World,
} from "../../sdk";
import { line, sum, whole, wholeNumber, wholeOrBlank } from "../../sdk/forms";
import {
  factOf,
  numbered,
  orUuid,
  partyOf,
  personFrom,
  personSchema,
  personView,
  someone,
  spread,
  whoEntries,
} from "../../sdk/people";
import { GMS } from "../../sdk/secrets";
import { choose, NOT_CHARACTERS, NOT_FALLEN, WITH_HIDDEN, type Client } from "../../sdk/windows";
import { ID } from "./reaction";

const CONDUCTS = ["fights", "flees", "yields"] as const;
const CONDUCT_ICONS = { fights: "shield", flees: "person-running", yields: "flag" };

export const levelForm = v.object({ partyLevel: wholeOrBlank(0, 99) });
export const nerveForm = v.object({ will: whole(-20, 99, 0), frightened: whole(0, 20, 0) });

export function moraleDc(partyLevel: number, frightened: number): number {
  return 10 + partyLevel + 5 * frightened;
}

/** As in PF2, a natural 20 or 1 moves the result one degree, and a degree is 10. */
export function holds(face: number, will: number, dc: number): boolean {
  const total = face + will;
  return face === 20 ? total > dc - 10 : total >= dc + (face === 1 ? 10 : 0);
}

export function partyLevelIn(world: World): number {
  const levels = partyOf(world).map(({ uuid }) => factOf(world, uuid, "level").value);
  return levels.length > 0 ? Math.round(sum(levels) / levels.length) : 1;
}

export function nerveOf(world: World, uuid: string | null) {
  const { will, wisMod, frightened = 0, isFearless = false } = uuid ? world.facts(uuid) : {};
  return { will: will ?? wisMod ?? 0, frightened, isFearless };
}

/** The selected monsters that still stand or, with no selection, the tracker's. */
export function monstersIn(client: Client) {
  const chosen = choose(client, ["selected", "tracked"], [NOT_CHARACTERS, NOT_FALLEN], WITH_HIDDEN);
  return { ...chosen, picks: chosen.picks.filter(({ side }) => chosen.source === "selected" || side !== "friendly") };
}

const monsterSchema = v.object({
  ...personSchema.entries,
  will: v.number(),
  frightened: v.number(),
  /** Null for one that is immune. */
  face: v.nullable(wholeNumber(1, 20)),
  /** The GM's word. */
  conduct: v.nullable(v.picklist(CONDUCTS)),
});
type Monster = v.InferOutput<typeof monsterSchema>;

const schema = v.object({
  partyLevel: v.number(),
  monsters: keyed(monsterSchema),
  /** The address of the fight that it was rolled from. */
  fight: v.optional(v.string()),
});
type Morale = v.InferOutput<typeof schema>;

const hasBroken = ({ partyLevel }: Morale, { face, will, frightened }: Monster) =>
  face !== null && !holds(face, will, moraleDc(partyLevel, frightened));

/** One that has broken flees, until the GM says otherwise. */
const conductOf = (state: Morale, each: Monster) => each.conduct ?? (hasBroken(state, each) ? "flees" : "fights");

export const morale = defineCheck({
  id: "morale",
  subsystem: ID,
  // Format 2 added `fight`, which is optional.
  format: 2,
  schema,
  start: defineStart({
    options: v.object({
      ...levelForm.entries,
      fight: line(),
      monsters: v.pipe(
        v.array(
          orUuid(v.object({ ...whoEntries, ...v.partial(nerveForm).entries, isFearless: v.optional(v.boolean()) })),
        ),
        v.maxLength(LIMITS.roster),
      ),
    }),
    may: (user) => user.isGM,
    async make({ world, dice }, given): Promise<Morale> {
      if (given.monsters.length === 0) refuse("two-torches.refused.noMonsters");
      const all = spread(world, given.monsters).map((each) => ({
        ...nerveOf(world, each.uuid),
        ...each,
        ...personFrom(world, each),
      }));
      const rolling = all.filter(({ isFearless }) => !isFearless).length;
      const faces = rolling > 0 ? await dice.roll(rolling, 20) : [];
      const monsters: Morale["monsters"] = {};
      for (const [index, { name, uuid, will, frightened, isFearless }] of all.entries()) {
        const own = numbered(
          name,
          Object.values(monsters).map((each) => each.name),
        );
        monsters[`m${index}`] = {
          name: own,
          uuid,
          will,
          frightened,
          face: isFearless ? null : (faces.shift() ?? 1),
          conduct: null,
        };
      }
      return { partyLevel: given.partyLevel ?? partyLevelIn(world), monsters, fight: given.fight || undefined };
    },
  }),
  moves: {
    rule: movesOf<Morale>()({
      payload: v.object({ conduct: v.picklist(CONDUCTS) }),
      subject: "monster, or none for all who broke",
      may: (scope, id) => isGM(scope) && (!id || entryAt(scope.state.monsters, id) !== undefined),
      make({ state, subject, log }, { conduct }) {
        const chosen = Object.entries(state.monsters).filter(([id, each]) =>
          subject ? id === subject : hasBroken(state, each),
        );
        for (const [, monster] of chosen) monster.conduct = conduct;
        log("two-torches.log.conduct", {
          names: chosen.map(([, { name }]) => name),
          conduct: phrase(`two-torches.conduct.${conduct}`),
        });
      },
    }),
  },
  participants: ({ monsters }) => Object.values(monsters),
  outcomes: ({ state }) =>
    Object.values(state.monsters).flatMap((each): Outcome | [] => {
      const conduct = conductOf(state, each);
      const { fight } = state;
      return fight && conduct !== "fights" ? { kind: "broke", who: someone(each), fight, conduct, audience: GMS } : [];
    }),
  title: () => phrase("two-torches.morale"),
  summary({ state }) {
    const all = Object.values(state.monsters);
    return phrase("two-torches.broke", {
      broken: all.filter((each) => hasBroken(state, each)).length,
      count: all.length,
    });
  },
  advice({ user, state }) {
    const out = Object.values(state.monsters).filter((each) => conductOf(state, each) !== "fights");
    if (out.length === 0) return phrase("two-torches.advice.held");
    const isDue = user.isGM && out.some(({ conduct }) => conduct === null);
    return phrase(isDue ? "two-torches.advice.rule" : "two-torches.advice.broken");
  },
  view({ world, state, offer }) {
    const choices = (id: string, now: Monster["conduct"]) =>
      CONDUCTS.flatMap((conduct) => {
        const send = offer("rule", id, { conduct });
        return send ? [{ conduct, send, icon: CONDUCT_ICONS[conduct], isActive: conduct === now }] : [];
      });
    const monsters = Object.entries(state.monsters).map(([id, each]) => {
      const isBroken = hasBroken(state, each);
      const conduct = each.conduct ?? (isBroken ? "broken" : each.face === null ? "fearless" : "fights");
      return {
        ...each,
        id,
        person: personView(world, each),
        total: (each.face ?? 0) + each.will,
        dc: moraleDc(state.partyLevel, each.frightened),
        isBroken,
        conduct,
        isOut: conduct !== "fights" && conduct !== "fearless",
        byGm: each.conduct !== null && (each.conduct === "fights") === isBroken,
        choices: choices(id, each.conduct ?? (isBroken ? null : "fights")),
      };
    });
    const broken = monsters.filter(({ isBroken }) => isBroken).length;
    return { monsters, broken, all: broken > 1 && choices("", null).slice(1) };
  },
});
