import {
  actsFor,
  attempt,
  CAMPAIGN,
  definePlay,
  defineStart,
  entryAt,
  isGM,
  keySchema,
  LIMITS,
  load,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  running,
  uuidSchema,
  v,
  type MoveName,
  type Phrase,
  type Scope,
  type Turn,
  type World,
} from "../../sdk";
import { wholeOrBlank, type Tally } from "../../sdk/forms";
import { crowdWords, partyOf, peopleIn, personFrom, spread } from "../../sdk/people";
import { GMS, TABLE } from "../../sdk/secrets";
import { moonOf } from "../../sdk/time";
import { encounterAdvice, encounterView } from "./encounter-view";
import { encounterSchema, exorcismBonus, hauntOf, isHaunted, isVeiled, type Attempt, type Encounter } from "./exorcism";
import { drunkards } from "./follow-ups";
import { soulFor } from "./grave-moves";
import { graveyard } from "./graveyard";
import { noticed, perceivedOf } from "./perceived";
import { sanctity } from "./rules";
import { forget, NO_SACRAMENT, powerAgainst, remember, sacrament } from "./sacrament";
import { ID, type Place } from "./state";

const move = movesOf<Encounter>();

function seat(world: World, encounter: Encounter, uuid: string): void {
  if (encounter.exorcists.some((each) => each.uuid === uuid)) return;
  if (encounter.exorcists.length >= LIMITS.roster) refuse("core.roster.full", { limit: LIMITS.roster });
  encounter.exorcists.push({
    ...personFrom(world, { name: "", uuid }),
    seat: `seat${encounter.exorcists.length}`,
    hasPassed: false,
  });
}

function exorcistAt({ exorcists }: Encounter, id: string) {
  return exorcists.find((each) => each.seat === id);
}

function mayTry({ world, user, state }: Scope<Encounter>, id: string): boolean {
  const exorcist = exorcistAt(state, id);
  return state.attempt === null && exorcist !== undefined && actsFor(world, user, exorcist.uuid);
}

function outcomeOf({ attempt }: Encounter): Phrase[] {
  if (!attempt) return [];
  const { turned, unturned } = attempt;
  return [
    ...(turned.length > 0 ? [phrase("undead.log.turned", { names: turned })] : []),
    ...(unturned.length > 0 ? [phrase("undead.log.unturned", { names: unturned })] : []),
  ];
}

/** The power includes a bonus for having turned this very rating before. */
const toldOfNumbers = (encounter: Encounter) => (isVeiled(encounter) ? GMS : TABLE);

function walkersOf(world: World, encounter: Encounter) {
  return (hauntOf(world, encounter) ?? refuse("undead.refused.noPlace")).walkers;
}

function recordOfSeat({ state, edit }: Turn<Encounter>, id: string) {
  const uuid = exorcistAt(state, id)?.uuid;
  return uuid ? edit(sacrament, uuid) : undefined;
}

/** Says whom the try turned, and has the exorcist remember their levels in place of any that it gave before. */
function judge(turn: Turn<Encounter>, tried: Attempt): void {
  const { world, state, log } = turn;
  const unturned = walkersOf(world, state);
  const turned = walkersOf(world, { ...state, attempt: null }).filter(
    ({ id }) => !unturned.some((walker) => walker.id === id),
  );
  tried.turned = noticed(world, turned).map(({ name }) => name);
  tried.unturned = noticed(world, unturned).map(({ name }) => name);
  const record = recordOfSeat(turn, tried.seat);
  if (record) {
    forget(record, tried.learned);
    tried.learned = turned.map(({ level }) => level).filter((level) => !record.sacrament.turned.includes(level));
    remember(record, tried.learned);
  }
  for (const { key, data } of outcomeOf(state)) log(key, data);
}

async function exorcise(turn: Turn<Encounter>): Promise<void> {
  const { world, state, subject: seat } = turn;
  const levels = walkersOf(world, state).map(({ level }) => level);
  const power = powerAgainst(recordOfSeat(turn, seat) ?? NO_SACRAMENT, levels).total;
  const dice = await turn.dice.rollOpenly(2, 6);
  state.attempt = { seat, power, dice, override: null, learned: [], turned: [], unturned: [] };
  const name = exorcistAt(state, seat)?.name ?? "";
  if (isVeiled(state)) turn.log("undead.log.commanded", { name, dice });
  turn.log("undead.log.exorcised", { name, dice, power, bonus: exorcismBonus(state) }, toldOfNumbers(state));
  judge(turn, state.attempt);
  turn.nextStep();
}

