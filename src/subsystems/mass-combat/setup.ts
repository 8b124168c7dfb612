import { LIMITS, offerToStart, phrase, v } from "../../sdk";
import { controls, listControl, tallyView } from "../../sdk/forms";
import { isPcActor, playersOf } from "../../sdk/people";
import { actsOf, NOT_FALLEN, rosterOf, type Client, type Roster } from "../../sdk/windows";
import { clockSeconds, piecesOf } from "./army";
import { battle, heroForm } from "./battle";
import { isSide } from "./command";
import { armyForm, GM, ID, SIDES, termsForm, type Muster, type Side } from "./state";
import { commanders } from "./view";

const roster = rosterOf(
  ID,
  heroForm,
  (_, { side }): v.InferOutput<typeof heroForm> => ({
    side: side === "hostile" ? "black" : "white",
    role: "king",
  }),
  [(world, { uuid }) => (isPcActor(world, uuid) ? undefined : "notCharacter"), NOT_FALLEN],
);

export interface Mustering extends Record<Side, Muster> {
  roster: Roster<v.InferOutput<typeof heroForm>>;
  terms: v.InferOutput<typeof termsForm>;
}
const act = actsOf<Mustering>();

/** The selected characters, under the first of their players who is online. Armies are as they were last time. */
export function muster(client: Client, earlier?: Mustering): Mustering {
  const { world } = client;
  const gathered = roster.gather(client);

  const players = gathered.members.flatMap((member) => playersOf(world, member));
  const commander = players.find((player) => world.users().some(({ id, online }) => id === player && online)) ?? GM;
  return {
    roster: gathered,
    terms: earlier?.terms ?? v.getDefaults(termsForm),
    white: earlier?.white ?? { ...v.getDefaults(armyForm), commander },
    black: earlier?.black ?? v.getDefaults(armyForm),
  };
}

export function startOptions({ roster: { members }, terms, white, black }: Mustering) {
  return { ...terms, white, black, pcs: members.map(({ name, uuid, traits }) => ({ name, uuid, ...traits })) };
}

export const musterActs = {
  ...roster.acts,
  terms: act({ payload: v.partial(termsForm), run: (draft, terms) => void Object.assign(draft.terms, terms) }),
  army: act({
    payload: v.partial(armyForm),
    run: (draft, answers, _, side) => void (isSide(side) && Object.assign(draft[side], answers)),
  }),
};

export function musterView(client: Client, draft: Mustering) {
  const armies = SIDES.map((side) => {
    const send = { act: "army", subject: side };
    const army = draft[side];
    const roles = draft.roster.members.filter(({ traits }) => traits.side === side).map(({ traits }) => traits.role);
    const counts = piecesOf(army, roles);
    return {
      side,
      fields: controls(ID, armyForm, army, send),
      commander: listControl(ID, "commander", commanders(client.world), army.commander, send),
      pieces: counts.flatMap(({ kind, count }) =>
        Array.from({ length: count.total }, () => ({
          side,
          icon: `chess-${kind}`,
          name: phrase(`mass-combat.field.${kind}`),
        })),
      ),
      tallies: counts.map(({ kind, count }) => tallyView(phrase(`mass-combat.field.${kind}`), count, send, kind)),
      clock: (army.seconds ?? clockSeconds(army)) * 1000,
      isClockSet: army.seconds !== null,
    };
  });
  return {
    armies,
    roster: roster.view(client, draft.roster),
    fields: controls(ID, termsForm, draft.terms, { act: "terms" }),
    begin: offerToStart(client, battle, startOptions(draft), {
      ...startOptions(draft),
      shelfName: SIDES.flatMap((side) => draft[side].name || [])
        .join(" – ")
        .slice(0, LIMITS.name),
    }),
  };
}
