import {
  actsFor,
  defineCheck,
  defineStart,
  isGM,
  keyed,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  v,
  type Dice,
  type MoveName,
  type Scope,
  type ViewScope,
} from "../../sdk";
import { percentView } from "../../sdk/dice";
import { addEntry, entryMoves, line, name, ownListOf, sum, toggle } from "../../sdk/forms";
import { isSameText, personFrom, personSchema, someone, whoEntries } from "../../sdk/people";
import type { Kind, Pool } from "./rules";
import {
  ADVANTAGES,
  bandOf,
  BANDS,
  diceAt,
  DISADVANTAGES,
  FACTORS,
  ID,
  isAdvantage,
  keptAt,
  oddsAt,
  POOLS,
  REPEATING,
} from "./rules";

const MOST_FACTORS = 30;
const POOL_ICONS = { success: "bullseye", safety: "shield-halved" };

export const attemptForm = v.object({ deed: line() });

/** Each is ticked as a boon or a bane with its name for the reason. */
export const ownFactors = ownListOf(
  ID,
  "own-factors",
  "ownFactors",
  v.object({ name: name(), isAdvantage: toggle(true) }),
);

const poolSchema = v.picklist(POOLS);
const throwSchema = v.object({ faces: v.array(v.number()), ruling: v.nullable(v.picklist(BANDS)) });

const schema = v.object({
  ...personSchema.entries,
  ...attemptForm.entries,
  /** The user who began it. */
  by: v.string(),
  factors: keyed(v.object({ kind: v.picklist(FACTORS), pool: poolSchema, reason: line() })),
  thrown: v.nullable(v.object({ success: throwSchema, safety: throwSchema })),
});
type Attempt = v.InferOutput<typeof schema>;
type Factor = Attempt["factors"][string];

const move = movesOf<Attempt>();

const signOf = (kind: Kind) => (isAdvantage(kind) ? 1 : -1);
const needsReason = (kind: Kind) => kind === "boon" || kind === "bane";
const labelOf = ({ kind, reason }: Factor) => reason || phrase(`success-safety.brief.${kind}`);

function levelOf({ factors }: Pick<Attempt, "factors">, pool: Pool): number {
  return sum(Object.values(factors).map((each) => (each.pool === pool ? signOf(each.kind) : 0)));
}

async function thrownFor(dice: Dice, state: Pick<Attempt, "factors">): Promise<Attempt["thrown"]> {
  const one = async (pool: Pool) => ({ faces: await dice.rollOpenly(diceAt(levelOf(state, pool)), 20), ruling: null });
  return { success: await one("success"), safety: await one("safety") };
}

/** With no actor named, a card that the GM has put down is for any player. */
function isPlayer({ world, user, state }: Scope<Attempt>): boolean {
  const isOpenToAll = state.uuid === null && world.users().some(({ id, isGM }) => id === state.by && isGM);
  return !state.thrown && (isOpenToAll || user.id === state.by || actsFor(world, user, state.uuid));
}

const mayAssign = (scope: Scope<Attempt>, kind: Kind) => isPlayer(scope) && (isAdvantage(kind) || scope.user.isGM);

const moves = {
  /** A factor that cannot repeat moves to the pool that is named. */
  assign: move({
    payload: v.object({ pool: poolSchema, reason: line() }),
    subject: "factor",
    may: (scope, kind) => v.is(v.picklist(FACTORS), kind) && mayAssign(scope, kind),
    make(turn, { pool, reason }) {
      const kind = v.parse(v.picklist(FACTORS), turn.subject);
      const alike = Object.values(turn.state.factors).filter((each) => each.kind === kind);
      const repeats = REPEATING.includes(kind);
      if (needsReason(kind) && !reason) refuse("success-safety.refused.noReason");
      const twin = needsReason(kind) ? alike.find((each) => isSameText(each.reason, reason)) : undefined;
      const isListed = ownFactors.entries(turn.world).some((each) => isSameText(each.name, reason));
      if (twin && !isListed) refuse("success-safety.refused.sameReason");
      const factor = { kind, pool, reason: repeats ? reason : "" };
      const moved = repeats ? twin : alike[0];
      if (moved) moved.pool = pool;
      else addEntry(turn, turn.state.factors, factor, MOST_FACTORS);
      turn.log(isAdvantage(kind) ? "success-safety.log.raised" : "success-safety.log.lowered", {
        pool: phrase(`success-safety.pool.${pool}`),
        factor: labelOf(factor),
      });
    },
  }),

  withdraw: entryMoves("entry", (attempt: Attempt) => attempt.factors)(
    NO_PAYLOAD,
    (scope, { kind }) => mayAssign(scope, kind),
    (factor, _, { state, subject, log }) => {
      delete state.factors[subject];
      log("success-safety.log.withdrawn", { factor: labelOf(factor) });
    },
  ),

  roll: move({
    payload: NO_PAYLOAD,
    may: isPlayer,
    async make({ state, dice, log }) {
      state.thrown = await thrownFor(dice, state);
      log("success-safety.log.rolled");
    },
  }),

  override: move({
    payload: v.object({ band: v.picklist(BANDS) }),
    subject: "pool",
    may: (scope, pool) => isGM(scope) && scope.state.thrown !== null && v.is(poolSchema, pool),
    make({ state, subject, log }, { band }) {
      const pool = v.parse(poolSchema, subject);
      const own = state.thrown?.[pool] ?? refuse("core.refused.stale");
      own.ruling = band === bandOf(keptAt(levelOf(state, pool), own.faces)) ? null : band;
      log("success-safety.log.overridden", { pool: phrase(`success-safety.pool.${pool}`) });
    },
  }),
};

