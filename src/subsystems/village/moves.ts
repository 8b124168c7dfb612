import {
  isGM,
  keySchema,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  v,
  type Scope,
  type Turn,
  type World,
} from "../../sdk";
import { entryMoves, inOrder, line, nextSerial, settingMove, sum } from "../../sdk/forms";
import { HIGHEST_SCORE, isSameText, nextAround, playerMeant, scoresFrom, userName } from "../../sdk/people";
import { cardForm, customsForm, importedSchema, scoresForm, type Village, type Villager } from "./state";
import { suggestions } from "./suggestions";

/** Foundry rolls 999 dice at most in one go. */
const MINORS_A_ROLL = 150;

const move = movesOf<Village>();
const onVillager = entryMoves("villager", (village: Village) => village.villagers);

export const describingForm = v.object({ ...cardForm.entries, other: line() });

export function whoseTurn(world: World, { village: { players, lastTurn } }: Village): string | undefined {
  return nextAround(
    players.filter((id) => userName(world, id)),
    [lastTurn],
  );
}

function hasTheDice({ world, user, state }: Scope<Village>): boolean {
  const turn = whoseTurn(world, state);
  return turn !== undefined && (user.isGM || user.id === turn);
}

function passDice({ world, state }: Turn<Village>): void {
  Object.assign(state.village, { lastTurn: whoseTurn(world, state) ?? "", rolled: null });
}

function mustHaveRoom({ villagers }: Village, more: number): void {
  if (Object.keys(villagers).length + more > LIMITS.villagers)
    refuse("village.refused.full", { limit: LIMITS.villagers });
}

/** The newest of that name, spelt exactly so if there is one. */
function villagerNamed({ villagers }: Village, name: string, except?: string): string {
  const others = inOrder(villagers).filter(([id]) => id !== except);
  const found =
    others.findLast(([, each]) => each.name === name) ?? others.findLast(([, each]) => isSameText(each.name, name));
  return found?.[0] ?? refuse(name ? "village.refused.stranger" : "village.refused.noTie", { name });
}

async function growUp({ dice }: Turn<Village>, minors: readonly Villager[]): Promise<void> {
  const faces: number[] = [];
  for (let done = 0; done < minors.length; done += MINORS_A_ROLL)
    faces.push(...(await dice.roll(6 * Math.min(MINORS_A_ROLL, minors.length - done), 6)));
  for (const [nth, minor] of minors.entries()) {
    minor.scores = scoresFrom((ability, index) =>
      Math.min(minor.scores[ability] + (faces[6 * nth + index] ?? 1), HIGHEST_SCORE),
    );
    minor.isMinor = false;
  }
}

export function storyOf({ villagers }: Village, { occupation, want, tie, other }: Villager) {
  const relation = [tie, villagers[other ?? ""]?.name].filter(Boolean).join(" ");
  return [occupation, want && phrase("village.wants", { want }), relation].filter((each) => each !== "");
}

