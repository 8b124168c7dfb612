import {
  defineRecord,
  entryAt,
  inSecret,
  isGM,
  keySchema,
  movesOf,
  NO_PAYLOAD,
  NOBODY,
  phrase,
  refuse,
  v,
  type MoveName,
  type Outcome,
  type Schema,
  type Scope,
  type Turn,
} from "../../sdk";
import { nextSerial, settingMove, toggle } from "../../sdk/forms";
import { loreAdvice } from "./advice";
import { beliefsIn, speakersIn } from "./beliefs";
import {
  beliefForm,
  groundForm,
  ID,
  loreSchema,
  NO_GLOSS,
  secretTruth,
  truthForm,
  type Gloss,
  type Lore,
} from "./state";
import { storyOf } from "./story";
import { loreView } from "./view";

const move = movesOf<Lore>();

function onGloss<Payload>(
  payload: Schema<Payload>,
  may: (gloss: Gloss) => boolean,
  make: (gloss: Gloss, payload: Payload, turn: Turn<Lore>) => void,
) {
  return move({
    payload,
    subject: "belief",
    may: ({ world, user, state }, id) =>
      user.isGM && entryAt(beliefsIn(world, state), id) !== undefined && may(state.glosses[id] ?? NO_GLOSS),
    make: (turn, given) => make((turn.state.glosses[turn.subject] ??= { ...NO_GLOSS }), given, turn),
  });
}

const isOpen = (scope: Scope<Lore>) => isGM(scope) && scope.state.worldbuilding.isOpen;

const moves = {
  /** The first of `players` is the newest to the hobby; by default they are all the world's players. */
  begin: move({
    payload: v.object({
      ...v.partial(groundForm).entries,
      players: v.optional(v.array(keySchema)),
      first: v.optional(keySchema),
    }),
    may: (scope) => isGM(scope) && !isOpen(scope),
    make({ world, state, log, resurface }, { players: asked, first, ...ground }) {
      const all = world.users().flatMap(({ id, isGM }) => (isGM ? [] : id));
      const players = [...new Set(asked ?? all)].filter((id) => all.includes(id));
      if (players.length === 0) refuse("worldbuilding.refused.nobody");
      const start = Math.max(0, players.indexOf(first ?? ""));
      Object.assign(state.worldbuilding, ground, {
        isOpen: true,
        from: nextSerial(beliefsIn(world, state)),
        players: [...players.slice(start), ...players.slice(0, start)],
      });
      log("worldbuilding.log.began");
      resurface();
    },
  }),

  set: settingMove(v.partial(groundForm), isGM, (state: Lore) => state.worldbuilding, "worldbuilding.log.set"),

  chooseArea: move({
    payload: v.pick(groundForm, ["area"]),
    may: ({ user, state: { worldbuilding } }) =>
      user.isGM || (worldbuilding.isOpen && worldbuilding.players[0] === user.id),
    make({ state, log }, { area }) {
      state.worldbuilding.area = area;
      log("worldbuilding.log.area");
    },
  }),

  /** Swaps a player with the one before them. */
  raise: move({
    payload: NO_PAYLOAD,
    subject: "user’s id",
    may: (scope, id) => isOpen(scope) && scope.state.worldbuilding.players.indexOf(id) > 0,
    make({
      state: {
        worldbuilding: { players },
      },
      subject,
      log,
    }) {
      const index = players.indexOf(subject);
      players.splice(index - 1, 0, ...players.splice(index, 1));
      log("worldbuilding.log.seated");
    },
  }),

  close: move({
    payload: NO_PAYLOAD,
    may: isOpen,
    make({ state, log }) {
      state.worldbuilding.isOpen = false;
      log("worldbuilding.log.closed");
    },
  }),

  reword: onGloss(
    beliefForm,
    () => true,
    (gloss, { text }, { log }) => {
      gloss.wording = text;
      log("worldbuilding.log.reworded");
    },
  ),

  strike: onGloss(
    v.object({ isStruck: toggle(true) }),
    () => true,
    (gloss, { isStruck }, { log }) => {
      gloss.isStruck = isStruck;
      log(isStruck ? "worldbuilding.log.struck" : "worldbuilding.log.restored");
    },
  ),

  decide: inSecret(
    onGloss(
      v.partial(truthForm),
      ({ revealed }) => !revealed,
      (gloss, truth, turn) => {
        const before = gloss.secret ? secretTruth.read(turn, gloss.secret) : v.getDefaults(truthForm);
        gloss.secret = secretTruth.hide(turn, { ...before, ...truth });
        turn.log("worldbuilding.log.decided");
      },
    ),
  ),

  reveal: inSecret(
    onGloss(
      NO_PAYLOAD,
      ({ secret, revealed }) => secret !== null && !revealed,
      (gloss, _, turn) => {
        const truth = secretTruth.read(turn, gloss.secret ?? "");
        if (truth.verdict === "undecided" && !truth.truth) refuse("worldbuilding.refused.undecided");
        Object.assign(gloss, { revealed: truth, secret: null });
        turn.state.worldbuilding.latest = turn.subject;
        turn.log("worldbuilding.log.revealed");
        turn.resurface();
      },
    ),
  ),

  /** Every browser receives a journal, so it gets only the truths that are out. */
  export: move({
    payload: NO_PAYLOAD,
    may: isGM,
    make({ world, state, newId, publish, log }) {
      const own = state.worldbuilding;
      own.entry ||= newId();
      own.page ||= newId();
      const title = phrase("worldbuilding.known");
      publish(own.entry, own.page, {
        ...storyOf(world, state, ({ revealed }) => revealed),
        title,
        entry: title,
        order: 0,
      });
      log("worldbuilding.log.exported");
    },
  }),
};

export type LoreMove = MoveName<typeof moves>;

export const lore = defineRecord({
  id: "lore",
  subsystem: ID,
  home: "world",
  format: 1,
  schema: loreSchema,
  moves,
  outcomes: ({ state }) =>
    Object.entries(state.glosses).flatMap(([occasion, { revealed, wording, isStruck }]): Outcome | [] => {
      if (!revealed || isStruck) return [];
      const belief = wording || (state.beliefs[occasion]?.text ?? "");
      const text = phrase(`worldbuilding.told.${revealed.verdict}`, { belief, truth: revealed.truth });
      return { kind: "happened", who: NOBODY, text, isFact: true, occasion };
    }),
  upkeep: ({ world, state }) => void (state.beliefs = beliefsIn(world, state)),
  awaited({ world, state }) {
    const { isOpen, mode } = state.worldbuilding;
    const occasion = String(Object.keys(beliefsIn(world, state)).length);
    return (isOpen && mode === "table" ? speakersIn(world, state) : []).flatMap(({ user, toWait }) =>
      toWait === 0 ? [{ name: user.name, uuid: null, userId: user.id, occasion }] : [],
    );
  },
  conceal({ state }) {
    for (const [id, { isStruck }] of Object.entries(state.glosses)) if (isStruck) delete state.beliefs[id];
    state.glosses = Object.fromEntries(
      Object.entries(state.glosses).filter(([, { wording, revealed }]) => wording || revealed),
    );
  },
  title: () => phrase("worldbuilding.known"),
  advice: loreAdvice,
  view: loreView,
});
