import { attempt, begunPlays, load, look, NO_PAYLOAD, refuse, same, uuidSchema, v } from "../../sdk";
import {
  actsOf,
  panel,
  screen,
  setupActs,
  setupMoved,
  setupOrPlays,
  type Client,
  type SettingUp,
} from "../../sdk/windows";
import { battle, suggestion } from "./battle";
import { isSide } from "./command";
import { lineOfBattle, mustBeLegal, scatter, toPlace } from "./deploy";
import { muster, musterActs, musterView, type Mustering } from "./setup";
import { armyForm, placementSchema, SIDES, sideSchema, squareSchema, termsForm, type Side } from "./state";
import { battleView, planOf, type Seat } from "./view";

interface Draft extends Mustering, SettingUp {
  /** The battle on the board; by default the newest. */
  shown: string | undefined;
  /** By battle. Plans are in no document until they are sealed and revealed. */
  seats: Record<string, Seat & { step?: string }>;
}
const act = actsOf<Draft>();

function battles({ world }: Client): string[] {
  return begunPlays(world)
    .flatMap(({ procedure, uuid }) => (procedure === battle.id ? [uuid] : []))
    .reverse();
}

function shownOf(client: Client, draft: Draft): string | undefined {
  return battles(client).find((uuid) => uuid === draft.shown) ?? battles(client)[0];
}

/** What was in hand belongs to the position in which it was picked up. */
function seatAt(client: Client, draft: Draft, uuid: string): Draft["seats"][string] {
  const { step } = load(client.world, battle, uuid).head;
  const { plans = {}, facing, ...grip } = draft.seats[uuid] ?? {};
  return { ...(draft.seats[uuid]?.step === step && grip), plans, facing, step };
}

function sit(client: Client, draft: Draft) {
  const uuid = shownOf(client, draft) ?? refuse("core.refused.gone");
  return { scope: look(client, battle, uuid), seat: (draft.seats[uuid] = seatAt(client, draft, uuid)) };
}

const keptSchema = v.object({
  ...v.partial(v.object({ white: armyForm, black: armyForm, terms: termsForm })).entries,
  seats: v.record(
    uuidSchema,
    v.object({ facing: v.optional(sideSchema), plans: v.record(sideSchema, placementSchema.entries.squares) }),
  ),
});

/** Armies that have been mustered for no battle yet, and pieces that have been arranged and not sealed. */
function unsentIn(draft: Draft, client: Client) {
  const seats = battles(client).flatMap((uuid) => {
    const { facing, plans = {} } = draft.seats[uuid] ?? {};
    const unsealed = SIDES.filter((side) => {
      const seal = plans[side] && attempt(() => look(client, battle, uuid).seal(side)).value;
      return seal && !same(seal.choice, { squares: plans[side] });
    });
    const kept = { facing, plans: Object.fromEntries(unsealed.map((side) => [side, plans[side]])) };
    return unsealed.length > 0 ? [[uuid, kept] as const] : [];
  });
  const isMustering = client.user.isGM && (draft.isAnother || battles(client).length === 0);
  if (!isMustering && seats.length === 0) return undefined;
  const { white, black, terms } = draft;
  return { ...(isMustering && { white, black, terms }), seats: Object.fromEntries(seats) };
}

const sideNamed = (side: string): Side => (isSide(side) ? side : refuse("core.refused.notNow"));

const boardActs = {
  show: act({ payload: NO_PAYLOAD, run: (draft, _, __, uuid) => void (draft.shown = uuid) }),
  face: act({
    payload: v.object({ side: sideSchema }),
    run: (draft, { side }, client) => void Object.assign(sit(client, draft).seat, { facing: side, picked: undefined }),
  }),
  pick: act({
    payload: v.object({ square: v.string() }),
    run(draft, { square }, client) {
      const { seat } = sit(client, draft);
      seat.picked = square && square !== seat.picked ? square : undefined;
    },
  }),
  suggest: act({
    payload: NO_PAYLOAD,
    async run(draft, _, client) {
      const { scope, seat } = sit(client, draft);
      seat.hint = await suggestion(scope.state, client.breathe);
      seat.picked = seat.hint.from;
    },
  }),
  // Onto another of the army's pieces, the two change places.
  place: act({
    payload: v.object({ from: squareSchema, to: squareSchema }),
    run(draft, { from, to }, client, subject) {
      const { scope, seat } = sit(client, draft);
      const side = sideNamed(subject);
      const moved = Object.entries(planOf(scope, side, seat.plans)).map(
        ([id, square]) => [id, square === from ? to : square === to ? from : square] as const,
      );
      mustBeLegal(scope.state, side, (seat.plans[side] = Object.fromEntries(moved)));
      seat.picked = undefined;
    },
  }),
  arrange: act({
    payload: v.object({ atRandom: v.boolean() }),
    async run(draft, { atRandom }, client, subject) {
      const { scope, seat } = sit(client, draft);
      const side = sideNamed(subject);
      const ids = toPlace(scope.state, side).map(([id]) => id);
      // Only a draft, so no referee need roll for it.
      const pick = <T>(items: readonly T[]) =>
        Promise.resolve(items[Math.floor(Math.random() * items.length)] ?? refuse("core.refused.notNow"));
      seat.plans[side] = atRandom ? await scatter(scope.state, side, ids, {}, pick) : lineOfBattle(scope.state, side);
      seat.picked = undefined;
    },
  }),
};

export const massCombatScreen = screen({
  size: { width: 820, height: 670 },
  options: v.object({ battle: v.optional(v.string()), army: v.optional(v.pick(armyForm, ["name", "weaklings"])) }),
  open(client, { battle: shown, army }, earlier: Draft | undefined): Draft {
    const mustering = muster(client, earlier);
    const white = { ...mustering.white, ...army };
    return { ...mustering, white, shown, seats: earlier?.seats ?? {}, isAnother: army !== undefined };
  },
  optionsFor: (_, { uuid }) => ({ battle: uuid }),
  keeping: { schema: keptSchema, of: unsentIn },
  acts: { ...musterActs, ...setupActs<Draft>((client) => ({ roster: muster(client).roster })), ...boardActs },
  moved(draft, move) {
    setupMoved(draft, move);
    if (move === "start") draft.shown = undefined;
  },
  view(client, draft) {
    const shown = shownOf(client, draft);
    const boards = (shown ? [shown] : []).map((uuid) =>
      panel(client, battle, uuid, (scope) => ({
        template: "mass-combat/battle",
        view: battleView(scope, seatAt(client, draft, uuid)),
      })),
    );
    const others = battles(client).map((uuid) => ({
      label: client.world.nameOf(uuid),
      isActive: uuid === shown,
      send: { act: "show", subject: uuid },
    }));
    return {
      chips: others.length > 1 && others,
      ...setupOrPlays(client, draft, battle, () => musterView(client, draft), boards),
    };
  },
});
