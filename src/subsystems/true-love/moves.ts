import { isGM, movesOf, NO_PAYLOAD, phrase, refuse, v, type Scope, type Turn } from "../../sdk";
import { sum, tally, toggle, type Tally } from "../../sdk/forms";
import { factOf, isOwner, onePerson, ownName, personNamed, playersOf, whoEntries, type Person } from "../../sdk/people";
import { dayOf, moonOf, nightsAgo } from "../../sdk/time";
import { daysToDespair, moonSavesDue } from "./rules";
import { conditionsForm, criteriaForm, targetsForm, type Heart } from "./state";

const MOST_MOONS = 1000;

const move = movesOf<Heart>();

export function targetOf({ world, target, state }: Scope<Heart>, save: "saveSpell" | "savePoison"): Tally {
  return tally([factOf(world, target.uuid, save)], { override: state.heart[save] });
}

function mustKnow(scope: Scope<Heart>, save: "saveSpell" | "savePoison"): number {
  return targetOf(scope, save).total || refuse("true-love.refused.noTarget", { save: phrase(`core.field.${save}`) });
}

export function note(turn: Turn<Heart>, key: string, other = turn.state.trueLove?.name ?? ""): void {
  turn.log(`true-love.log.${key}`, { name: ownName(turn), other });
}

function isDespairing({ world, state: { lovesickness } }: Scope<Heart>): boolean {
  return lovesickness !== null && daysToDespair(lovesickness, world.clock()) === 0;
}

function strike(turn: Turn<Heart>, beloved: Person): void {
  const { state } = turn;
  state.trueLove = { ...beloved, ...v.getDefaults(conditionsForm), marriage: null, grief: null, isCureOffered: false };
  Object.assign(state.heart, { meeting: null, fairest: beloved.name });
  note(turn, "struck");
}

function other(turn: Turn<Heart>, who: Person): Person {
  const person = personNamed(turn, onePerson(turn, who), turn.target.uuid);
  return person.uuid === turn.target.uuid ? refuse("true-love.refused.self") : person;
}

/** No save is due until the next full moon. With a moment, the lover has been sick since then. */
async function passMoons(turn: Turn<Heart>, since?: number): Promise<void> {
  const { world, state, dice } = turn;
  const grief = state.trueLove?.grief;
  if (grief) Object.assign(grief, { since: world.clock().now, lastMoon: moonOf(world)?.lastFull ?? null });
  if (since !== undefined) state.lovesickness = { since, days: sum(await dice.roll(2, 12)), isAbated: false };
  note(turn, since === undefined ? "endured" : "sickened");
}

/** Not even the GM consents for a player's character. */
function mayConsent({ world, user, target, state }: Scope<Heart>): boolean {
  const players = playersOf(world, target);
  return state.trueLove?.isCureOffered === true && (players.length > 0 ? players.includes(user.id) : user.isGM);
}

