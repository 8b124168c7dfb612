import { LIMITS, phrase, same, type Turn } from "../../sdk";
import { enlist, MOST_SIDES, PARTY_SIDE, putOut, sideName, sidesIn, standing, type Orders } from "../../sdk/combat";
import { tokensOf } from "./bag";
import { kit } from "./kit";
import { eventName, eventOf, type Event } from "./omens";
import type { Brawler, Interruption, Melee } from "./state";

/** Newcomers are fighters like any other, and so have names that are text. */
async function arrive(turn: Turn<Melee>, who: string, count: number, orders: Orders): Promise<void> {
  const { world, state } = turn;
  const all = Object.values(state.fighters);
  const side = orders.side ?? Math.min(Math.max(...all.map((each) => each.side)) + 1, MOST_SIDES - 1);
  if (orders.side === undefined) state.sideNames[`s${side}`] = phrase(`melee.faction.${who}`);
  const entry = { name: world.say(phrase(`melee.newcomer.${who}`)), uuid: null, armed: true, ...orders, side };
  await enlist(
    kit,
    turn,
    state,
    Array.from({ length: Math.min(count, LIMITS.roster - all.length) }, () => entry),
  );
}

function loseToken(brawler: Brawler): void {
  if (tokensOf(brawler).total > 0) brawler.lost = (brawler.lost ?? 0) + 1;
}

type Effect = (turn: Turn<Melee>, interruption: Interruption, brawler: Brawler | undefined) => unknown;

const EFFECTS: Record<Event, Effect> = {
  bystander: () => undefined,
  beast: (turn) => arrive(turn, "beast", 1, { grade: "elite" }),
  trip(_, __, brawler) {
    if (brawler && tokensOf(brawler).total > 1) loseToken(brawler);
    else if (brawler) brawler.skips = (brawler.skips ?? 0) + 1;
  },
  weather: ({ state }) => (state.scene.hasWeather = true),
  fire: ({ state }) => (state.scene.isBurning = true),

  rage({ state }, { seat }, brawler) {
    if (!seat || !brawler) return;
    Object.assign(brawler, {
      status: "up",
      fate: undefined,
      lost: Math.min(brawler.lost ?? 0, tokensOf({ ...brawler, lost: 0 }).total - 1),
    });
    if (!brawler.lost || brawler.lost < 0) brawler.lost = undefined;
    state.turn = { seat, isSudden: true };
  },

  turncoat({ state }, { seat }, brawler) {
    if (!seat || !brawler) return;
    brawler.side = brawler.side === PARTY_SIDE ? (sidesIn(state).find((side) => side !== PARTY_SIDE) ?? 1) : PARTY_SIDE;
    state.turn = { seat, isSudden: true };
  },

  authority(turn, { complies }) {
    const { state } = turn;
    const defiant = standing(state).filter(([seat]) => !complies[seat]);
    if (defiant.length === 0) return (state.ending = { how: "truce", winner: null });
    for (const [seat, brawler] of standing(state))
      if (complies[seat]) putOut(brawler, "yielded", phrase("melee.fate.complied"));
    // More guards join those who came before, and do not fight them.
    const side = sidesIn(state).find((each) => same(sideName(state, each), phrase("melee.faction.guard")));
    return arrive(turn, "guard", Math.ceil(defiant.length / 2), { grade: "competent", side });
  },

  reinforcements(turn, { side, count }) {
    const [, like] = standing(turn.state).find(([, each]) => each.side === side && !each.isPc) ?? [];
    return arrive(turn, "help", count, {
      side: side ?? PARTY_SIDE,
      grade: like?.grade ?? "competent",
      armed: !like || like.traits.armed === true,
    });
  },

  fatigue({ state, log }) {
    for (const [, brawler] of standing(state).filter(([, { thisRound }]) => thisRound.turns)) {
      loseToken(brawler);
      if (tokensOf(brawler).total > 0) continue;
      putOut(brawler, "down", phrase("melee.fate.spent", { round: state.round }));
      log("melee.log.spent", { name: brawler.name });
    }
  },

  scavengers: ({ state }, { count }) => (state.scene.scavengers += count),
  wonder: ({ state }) => (state.scene.isAwed = true),
};

/** The event takes effect, every token goes back, and a new round begins. */
export async function resume(turn: Turn<Melee>, interruption: Interruption): Promise<void> {
  const { state } = turn;
  const event = eventOf(interruption);
  turn.log("melee.log.event", { event: eventName(turn.world, interruption), round: state.round + 1 });
  state.scene.isAwed = false;
  await EFFECTS[event](turn, interruption, state.fighters[interruption.seat ?? ""]);
  for (const brawler of Object.values(state.fighters)) brawler.thisRound = {};
  state.interruption = null;
  state.round += 1;
  turn.nextStep();
}