export const moves = {
  /** By default, everyone who is online. */
  begin: move({
    payload: v.object({ ...v.partial(customsForm).entries, players: v.optional(v.array(keySchema)) }),
    may: (scope) => isGM(scope) && !whoseTurn(scope.world, scope.state),
    make({ world, state, log, resurface }, { players: asked, ...customs }) {
      const players = world.users().flatMap(({ id, online }) => ((asked?.includes(id) ?? online) ? id : []));
      if (players.length === 0) refuse("village.refused.nobody");
      Object.assign(state.village, customs, { players, lastTurn: "" });
      log("village.log.began");
      resurface();
    },
  }),

  set: settingMove(v.partial(customsForm), isGM, (state: Village) => state.village, "village.log.set"),

  roll: move({
    payload: NO_PAYLOAD,
    may: (scope) => hasTheDice(scope) && !scope.state.village.rolled,
    async make({ world, state, dice, log }) {
      const { village } = state;
      mustHaveRoom(state, 1);
      const isMinor = village.isGenerational && village.rolls % 2 === 1;
      const each = isMinor ? 2 : 3;
      const faces = await dice.rollOpenly(6 * each, 6);
      const others = Object.values(state.villagers).map(({ name }) => name);
      // The suggested ties, such as "spouse of" and "child of", suit only a tie to an adult.
      const adults = Object.values(state.villagers).flatMap(({ name, isMinor }) => (isMinor ? [] : name));
      const hasTable = !isMinor && world.rollTables().some(({ uuid }) => uuid === village.table);
      const drawn = hasTable ? (await dice.draw(village.table)).slice(0, LIMITS.note) : "";
      const suggest = async (list: Parameters<typeof suggestions.rows>[1], except?: readonly string[]) =>
        (await suggestions.draw({ world, dice }, list, except)) ?? dice.pick(suggestions.rows(world, list));
      village.rolls += 1;
      village.rolled = {
        isMinor,
        scores: scoresFrom((_, index) => sum(faces.slice(index * each, (index + 1) * each))),
        name: await suggest("names", others),
        occupation: drawn || (await suggest(isMinor ? "chores" : "occupations")),
        want: await suggest("wants"),
        tie: adults.length > 0 ? await suggest(isMinor ? "childTies" : "ties") : "",
        other: adults.length > 0 ? await dice.pick(adults) : "",
      };
      log("village.log.rolled");
    },
  }),

  describe: move({
    payload: describingForm,
    may: (scope) => hasTheDice(scope) && scope.state.village.rolled !== null,
    make(turn, { other, ...card }) {
      const { world, state } = turn;
      const { scores, isMinor } = state.village.rolled ?? refuse("core.refused.stale");
      const isFirst = Object.keys(state.villagers).length === 0;
      mustHaveRoom(state, 1);
      if (!card.occupation || !card.want) refuse("village.refused.incomplete");
      if (!isFirst && !card.tie) refuse("village.refused.noTie");
      const origin = { serial: nextSerial(state.villagers), by: whoseTurn(world, state), since: world.clock().now };
      state.villagers[turn.newId()] = {
        ...card,
        ...origin,
        scores,
        isMinor,
        tie: isFirst ? "" : card.tie,
        other: isFirst ? null : villagerNamed(state, other),
      };
      passDice(turn);
      turn.log("village.log.described", { name: card.name });
    },
  }),

  /** Scores that were rolled go to the next player, so that passing is no way to roll again. */
  pass: move({
    payload: NO_PAYLOAD,
    may: hasTheDice,
    make({ world, state, log }) {
      state.village.lastTurn = whoseTurn(world, state) ?? "";
      log("village.log.passed", { name: userName(world, state.village.lastTurn) });
    },
  }),

  close: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && scope.state.village.players.length > 0,
    make({ state, log }) {
      state.village.players = [];
      log("village.log.closed");
    },
  }),

  edit: onVillager(
    v.partial(describingForm),
    ({ user }, { by }) => user.isGM || user.id === by,
    (villager, { other, ...card }, { state, subject, log }) => {
      Object.assign(villager, card);
      if (other !== undefined) villager.other = other ? villagerNamed(state, other, subject) : null;
      log("village.log.edited", { name: villager.name });
    },
  ),

  override: onVillager(v.partial(scoresForm), isGM, (villager, scores, { log }) => {
    villager.scores = scoresFrom((ability) => scores[ability] ?? villager.scores[ability]);
    villager.isOverridden = true;
    log("village.log.overridden", { name: villager.name });
  }),

  /** Ties to them keep their name. */
  remove: onVillager(NO_PAYLOAD, isGM, ({ name }, _, { state, subject, log }) => {
    delete state.villagers[subject];
    for (const each of Object.values(state.villagers).filter(({ other }) => other === subject))
      Object.assign(each, { other: null, tie: `${each.tie} ${name}`.trim().slice(0, LIMITS.note) });
    log("village.log.removed", { name });
  }),

  growUp: move({
    payload: NO_PAYLOAD,
    subject: "villager, or none for every minor",
    may: (scope, id) =>
      isGM(scope) &&
      (id
        ? scope.state.villagers[id]?.isMinor === true
        : Object.values(scope.state.villagers).some(({ isMinor }) => isMinor)),
    async make(turn) {
      const minors = inOrder(turn.state.villagers).flatMap(([id, villager]) =>
        villager.isMinor && (!turn.subject || id === turn.subject) ? villager : [],
      );
      await growUp(turn, minors);
      turn.log("village.log.grown", { count: minors.length, name: minors[0]?.name ?? "" });
      const played = minors.flatMap(({ name, actor }) => (actor && turn.world.actor(actor) ? name : []));
      if (played.length > 0) turn.log("village.log.sheetsBehind", { names: played });
    },
  }),

  play: onVillager(
    v.object({ player: line() }),
    ({ world }, { actor }) => !actor || !world.actor(actor),
    (villager, { player }, turn) => {
      const { name, scores, occupation, want } = villager;
      const story = storyOf(turn.state, villager).map((line) => turn.world.say(line));
      const flags = { villager: { id: turn.subject, occupation, want } };
      villager.actor = turn.createActor({ name, owner: playerMeant(turn, player), scores, story, flags });
      turn.log("village.log.played", { name });
    },
  ),

  import: {
    ...move({
      payload: v.object({ villagers: v.pipe(v.array(importedSchema), v.minLength(1), v.maxLength(LIMITS.villagers)) }),
      may: isGM,
      make({ state, newId, log }, { villagers }) {
        mustHaveRoom(state, villagers.length);
        const [first, ids] = [nextSerial(state.villagers), villagers.map(newId)];
        for (const [index, villager] of villagers.entries()) {
          const other = villager.other === index ? null : (ids[villager.other ?? -1] ?? null);
          state.villagers[ids[index] ?? ""] = { ...villager, serial: first + index, other };
        }
        log("village.log.imported", { count: villagers.length });
      },
    }),
    isImport: true,
  },

  clear: move({
    payload: NO_PAYLOAD,
    may: (scope) => isGM(scope) && Object.keys(scope.state.villagers).length > 0,
    make({ state, log }) {
      state.villagers = {};
      log("village.log.cleared");
    },
  }),
};
