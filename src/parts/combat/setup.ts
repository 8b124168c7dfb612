import * as v from "valibot";
import type { Tree } from "../../engine/change";
import { address, type PlayProcedure, type Procedure } from "../../engine/definition/procedure";
import { actsOf, screen, type Client, type Pick } from "../../engine/definition/screen";
import type { Subsystem } from "../../engine/definition/subsystem";
import { hashOf } from "../../engine/hash";
import { phrase } from "../../engine/phrase";
import { running } from "../../engine/storage/load";
import type { FollowUps } from "../../engine/view/follow-ups";
import { offerToStart, viewScopeOf } from "../../engine/view/scope";
import type { World } from "../../engine/world";
import { someone } from "../people/falls";
import { isFriend, isPcActor } from "../people/person";
import { rosterOf, type Roster } from "../people/roster";
import { leftOutWords } from "../people/left-out";
import { choose, NOT_FALLEN } from "../people/selection";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../windows/setup";
import { fightOffer } from "./meeting";
import { usualOptions } from "./memory";
import { ordersEntries, recruit, type Entry, type Orders } from "./muster";
import { PARTY_SIDE, standing, type CombatState, type Kit } from "./state";
import { gradesView, optionsView, ordersView, sideControl } from "./view";

export interface Mustering extends SettingUp {
  roster: Roster<object>;
  /** By the roster's keys. */
  orders: Record<string, Orders>;
  options: Tree;
}

function entryOf({ world }: Client, { name, uuid, side }: Pick): Entry {
  return { name, uuid, side: isFriend(world, { uuid, side }) ? PARTY_SIDE : 1 };
}

/** The set-up that every quick fight shares, as the parts of a window. */
export function musterOf<State extends CombatState>(kit: Kit<State>, play: PlayProcedure<State>) {
  const roster = rosterOf(kit.subsystem, v.object({}), () => ({}), [NOT_FALLEN]);
  const act = actsOf<Mustering>();
  const usual = ({ world }: { world: World }) => {
    const stored = v.safeParse(v.partial(kit.optionsForm), usualOptions(world, kit.subsystem));
    return stored.success ? stored.output : {};
  };

  function setupView(client: Client, draft: Mustering) {
    const options: State["options"] = v.parse(kit.optionsForm, draft.options);
    const entries = draft.roster.members.map((member) => ({ ...entryOf(client, member), ...draft.orders[member.key] }));
    const recruits = entries.map((entry) => recruit(kit, client.world, options, entry));
    const sides = recruits.map(({ side }) => side);
    const list = roster.view(client, draft.roster);
    const members = recruits.map((who, index) => {
      const key = list.members[index]?.key;
      const send = { act: "orders", subject: key };
      return {
        ...ordersView(kit, client.world, options, who, send),
        key,
        side: sideControl(kit, { sideNames: {} }, sides, who.side, send),
      };
    });
    return {
      subsystem: kit.subsystem,
      roster: list,
      members,
      isOneSided: new Set(sides).size < 2,
      grades: gradesView(
        recruits.filter(({ isPc }) => !isPc),
        (payload) => ({ act: "orders", payload }),
      ),
      options: optionsView(kit, options, { act: "options" }),
      begin: offerToStart(client, play, { ...options, fighters: entries }),
    };
  }

  /** Selected tokens that are not in the newest fight yet. */
  function latecomersView(client: Client) {
    const newest = running(client.world, play).at(-1);
    if (!newest) return undefined;
    const present = Object.values(newest.state.fighters).map(({ uuid }) => uuid);
    const { picks, leftOut } = choose(
      client,
      ["selected"],
      [(world, pick) => (present.includes(pick.uuid ?? "") ? undefined : NOT_FALLEN(world, pick))],
    );
    const fighters = picks.flatMap((pick) => (pick.uuid && present.includes(pick.uuid) ? [] : entryOf(client, pick)));
    const send = fighters.length > 0 && viewScopeOf(client, newest).offer("join", "", { fighters });
    return (send || leftOut.length > 0) && { count: fighters.length, send, leftOut: leftOutWords(leftOut) };
  }

  const followUps: FollowUps = {
    encountered: fightOffer(play, (world, party, others) => ({
      ...usual({ world }),
      fighters: [party, others].flatMap((people, side) => people.map((each) => ({ ...someone(each), side }))),
    })),
    broke(viewer, broken) {
      return running(viewer.world, play).flatMap((fight) => {
        const seatsOf = (how: string) =>
          standing(fight.state).flatMap(([seat, { name }]) =>
            broken.some(
              (each) => each.fight === address(fight.target) && each.who.name === name && each.conduct === how,
            )
              ? seat
              : [],
          );
        const [fled, yielded] = [seatsOf("flees"), seatsOf("yields")];
        const seats = [...fled, ...yielded];
        const offers = [viewScopeOf(viewer, fight).offer("rout", "", { fled, yielded })];
        return seats.length > 0
          ? { id: hashOf(seats.join()), label: phrase("fray.rout", { count: seats.length }), offers }
          : [];
      });
    },
  };

  return {
    followUps,
    open: (client: Client): Mustering => ({
      isAnother: false,
      roster: roster.gather(client),
      orders: {},
      options: usual(client),
    }),
    acts: {
      ...roster.acts,
      ...setupActs<Mustering>((client) => ({ roster: roster.gather(client), orders: {} })),
      orders: act({
        payload: v.object(ordersEntries(kit)),
        run(draft, orders, { world }, subject) {
          for (const { key, uuid } of draft.roster.members)
            if (subject ? key === subject : !isPcActor(world, uuid))
              draft.orders[key] = { ...draft.orders[key], ...orders };
        },
      }),
      options: act({
        payload: v.partial(kit.optionsForm),
        run: (draft, options) => void Object.assign(draft.options, options),
      }),
    },
    view: (client: Client, draft: Mustering) => ({
      ...setupOrPlays(client, draft, play, () => setupView(client, draft)),
      latecomers: !draft.isAnother && latecomersView(client),
    }),
    defaults: (client: Client): Tree => ({
      ...usual(client),
      fighters: roster.gather(client).members.map((pick) => entryOf(client, pick)),
    }),
  };
}

export const COMBAT_WINDOW = { width: 820, height: 680 };

/** A subsystem that is a quick fight and nothing else. */
export function combatSubsystem<State extends CombatState>(
  kit: Kit<State>,
  play: PlayProcedure<State>,
  look: { icon: string; order: number },
  records: readonly Procedure[] = [],
): Subsystem {
  const { open, acts, view, defaults, followUps } = musterOf(kit, play);
  const own = screen({
    size: COMBAT_WINDOW,
    options: v.object({}),
    open,
    acts,
    moved: setupMoved,
    view,
  });
  return {
    id: kit.subsystem,
    group: "fight",
    ...look,
    procedures: [play, ...records],
    screen: own,
    defaults,
    followUps,
  };
}
