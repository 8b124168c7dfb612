import * as v from "valibot";
import type { Subsystem } from "../../engine/catalog";
import { attempt } from "../../engine/load";
import { panel } from "../../engine/panel";
import { screen, WITH_HIDDEN, type Desk } from "../../engine/screen";
import { look, offerOn } from "../../engine/sight";
import { BOOK } from "../../engine/world";
import { controls } from "../../parts/field";
import { isUnique } from "../../parts/person";
import { choose, leftOutWords, NOT_CHARACTERS, NOT_FALLEN, type Bar } from "../../parts/selection";
import { custom, customForm, namesFor, planFor, splitOn } from "./custom";
import { ID } from "./rules";
import { isDoomed, splitView, tracks } from "./tracks";

const WITH_ACTOR: Bar = (_, { uuid }) => (isUnique(uuid) ? undefined : "noActor");

function npcsIn(desk: Desk, ...more: Bar[]) {
  const { picks, leftOut } = choose(desk, ["selected", "tracked"], [NOT_CHARACTERS, WITH_ACTOR, ...more], WITH_HIDDEN);
  return { uuids: [...new Set(picks.flatMap(({ uuid }) => uuid ?? []))], leftOut };
}

function tokensView(desk: Desk) {
  const [{ world }, { uuids, leftOut }] = [desk, npcsIn(desk)];
  return panel(desk, custom, BOOK, ({ state, offer }) => {
    const names = namesFor(world, uuids);
    const rows = uuids.map((uuid) => {
      const own = splitOn(world, uuid);
      const { split, problem } = own ? { split: own, problem: undefined } : planFor(world, uuid);
      const call = own && attempt(() => look(desk, tracks, uuid).offer("call")).value;
      return {
        ...(split && splitView(world, uuid, { ...split, name: names.get(uuid) ?? split.name })),
        uuid,
        problem,
        isSplit: !!own,
        original: split?.original.max,
        call,
      };
    });
    const offerFor = (move: string, isSplit: boolean) => {
      const chosen = rows.flatMap((row) => (!row.problem && row.isSplit === isSplit ? row.uuid : []));
      return chosen.length > 0 && { count: chosen.length, send: offer(move, "", { uuids: chosen }) };
    };
    const fields = controls(ID, customForm, state.bloodiedRules, offer("set"));
    return {
      template: "bloodied/tokens",
      view: {
        rows,
        fields,
        leftOut: leftOutWords(leftOut),
        split: offerFor("split", false),
        restore: offerFor("restore", true),
      },
    };
  });
}

export const bloodied: Subsystem = {
  id: ID,
  order: 220,
  icon: "droplet",
  procedures: [tracks, custom],
  screen: screen({
    size: { width: 700, height: 520 },
    options: v.object({}),
    open: () => ({}),
    acts: {},
    view: (desk) => ({ tokens: desk.user.isGM && tokensView(desk) }),
  }),
  acts: {
    split(desk) {
      const uuids = npcsIn(desk, NOT_FALLEN).uuids.filter((uuid) => !splitOn(desk.world, uuid));
      return uuids.length > 0 ? [offerOn(desk, custom, BOOK, "split", "", { uuids })] : [];
    },
  },
  countsSpareDamage: (world, uuid) => !world.actor(uuid)?.original && splitOn(world, uuid)?.rolled === null,
  reflex(viewer, uuid, event) {
    const { world } = viewer;
    // A transformed copy has the original's flags, and hit points of its own.
    if (world.actor(uuid)?.original) return undefined;
    if (event === "changed") {
      const sight = splitOn(world, uuid) && look(viewer, tracks, uuid);
      return sight ? sight.offer(isDoomed(sight) ? "roll" : "call") : undefined;
    }
    const rules = attempt(() => look(viewer, custom, BOOK)).value;
    const isWanted = rules?.state.bloodiedRules.isAutomatic && !splitOn(world, uuid) && planFor(world, uuid).split;
    return isWanted ? rules.offer("split", "", { uuids: [uuid] }) : undefined;
  },
};