const encounterMoves = {
  exorcise: move({ payload: NO_PAYLOAD, subject: "seat", may: mayTry, make: exorcise }),
  override: move({
    payload: v.object({ override: wholeOrBlank(0, 999) }),
    may: (scope) => isGM(scope) && scope.state.attempt !== null,
    make(turn, { override }) {
      const tried = turn.state.attempt ?? refuse("core.refused.notNow");
      tried.override = override;
      turn.log("undead.log.overridden", { bonus: exorcismBonus(turn.state) }, toldOfNumbers(turn.state));
      judge(turn, tried);
    },
  }),
  pass: move({
    payload: NO_PAYLOAD,
    subject: "seat",
    may: (scope, id) => mayTry(scope, id) && !exorcistAt(scope.state, id)?.hasPassed,
    make({ state, subject, log }) {
      const exorcist = exorcistAt(state, subject) ?? refuse("core.refused.notNow");
      exorcist.hasPassed = true;
      log("undead.log.passed", { name: exorcist.name });
    },
  }),
  join: move({
    payload: v.object({ uuid: uuidSchema }),
    may: ({ state }) => state.attempt === null,
    make({ world, user, state, log }, { uuid }) {
      const people = spread(world, [{ name: "", uuid }]).filter((each) => actsFor(world, user, each.uuid));
      if (people.length === 0) refuse("core.refused.notYours");
      for (const each of people) seat(world, state, each.uuid);
      log("undead.log.joined", { name: people.map((each) => world.nameOf(each.uuid) ?? "") });
    },
  }),
  end: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make({ log, end }) {
      log("undead.log.ended");
      end();
    },
  }),
};

export type EncounterMove = MoveName<typeof encounterMoves>;

/** A scene among the dead: it shows the table a place, and allows one exorcism. */
export const encounter = definePlay({
  id: "encounter",
  subsystem: ID,
  participants: ({ exorcists }) => exorcists,
  story: ({ state, ended }) => [
    phrase(state.exorcists.length > 0 ? "undead.came" : "undead.partyCame", {
      names: crowdWords(state.exorcists),
      place: state.placeName,
    }),
    ...(ended && state.attempt ? outcomeOf(state) : []),
  ],
  followUps: drunkards,
  format: 2,
  schema: encounterSchema,
  start: defineStart({
    /** The party is always there; `exorcists` are others who may try. */
    options: v.object({ place: keySchema, exorcists: v.optional(v.array(uuidSchema), () => []) }),
    may: (user) => user.isGM,
    make({ world, log }, { place, exorcists }): Encounter {
      const graves = load(world, graveyard, CAMPAIGN).state;
      const { name } = entryAt(graves.places, place) ?? refuse("undead.refused.noPlace");
      if (encounterIn(world, place)) refuse("undead.refused.underWay", { name });
      const state: Encounter = { place, placeName: name, exorcists: [], attempt: null, perceived: null };
      const present = [
        ...partyOf(world).map(({ uuid }) => uuid),
        ...exorcists.flatMap((uuid) => peopleIn(world, uuid)),
      ];
      for (const uuid of present) if (soulFor(graves, uuid)?.[1].living !== false) seat(world, state, uuid);
      log("undead.log.began", { name });
      return state;
    },
  }),
  moves: encounterMoves,
  title: ({ state }) => phrase("undead.encounterAt", { name: state.placeName }),
  upkeep({ world, state }) {
    const { value: haunt, problem } = attempt(() => hauntOf(world, state));
    if (!problem) state.perceived = haunt ? perceivedOf(world, haunt.place, haunt.holy, haunt.dead) : null;
  },
  conceal({ state }) {
    if (state.attempt && isVeiled(state)) Object.assign(state.attempt, { power: 0, override: null, learned: [] });
  },
  awaited({ state }) {
    return isHaunted(state) && state.attempt === null ? state.exorcists.filter(({ hasPassed }) => !hasPassed) : [];
  },
  advice: encounterAdvice,
  view: encounterView,
  chronicle: ({ state }) => ({
    sections: [
      { heading: phrase("undead.exorcism"), lines: state.attempt ? outcomeOf(state) : [phrase("undead.noAttempt")] },
    ],
  }),
});

export function encounterIn(world: World, place: string) {
  return running(world, encounter).find(({ state }) => state.place === place);
}

/** A place's sanctity, with the dice of the exorcism in its running encounter. */
export function sanctityNow(world: World, id: string, place: Place): Tally {
  const under = encounterIn(world, id);
  return sanctity(place, under ? exorcismBonus(under.state) : 0, moonOf(world)?.phase);
}
