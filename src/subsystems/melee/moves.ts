import {
  entryAt,
  isGM,
  keySchema,
  movesOf,
  NO_PAYLOAD,
  refuse,
  v,
  type Schema,
  type Scope,
  type Turn,
} from "../../sdk";
import { isIn, mayPlay, sideSchema, sidesIn, standing, traitsIn, type CombatMove } from "../../sdk/combat";
import { entryMoves, line, toggle, wholeNumber } from "../../sdk/forms";
import { brawlerAt, cancel, land, mayScrap, scrap, undecided } from "./blows";
import { resume } from "./interruptions";
import { candidates, eventOf, interruptionOn, reinforcementsFor } from "./omens";
import { traitsForm, type Brawler, type Melee } from "./state";
import { act, attack } from "./turns";

const move = movesOf<Melee>();
const onBrawler = entryMoves("seat", (melee: Melee) => melee.fighters);

/** An action by whoever's token is out. A sudden turn is only for attacking. */
function action<Payload>(
  payload: Schema<Payload>,
  make: (brawler: Brawler, payload: Payload, turn: Turn<Melee>) => void,
  may: (melee: Melee, brawler: Brawler) => boolean = ({ turn }) => !turn?.isSudden,
) {
  return move({
    payload,
    may(scope) {
      const brawler = scope.state.turn && brawlerAt(scope.state, scope.state.turn.seat);
      return !!brawler && mayPlay(scope, brawler) && may(scope.state, brawler);
    },
    make: (turn, given) => make(brawlerAt(turn.state, turn.state.turn?.seat), given, turn),
  });
}

function beginning(
  stance: NonNullable<Brawler["stance"]>,
  may: (melee: Melee, brawler: Brawler) => boolean = () => true,
) {
  return action(
    NO_PAYLOAD,
    (brawler, _, turn) => {
      // Whoever slips away from hiding is not seen doing it.
      act(turn, brawler, { cover: stance === "fleeing" });
      brawler.stance = stance;
      turn.log(`melee.log.${stance}`, { name: brawler.name });
    },
    (melee, brawler) => !melee.turn?.isSudden && may(melee, brawler),
  );
}

const isInterrupted = (scope: Scope<Melee>) => isGM(scope) && !scope.state.ending && scope.state.interruption !== null;
const interruptionOf = ({ interruption }: Melee) => interruption ?? refuse("core.refused.stale");
const hasAuthority = ({ interruption }: Melee) => interruption !== null && eventOf(interruption) === "authority";

