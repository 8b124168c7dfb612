import {
  CAMPAIGN,
  defineRecord,
  isGM,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  uuidSchema,
  v,
  type MoveName,
  type ViewScope,
  type World,
} from "../../sdk";
import { amount, controls } from "../../sdk/forms";
import { actorFrom, actorView, isPerson, owner, ownName, partyOf, peopleIn } from "../../sdk/people";
import { ID } from "./reaction";

const MOST_GOLD = 1e12;

/** The gold that each level takes, from the first. */
const USUAL_FIGURES = [
  15, 30, 75, 140, 270, 450, 720, 1100, 1600, 2300, 3200, 4500, 6400, 9300, 13_500, 20_000, 30_000, 45_000, 69_000,
  112_000,
];

function levelFor(gold: number, figures: readonly number[]): number {
  return Math.max(1, figures.findLastIndex((figure) => gold >= figure) + 1);
}

const toCopper = (gold: number) => Math.round(gold * 100) / 100;
const goldForm = v.object({ gold: amount(-MOST_GOLD, MOST_GOLD, 0) });
const purseSchema = v.object({ earnedGold: amount(0, MOST_GOLD, 0) });
type Purse = v.InferOutput<typeof purseSchema>;

const figuresSchema = v.pipe(
  v.array(v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_GOLD))),
  v.length(USUAL_FIGURES.length),
);
const levelsSchema = v.object({ goldLevels: v.optional(figuresSchema) });
type Levels = v.InferOutput<typeof levelsSchema>;

const figuresIn = (world: World): number[] => recordOf(world, levels, CAMPAIGN)?.goldLevels ?? USUAL_FIGURES;

function progressOf(world: World, uuid: string, earnedGold: number) {
  const figures = figuresIn(world);
  const level = levelFor(earnedGold, figures);
  const [from, to] = [level > 1 ? (figures[level - 1] ?? 0) : 0, figures[level]];
  const onSheet = world.facts(uuid).level;
  return {
    person: actorView(world, uuid),
    earnedGold,
    level,
    next: to !== undefined && { level: level + 1, gold: toCopper(to - earnedGold) },
    percent: to === undefined ? 100 : Math.round((100 * (earnedGold - from)) / (to - from)),
    isAhead: onSheet !== undefined && level > onSheet,
  };
}

function earn(own: Purse, gold: number): void {
  own.earnedGold = Math.min(Math.max(0, toCopper(own.earnedGold + gold)), MOST_GOLD);
}

export const purse = defineRecord({
  id: "purse",
  subsystem: ID,
  home: "actor",
  format: 1,
  schema: purseSchema,
  outcomes(scope) {
    const [who, level] = [owner(scope), levelFor(scope.state.earnedGold, figuresIn(scope.world))];
    const text = phrase("two-torches.reached", { name: who.name, level });
    return level > 1 ? [{ kind: "happened", who, text, occasion: level }] : [];
  },
  moves: {
    earn: movesOf<Purse>()({
      payload: goldForm,
      may: isGM,
      make(turn, { gold }) {
        const level = () => levelFor(turn.state.earnedGold, figuresIn(turn.world));
        const before = level();
        earn(turn.state, gold);
        turn.log("two-torches.log.earned", { names: [ownName(turn)], gold });
        if (level() > before) turn.resurface();
      },
    }),
    set: movesOf<Purse>()({
      payload: purseSchema,
      may: isGM,
      make(turn, { earnedGold }) {
        turn.state.earnedGold = earnedGold;
        turn.log("two-torches.log.goldSet", { name: ownName(turn) });
      },
    }),
  },
  title: (scope) => phrase("two-torches.goldOf", { name: ownName(scope) }),
  advice: ({ user }) => phrase(user.isGM ? "two-torches.advice.earn" : "two-torches.advice.gold"),
  view({ world, target, state, offer }) {
    const [send, set] = [offer("earn"), offer("set")];
    const fields = send && { ...controls(ID, goldForm), ...controls(ID, purseSchema, state, set) };
    return { ...progressOf(world, target.uuid, state.earnedGold), earn: send, fields };
  },
});

function levelsView({ world, state, offer }: ViewScope<Levels, LevelsMove>): object {
  const party = partyOf(world).map(({ uuid }) => uuid);
  const others = world
    .actors()
    .filter(isPerson)
    .flatMap(({ uuid, isCharacter }) => (isCharacter && !party.includes(uuid) ? uuid : []));
  const share = offer("share");
  return {
    party: party.map((uuid) => progressOf(world, uuid, recordOf(world, purse, uuid)?.earnedGold ?? 0)),
    sharers:
      share &&
      [...party, ...others]
        .slice(0, LIMITS.roster)
        .map((uuid) => ({ person: actorView(world, uuid), isTicked: party.includes(uuid) })),
    share,
    field: controls(ID, goldForm).gold,
    figures: figuresIn(world).map((gold, index) => ({ gold, level: index + 1 })),
    edit: offer("edit"),
    reset: state.goldLevels && offer("reset"),
  };
}

const move = movesOf<Levels>();

const levelsMoves = {
  /** A haul, in equal shares for those named, or else for the party. */
  share: move({
    payload: v.object({
      ...goldForm.entries,
      among: v.optional(v.pipe(v.array(uuidSchema), v.maxLength(LIMITS.roster))),
    }),
    may: isGM,
    make({ world, edit, log, resurface }, { gold, among }) {
      if (among?.length === 0) refuse("two-torches.refused.noSharers");
      const people = among?.flatMap((uuid) => peopleIn(world, uuid));
      const party = people ? [...new Set(people)].map((uuid) => actorFrom(world, uuid)) : partyOf(world);
      if (party.length === 0) refuse("core.roster.none.party");
      const each = toCopper(gold / party.length);
      for (const own of party.flatMap(({ uuid }) => edit(purse, uuid) ?? [])) earn(own, each);
      log("two-torches.log.earned", { names: party.map(({ name }) => name), gold: each });
      resurface();
    },
  }),
  edit: move({
    payload: v.object({ figures: figuresSchema }),
    may: isGM,
    make({ state, log }, { figures }) {
      const fault = figures.findIndex((figure, index) => figure <= (figures[index - 1] ?? -1));
      if (fault >= 0) refuse("two-torches.refused.notRising", { level: fault + 1 });
      state.goldLevels = figures;
      log("core.table.edited");
    },
  }),
  reset: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make({ state, log }) {
      state.goldLevels = undefined;
      log("core.table.wasReset");
    },
  }),
};

type LevelsMove = MoveName<typeof levelsMoves>;

export const levels = defineRecord({
  id: "gold-levels",
  subsystem: ID,
  home: "world",
  isHouseRule: true,
  format: 1,
  schema: levelsSchema,
  moves: levelsMoves,
  title: () => phrase("two-torches.tab.gold"),
  advice: ({ user }) => phrase(user.isGM ? "two-torches.advice.share" : "two-torches.advice.gold"),
  view: levelsView,
});
