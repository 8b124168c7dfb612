import * as v from "valibot";
import type { Subsystem } from "../../engine/catalog";
import type { Tree } from "../../engine/change";
import { running } from "../../engine/load";
import type { PlayProcedure, Procedure } from "../../engine/procedure";
import { actsOf, screen, type Desk, type Pick } from "../../engine/screen";
import { offerToStart, sightOf } from "../../engine/sight";
import { isFriend, isPcActor } from "../person";
import { rosterOf, type Roster } from "../roster";
import { choose, leftOutWords, NOT_FALLEN } from "../selection";
import { setupActs, setupMoved, setupOrPlays, type SettingUp } from "../setup";
import { usualOptions } from "./memory";
import { ordersEntries, recruit, type Entry, type Orders } from "./muster";
import { PARTY_SIDE, type Fray, type Kit } from "./state";
import { gradesView, optionsView, ordersView, sideControl } from "./view";

export interface Mustering extends SettingUp {
  roster: Roster<object>;
  /** By the roster's keys. */
  orders: Record<string, Orders>;
  options: Tree;
}

function entryOf({ world }: Desk, { name, uuid, side }: Pick): Entry {
  return { name, uuid, side: isFriend(world, { uuid, side }) ? PARTY_SIDE : 1 };
}

/** The set-up that every fray shares, as the parts of a window. */
export function musterOf<State extends Fray>(kit: Kit<State>, play: PlayProcedure<State>) {
  const roster = rosterOf(kit.subsystem, v.object({}), () => ({}), [NOT_FALLEN]);
  const act = actsOf<Mustering>();
  const usual = ({ world }: Desk) => {
    const stored = v.safeParse(v.partial(kit.optionsForm), usualOptions(world, kit.subsystem));
    return stored.success ? stored.output : {};
  };

  function setupView(desk: Desk, draft: Mustering) {
    const options: State["options"] = v.parse(kit.optionsForm, draft.options);
    const entries = draft.roster.members.map((member) => ({ ...entryOf(desk, member), ...draft.orders[member.key] }));
    const recruits = entries.map((entry) => recruit(kit, desk.world, options, entry));
    const sides = recruits.map(({ side }) => side);
    const list = roster.view(desk, draft.roster);
    const members = recruits.map((who, index) => {
      const key = list.members[index]?.key;
      const send = { act: "orders", subject: key };
      return {
        ...ordersView(kit, desk.world, options, who, send),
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
      begin: offerToStart(desk, play, { ...options, fighters: entries }),
    };
  }

  /** Selected tokens that are not in the newest fight yet. */
  function latecomersView(desk: Desk) {
    const newest = running(desk.world, play).at(-1);
    if (!newest) return undefined;
    const present = Object.values(newest.state.fighters).map(({ uuid }) => uuid);
    const { picks, leftOut } = choose(
      desk,
      ["selected"],
      [(world, pick) => (present.includes(pick.uuid ?? "") ? undefined : NOT_FALLEN(world, pick))],
    );
    const fighters = picks.flatMap((pick) => (pick.uuid && present.includes(pick.uuid) ? [] : entryOf(desk, pick)));
    const send = fighters.length > 0 && sightOf(desk, newest).offer("join", "", { fighters });
    return (send || leftOut.length > 0) && { count: fighters.length, send, leftOut: leftOutWords(leftOut) };
  }

  return {
    open: (desk: Desk): Mustering => ({
      isAnother: false,
      roster: roster.gather(desk),
      orders: {},
      options: usual(desk),
    }),
    acts: {
      ...roster.acts,
      ...setupActs<Mustering>((desk) => ({ roster: roster.gather(desk), orders: {} })),
      /** With no subject, for every NPC. */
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
    view: (desk: Desk, draft: Mustering) => ({
      ...setupOrPlays(desk, draft, play, () => setupView(desk, draft)),
      latecomers: !draft.isAnother && latecomersView(desk),
    }),
    defaults: (desk: Desk): Tree => ({
      ...usual(desk),
      fighters: roster.gather(desk).members.map((pick) => entryOf(desk, pick)),
    }),
  };
}

export const FRAY_WINDOW = { width: 820, height: 680 };

/** A subsystem that is a fray and nothing else. */
export function fraySubsystem<State extends Fray>(
  kit: Kit<State>,
  play: PlayProcedure<State>,
  look: { icon: string; order: number },
  records: readonly Procedure[] = [],
): Subsystem {
  const { open, acts, view, defaults } = musterOf(kit, play);
  const own = screen({
    size: FRAY_WINDOW,
    options: v.object({}),
    open,
    acts,
    moved: setupMoved,
    view,
  });
  return { id: kit.subsystem, ...look, procedures: [play, ...records], screen: own, defaults };
}