export const moves = {
  attack: action(
    v.object({ target: keySchema }),
    (brawler, { target }, turn) => {
      const quarry = entryAt(turn.state.fighters, target);
      if (quarry?.status !== "up" || quarry.side === brawler.side) refuse("fray.refused.noTarget");
      attack(turn, turn.state.turn?.seat ?? "", target);
    },
    () => true,
  ),

  /** With no ward, the defender is asked at each attack. */
  defend: action(v.object({ ward: v.optional(v.nullable(keySchema), null) }), (brawler, { ward }, turn) => {
    const own = brawler.thisRound;
    const warded = ward === null ? undefined : (entryAt(turn.state.fighters, ward) ?? refuse("fray.refused.noTarget"));
    const mayBank = own.defence?.mayBank ?? (traitsIn(traitsForm, brawler).shield && !own.turns);
    act(turn, brawler, { defence: true });
    own.defence = { ward, mayBank };
    turn.log(warded && warded !== brawler ? "melee.log.guards" : "melee.log.defends", {
      name: brawler.name,
      ward: warded?.name ?? "",
    });
  }),

  flee: beginning("fleeing"),
  hide: beginning("hiding", (_, { status }) => status === "up"),
  cast: beginning("casting", ({ options }, { stance }) => options.slowSpells && stance !== "casting"),

  parley: action(NO_PAYLOAD, (brawler, _, turn) => {
    const { state, log } = turn;
    const isHeard = state.scene.isAwed && brawler.isPc && !brawler.thisRound.turns;
    state.parley = isHeard ? null : (state.turn?.seat ?? null);
    act(turn, brawler);
    if (isHeard) state.ending = { how: "truce", winner: null };
    log(isHeard ? "melee.log.awed" : "melee.log.parleys", { name: brawler.name });
  }),

  /** Anything else that takes as long as a punch, such as staying hidden, or a spell that is no attack. */
  pass: action(
    v.object({ deed: line() }),
    (brawler, { deed }, turn) => {
      act(turn, brawler, { cover: true });
      turn.log(deed ? "melee.log.does" : "melee.log.passes", { name: brawler.name, deed });
    },
    () => true,
  ),

  answer: move({
    payload: v.object({ agrees: toggle(true) }),
    may: (scope) => isGM(scope) && !scope.state.ending && scope.state.parley !== null,
    make({ state, log, nextStep }, { agrees }) {
      state.parley = null;
      if (agrees) state.ending = { how: "truce", winner: null };
      log(agrees ? "melee.log.parleyAgreed" : "melee.log.parleyDenied");
      nextStep();
    },
  }),

  block: onBrawler(
    v.object({ blocks: toggle(true) }),
    (scope, brawler) => mayPlay(scope, brawler) && undecided(scope.state).some(([, each]) => each === brawler),
    (brawler, { blocks }, turn) => {
      if (!blocks) {
        turn.state.blow?.declined.push(turn.subject);
        return turn.log("melee.log.holds", { name: brawler.name });
      }
      cancel(turn, brawler);
      turn.nextStep();
    },
  ),

  scrap: onBrawler(
    v.object({ scraps: toggle(true) }),
    (scope, brawler) => {
      const { blow } = scope.state;
      return (
        !!blow?.isPastDefence &&
        brawlerAt(scope.state, blow.on) === brawler &&
        mayPlay(scope, brawler) &&
        mayScrap(scope.state, brawler)
      );
    },
    (brawler, { scraps }, turn) => {
      if (scraps) scrap(turn, brawler);
      else land(turn);
      turn.nextStep();
    },
  ),

  return: onBrawler(
    NO_PAYLOAD,
    (scope, brawler) =>
      mayPlay(scope, brawler) && brawler.status === "fled" && (brawler.fledIn ?? 0) < scope.state.round,
    (brawler, _, { log }) => {
      Object.assign(brawler, { status: "up", fate: undefined, fledIn: undefined });
      log("melee.log.returns", { name: brawler.name });
    },
  ),

  skip: onBrawler(
    NO_PAYLOAD,
    (scope, brawler) => isGM(scope) && scope.state.options.skipping && isIn(brawler),
    (brawler, _, { log }) => {
      brawler.skips = (brawler.skips ?? 0) + 1;
      log("melee.log.slowed", { name: brawler.name });
    },
  ),

  regain: onBrawler(
    NO_PAYLOAD,
    (scope, brawler) => isGM(scope) && !!brawler.lost,
    (brawler, _, { log }) => {
      brawler.lost = (brawler.lost ?? 1) - 1 || undefined;
      log("melee.log.regains", { name: brawler.name });
    },
  ),

  /** Another event, or another whom it befalls. */
  setEvent: move({
    payload: v.object({
      face: v.optional(wholeNumber(1, 12)),
      seat: v.optional(keySchema),
      side: v.optional(sideSchema),
    }),
    may: isInterrupted,
    async make(turn, { face, seat, side }) {
      const { state } = turn;
      const event = (state.interruption = face
        ? await interruptionOn(turn, face, true)
        : { ...interruptionOf(state), byGm: true });
      if (seat !== undefined)
        event.seat = candidates(state, eventOf(event)).includes(seat) ? seat : refuse("fray.refused.noTarget");
      if (side !== undefined && event.side !== null && sidesIn(state).includes(side))
        Object.assign(event, { side, count: reinforcementsFor(state, side) });
      turn.log("melee.log.eventSet");
    },
  }),

  comply: move({
    payload: v.object({ complies: toggle(true) }),
    subject: "seat, or none for every NPC",
    may(scope, seat) {
      const brawler = entryAt(scope.state.fighters, seat);
      return (
        hasAuthority(scope.state) &&
        (seat ? !!brawler && isIn(brawler) && mayPlay(scope, brawler) : isInterrupted(scope))
      );
    },
    make({ state, subject, log }, { complies }) {
      const chosen = standing(state).filter(([seat, { isPc }]) => (subject ? seat === subject : !isPc));
      for (const [seat] of chosen) interruptionOf(state).complies[seat] = complies;
      log(complies ? "melee.log.complies" : "melee.log.defies", { names: chosen.map(([, { name }]) => name) });
    },
  }),

  resume: move({ payload: NO_PAYLOAD, may: isInterrupted, make: (turn) => resume(turn, interruptionOf(turn.state)) }),
};

export type MeleeMove = keyof typeof moves | CombatMove;