/** Falling in love, sickening of it, and being cured. */
export const heartMoves = {
  setCriteria: move({
    payload: criteriaForm,
    may: (scope) => isGM(scope) || (isOwner(scope) && !scope.state.heart.criteria && !scope.state.heart.meeting),
    make(turn, { criteria }) {
      turn.state.heart.criteria = criteria;
      note(turn, "criteria");
    },
  }),

  override: move({
    payload: v.partial(targetsForm),
    may: isGM,
    make(turn, targets) {
      Object.assign(turn.state.heart, targets);
      note(turn, "targets");
    },
  }),

  meet: move({
    payload: v.object(whoEntries),
    may: (scope) => isGM(scope) && !scope.state.trueLove,
    make(turn, who) {
      const meeting = other(turn, who);
      Object.assign(turn.state.heart, { meeting, lastSave: null });
      note(turn, "met", meeting.name);
      turn.resurface();
    },
  }),

  save: move({
    payload: NO_PAYLOAD,
    may: (scope) => isOwner(scope) && scope.state.heart.meeting !== null,
    async make(turn) {
      const { heart } = turn.state;
      const met = heart.meeting ?? refuse("core.refused.stale");
      const [target, dice] = [mustKnow(turn, "saveSpell"), await turn.dice.rollOpenly(2, 20)];
      const isSaved = Math.max(...dice) >= target;
      Object.assign(heart, { meeting: null, fairest: met.name });
      heart.lastSave = { against: "love", who: met.name, dice, target, isSaved };
      if (isSaved) note(turn, "resisted", met.name);
      else strike(turn, met);
    },
  }),

  /** The GM's word: with no name, for whoever has just been met. */
  strike: move({
    payload: v.object(whoEntries),
    may: (scope) => isGM(scope) && !scope.state.trueLove,
    make(turn, who) {
      const { heart } = turn.state;
      heart.lastSave = null;
      strike(turn, !who.name && !who.uuid && heart.meeting ? heart.meeting : other(turn, who));
      turn.resurface();
    },
  }),

  spare: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && scope.state.heart.meeting !== null,
    make(turn) {
      note(turn, "spared", turn.state.heart.meeting?.name);
      turn.state.heart.meeting = null;
    },
  }),

  /** One die for each full moon that has passed, until one fails. A GM may call for one at any time. */
  moonSave: move({
    payload: NO_PAYLOAD,
    may(scope) {
      const { world, state } = scope;
      const isDue = moonSavesDue(state, world.clock(), moonOf(world)) > 0;
      return !!state.trueLove?.grief && !state.lovesickness && (isDue ? isOwner(scope) : isGM(scope));
    },
    async make(turn) {
      const { world, state, dice } = turn;
      const love = state.trueLove ?? refuse("core.refused.stale");
      const [target, moon, faces] = [mustKnow(turn, "savePoison"), moonOf(world), Array<number>()];
      const passed = moonSavesDue(state, world.clock(), moon);
      const due = Math.min(Math.max(1, passed), MOST_MOONS);
      while (faces.length < due && faces.every((face) => face >= target)) faces.push(...(await dice.rollOpenly(1, 20)));
      const isSaved = faces.every((face) => face >= target);
      state.heart.lastSave = { against: "moon", who: love.name, dice: faces, target, isSaved };
      const clock = world.clock();
      const fellOn = moon && passed > 0 ? moon.lastFull - (passed - faces.length) * moon.days : dayOf(clock);
      await passMoons(turn, isSaved ? undefined : nightsAgo(clock, dayOf(clock) - fellOn));
      turn.resurface();
    },
  }),

  ruleMoon: move({
    payload: v.object({ isSick: toggle() }),
    may: (scope) => isGM(scope) && !!scope.state.trueLove?.grief && !scope.state.lovesickness,
    make(turn, { isSick }) {
      turn.state.heart.lastSave = null;
      return passMoons(turn, isSick ? turn.world.clock().now : undefined);
    },
  }),

  /** Any cure for disease will do, until it has become despair. After that only the kiss. */
  heal: move({
    payload: v.object({ by: v.picklist(["medicine", "kiss"]) }),
    may: (scope) => isGM(scope) && scope.state.lovesickness !== null,
    make(turn, { by }) {
      if (by !== "kiss" && isDespairing(turn)) refuse("true-love.refused.onlyKiss");
      turn.state.lovesickness = null;
      note(turn, by);
      return passMoons(turn);
    },
  }),

  abate: move({
    payload: v.object({ isAbated: toggle(true) }),
    may: (scope) => isGM(scope) && isDespairing(scope),
    make(turn, { isAbated }) {
      Object.assign(turn.state.lovesickness ?? {}, { isAbated });
      note(turn, isAbated ? "abated" : "unabated");
    },
  }),

  offerCure: move({
    payload: v.object({ isCureOffered: toggle(true) }),
    may: (scope) => isGM(scope) && scope.state.trueLove !== null,
    make(turn, { isCureOffered }) {
      Object.assign(turn.state.trueLove ?? {}, { isCureOffered });
      note(turn, isCureOffered ? "offered" : "withdrawn");
      if (isCureOffered) turn.resurface();
    },
  }),

  consent: move({
    payload: v.object({ consents: toggle(true) }),
    may: mayConsent,
    make(turn, { consents }) {
      const { state } = turn;
      note(turn, consents ? "cured" : "refused");
      if (!consents) return void Object.assign(state.trueLove ?? {}, { isCureOffered: false });
      if (!isDespairing(turn)) state.lovesickness = null;
      state.trueLove = state.heart.lastSave = null;
    },
  }),
};
