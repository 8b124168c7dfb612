import * as v from "valibot";
import { same } from "../../engine/change";
import { uuidSchema } from "../../engine/input";
import { attempt, load } from "../../engine/load";
import { panel } from "../../engine/panel";
import { refuse } from "../../engine/phrase";
import { NO_PAYLOAD } from "../../engine/procedure";
import { actsOf, screen, type Desk } from "../../engine/screen";
import { look } from "../../engine/sight";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../../parts/setup";
import { battle, suggestion } from "./battle";
import { lineOfBattle, mustBeLegal, scatter, toPlace } from "./deploy";
import { isSide } from "./command";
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

function battles({ world }: Desk): string[] {
  return world
    .livePlays()
    .flatMap(({ procedure, uuid }) => (procedure === battle.id ? [uuid] : []))
    .reverse();
}

function shownOf(desk: Desk, draft: Draft): string | undefined {
  return battles(desk).find((uuid) => uuid === draft.shown) ?? battles(desk)[0];
}

/** What was in hand belongs to the position in which it was picked up. */
function seatAt(desk: Desk, draft: Draft, uuid: string): Draft["seats"][string] {
  const { step } = load(desk.world, battle, uuid).head;
  const { plans = {}, facing, ...grip } = draft.seats[uuid] ?? {};
  return { ...(draft.seats[uuid]?.step === step && grip), plans, facing, step };
}

function sit(desk: Desk, draft: Draft) {
  const uuid = shownOf(desk, draft) ?? refuse("core.refused.gone");
  return { sight: look(desk, battle, uuid), seat: (draft.seats[uuid] = seatAt(desk, draft, uuid)) };
}

const keptSchema = v.object({
  ...v.partial(v.object({ white: armyForm, black: armyForm, terms: termsForm })).entries,
  seats: v.record(
    uuidSchema,
    v.object({ facing: v.optional(sideSchema), plans: v.record(sideSchema, placementSchema.entries.squares) }),
  ),
});

/** Armies that have been mustered for no battle yet, and pieces that have been arranged and not sealed. */
function unsentIn(draft: Draft, desk: Desk) {
  const seats = battles(desk).flatMap((uuid) => {
    const { facing, plans = {} } = draft.seats[uuid] ?? {};
    const unsealed = SIDES.filter((side) => {
      const seal = plans[side] && attempt(() => look(desk, battle, uuid).seal(side)).value;
      return seal && !same(seal.choice, { squares: plans[side] });
    });
    const kept = { facing, plans: Object.fromEntries(unsealed.map((side) => [side, plans[side]])) };
    return unsealed.length > 0 ? [[uuid, kept] as const] : [];
  });
  const isMustering = desk.user.isGM && (draft.isAnother || battles(desk).length === 0);
  if (!isMustering && seats.length === 0) return undefined;
  const { white, black, terms } = draft;
  return { ...(isMustering && { white, black, terms }), seats: Object.fromEntries(seats) };
}

const sideNamed = (side: string): Side => (isSide(side) ? side : refuse("core.refused.notNow"));

const boardActs = {
  show: act({ payload: NO_PAYLOAD, run: (draft, _, __, uuid) => void (draft.shown = uuid) }),
  face: act({
    payload: v.object({ side: sideSchema }),
    run: (draft, { side }, desk) => void Object.assign(sit(desk, draft).seat, { facing: side, picked: undefined }),
  }),
  pick: act({
    payload: v.object({ square: v.string() }),
    run(draft, { square }, desk) {
      const { seat } = sit(desk, draft);
      seat.picked = square && square !== seat.picked ? square : undefined;
    },
  }),
  suggest: act({
    payload: NO_PAYLOAD,
    async run(draft, _, desk) {
      const { sight, seat } = sit(desk, draft);
      seat.hint = await suggestion(sight.state, desk.breathe);
      seat.picked = seat.hint.from;
    },
  }),
  // Onto another of the army's pieces, the two change places.
  place: act({
    payload: v.object({ from: squareSchema, to: squareSchema }),
    run(draft, { from, to }, desk, subject) {
      const { sight, seat } = sit(desk, draft);
      const side = sideNamed(subject);
      const moved = Object.entries(planOf(sight, side, seat.plans)).map(
        ([id, square]) => [id, square === from ? to : square === to ? from : square] as const,
      );
      mustBeLegal(sight.state, side, (seat.plans[side] = Object.fromEntries(moved)));
      seat.picked = undefined;
    },
  }),
  arrange: act({
    payload: v.object({ atRandom: v.boolean() }),
    async run(draft, { atRandom }, desk, subject) {
      const { sight, seat } = sit(desk, draft);
      const side = sideNamed(subject);
      const ids = toPlace(sight.state, side).map(([id]) => id);
      // Only a draft, so no referee need roll for it.
      const pick = <T>(items: readonly T[]) =>
        Promise.resolve(items[Math.floor(Math.random() * items.length)] ?? refuse("core.refused.notNow"));
      seat.plans[side] = atRandom ? await scatter(sight.state, side, ids, {}, pick) : lineOfBattle(sight.state, side);
      seat.picked = undefined;
    },
  }),
};

export const massCombatScreen = screen({
  size: { width: 820, height: 670 },
  options: v.object({ battle: v.optional(v.string()), army: v.optional(v.pick(armyForm, ["name", "weaklings"])) }),
  open(desk, { battle: shown, army }, earlier: Draft | undefined): Draft {
    const mustering = muster(desk, earlier);
    const white = { ...mustering.white, ...army };
    return { ...mustering, white, shown, seats: earlier?.seats ?? {}, isAnother: army !== undefined };
  },
  optionsFor: (_, { uuid }) => ({ battle: uuid }),
  keeping: { schema: keptSchema, of: unsentIn },
  acts: { ...musterActs, ...setupActs<Draft>((desk) => ({ roster: muster(desk).roster })), ...boardActs },
  moved(draft, move) {
    setupMoved(draft, move);
    if (move === "start") draft.shown = undefined;
  },
  view(desk, draft) {
    const shown = shownOf(desk, draft);
    const boards = (shown ? [shown] : []).map((uuid) =>
      panel(desk, battle, uuid, (sight) => ({
        template: "mass-combat/battle",
        view: battleView(sight, seatAt(desk, draft, uuid)),
      })),
    );
    const others = battles(desk).map((uuid) => ({
      label: desk.world.nameOf(uuid),
      isActive: uuid === shown,
      send: { act: "show", subject: uuid },
    }));
    return {
      chips: others.length > 1 && others,
      ...setupOrPlays(desk, draft, battle, () => musterView(desk, draft), boards),
    };
  },
});
