import {
  defineRecord,
  isGM,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  THE_GM,
  USER,
  v,
  type World,
} from "../../sdk";
import { line } from "../../sdk/forms";
import { personView, playerMeant } from "../../sdk/people";
import { mustBeWhole } from "./origin";
import { ID, originSchema, proseOf } from "./sentences";
import { sketch } from "./sketch";

const move = movesOf<object>();

function offersIn(world: World) {
  return world.users().flatMap((user) => {
    const own = recordOf(world, sketch, USER + user.id);
    return own?.isSketchOffered ? [{ user, told: own.originSketch }] : [];
  });
}

/** Only a GM makes an actor, so players' finished pages wait here. */
export const cradle = defineRecord({
  id: "cradle",
  subsystem: ID,
  home: "world",
  private: true,
  format: 1,
  schema: v.object({}),
  moves: {
    /** A GM's own page is for the player whom they name. */
    create: move({
      payload: v.object({ player: line() }),
      subject: "user’s id",
      may: (scope, id) =>
        isGM(scope) && (id === scope.user.id || offersIn(scope.world).some(({ user }) => user.id === id)),
      make(turn, { player }) {
        const { world, user, subject } = turn;
        const own = turn.edit(sketch, USER + subject) ?? refuse("core.refused.gone");
        const told = own.originSketch;
        mustBeWhole(world, told, true);
        const owner = subject === user.id ? playerMeant(turn, player) : subject;
        turn.createActor({
          name: told.name,
          owner,
          scores: null,
          story: proseOf(world, told),
          flags: { origin: told },
        });
        own.originSketch = v.parse(originSchema, {});
        own.isSketchOffered = false;
        own.sketchAnswer = { name: told.name, isMade: true };
        turn.log("origins.log.created", { name: told.name });
      },
    }),

    decline: move({
      payload: NO_PAYLOAD,
      subject: "user’s id",
      may: (scope, id) => isGM(scope) && offersIn(scope.world).some(({ user }) => user.id === id),
      make({ edit, subject, log }) {
        const own = edit(sketch, USER + subject) ?? refuse("core.refused.gone");
        own.isSketchOffered = false;
        own.sketchAnswer = { name: own.originSketch.name, isMade: false };
        log("origins.log.declined");
      },
    }),
  },
  awaited: ({ world }) => offersIn(world).map(({ user, told }) => ({ ...THE_GM, occasion: `${user.id} ${told.name}` })),
  title: () => phrase("origins.waiting"),
  view: ({ world, offer }) => ({
    offers: offersIn(world).map(({ user, told }) => ({
      id: user.id,
      player: user.name,
      person: personView(world, { name: told.name, uuid: null }),
      prose: proseOf(world, told),
      create: offer("create", user.id),
      decline: offer("decline", user.id),
    })),
  }),
});