export function poolView(
  state: Pick<Attempt, "factors" | "thrown">,
  pool: Pool,
  offer?: ViewScope<Attempt, AttemptMove>["offer"],
) {
  const level = levelOf(state, pool);
  const { faces, ruling } = state.thrown?.[pool] ?? {};
  const kept = faces && keptAt(level, faces);
  const band = ruling ?? (kept === undefined ? undefined : bandOf(kept));
  return {
    pool,
    icon: POOL_ICONS[pool],
    level,
    isOminous: level < 0,
    count: diceAt(level),
    dice: Array.from({ length: diceAt(level) }, (_, index) => {
      const isHit = faces !== undefined && index === faces.indexOf(kept ?? 0);
      return { face: faces?.[index], isHit, isDropped: faces !== undefined && !isHit };
    }),
    factors: Object.entries(state.factors)
      .filter(([, each]) => each.pool === pool)
      .sort(([, a], [, b]) => FACTORS.indexOf(a.kind) - FACTORS.indexOf(b.kind))
      .map(([id, each]) => ({
        id,
        label: labelOf(each),
        isAdvantage: isAdvantage(each.kind),
        // The others are withdrawn where they were ticked.
        withdraw: REPEATING.includes(each.kind) ? offer?.("withdraw", id) : undefined,
      })),
    band,
    byGm: Boolean(ruling),
    bands: BANDS.toReversed().map((each) => ({
      ...percentView(phrase(`success-safety.band.${each}`), oddsAt(level)[each]),
      isSlim: oddsAt(level)[each] < 0.01,
      band: each,
      isActive: each === band,
      send: offer?.("override", pool, { band: each }),
    })),
  };
}

function rowsView({ state, offer }: ViewScope<Attempt, AttemptMove>, kinds: readonly Kind[]) {
  const taken = Object.entries(state.factors);
  return kinds.flatMap((kind) => {
    const [id, own] = (REPEATING.includes(kind) ? undefined : taken.find(([, each]) => each.kind === kind)) ?? [];
    const pools = POOLS.map((pool) => {
      const isActive = own?.pool === pool;
      return {
        pool,
        icon: POOL_ICONS[pool],
        isActive,
        send: isActive ? offer("withdraw", id) : offer("assign", kind, { pool }),
      };
    });
    return offer("assign", kind)
      ? [{ kind, label: phrase(`success-safety.factor.${kind}`), pools, needsReason: needsReason(kind) }]
      : [];
  });
}

function ownRowsView({ world, state, offer }: ViewScope<Attempt, AttemptMove>, kind: "boon" | "bane") {
  const own = ownFactors.entries(world).filter((each) => each.isAdvantage === isAdvantage(kind));
  return (offer("assign", kind) ? own : []).map(({ name: reason }) => {
    const [id, taken] =
      Object.entries(state.factors).find(([, each]) => each.kind === kind && isSameText(each.reason, reason)) ?? [];
    const pools = POOLS.map((pool) => ({
      pool,
      icon: POOL_ICONS[pool],
      isActive: taken?.pool === pool,
      send: taken?.pool === pool ? offer("withdraw", id) : offer("assign", kind, { pool, reason }),
    }));
    return { kind: `own ${reason}`, label: reason, pools };
  });
}

const title = ({ state: { name, deed } }: Scope<Attempt>) =>
  phrase(deed ? "success-safety.triesTo" : "success-safety.tries", { name, deed });

type AttemptMove = MoveName<typeof moves>;

export const attempt = defineCheck({
  id: "attempt",
  subsystem: ID,
  participants: (state) => [state],
  outcomes({ state }) {
    const isBad = state.thrown && POOLS.some((pool) => ["worst", "worse"].includes(poolView(state, pool).band ?? ""));
    return isBad ? [{ kind: "failed", who: someone(state), deed: state.deed }] : [];
  },
  format: 1,
  schema,
  start: defineStart({
    options: v.object({ ...whoEntries, ...attemptForm.entries, isPlain: toggle() }),
    may: () => true,
    async make({ world, user, dice }, { deed, isPlain, ...who }): Promise<Attempt> {
      if (who.uuid !== null && !actsFor(world, user, who.uuid)) refuse("core.refused.notYours");
      const person = personFrom(
        world,
        who.uuid || who.name
          ? who
          : { name: user.isGM ? world.say(phrase("success-safety.someone")) : user.name, uuid: null },
      );
      return {
        ...person,
        deed,
        by: user.id,
        factors: {},
        thrown: isPlain ? await thrownFor(dice, { factors: {} }) : null,
      };
    },
  }),
  moves,
  title,
  summary: title,
  advice(scope) {
    const { user, state } = scope;
    if (state.thrown) return phrase(user.isGM ? "success-safety.advice.rule" : "success-safety.advice.rolled");
    if (user.isGM) return phrase("success-safety.advice.gm");
    return phrase(isPlayer(scope) ? "success-safety.advice.player" : "success-safety.advice.watch");
  },
  view: (scope) => ({
    pools: POOLS.map((pool) => poolView(scope.state, pool, scope.offer)),
    roll: scope.offer("roll"),
    lists: [
      {
        side: "advantages",
        isOpen: !scope.user.isGM,
        rows: [...ownRowsView(scope, "boon"), ...rowsView(scope, ADVANTAGES)],
      },
      {
        side: "disadvantages",
        isOpen: scope.user.isGM,
        rows: [...ownRowsView(scope, "bane"), ...rowsView(scope, DISADVANTAGES)],
      },
    ],
  }),
});
