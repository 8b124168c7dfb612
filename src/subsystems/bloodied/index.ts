import { attempt, CAMPAIGN, defineSubsystem, look, offerOn, v } from "../../sdk";
import { controls } from "../../sdk/forms";
import { isUnique } from "../../sdk/people";
import {
  choose,
  leftOutWords,
  NOT_CHARACTERS,
  NOT_FALLEN,
  panel,
  screen,
  WITH_HIDDEN,
  type Bar,
  type Client,
} from "../../sdk/windows";
import { custom, customForm, namesFor, planFor, splitOn } from "./custom";
import { ID } from "./rules";
import { isDoomed, splitView, tracks } from "./tracks";

const WITH_ACTOR: Bar = (_, { uuid }) => (isUnique(uuid) ? undefined : "noActor");

function npcsIn(client: Client, ...more: Bar[]) {
  const { picks, leftOut } = choose(
    client,
    ["selected", "tracked"],
    [NOT_CHARACTERS, WITH_ACTOR, ...more],
    WITH_HIDDEN,
  );
  return { uuids: [...new Set(picks.flatMap(({ uuid }) => uuid ?? []))], leftOut };
}

function tokensView(client: Client) {
  const [{ world }, { uuids, leftOut }] = [client, npcsIn(client)];
  return panel(client, custom, CAMPAIGN, ({ state, offer }) => {
    const names = namesFor(world, uuids);
    const rows = uuids.map((uuid) => {
      const own = splitOn(world, uuid);
      const { split, problem } = own ? { split: own, problem: undefined } : planFor(world, uuid);
      const call = own && attempt(() => look(client, tracks, uuid).offer("call")).value;
      return {
        ...(split && splitView(world, uuid, { ...split, name: names.get(uuid) ?? split.name })),
        uuid,
        problem,
        isSplit: !!own,
        original: split?.original.max,
        call,
      };
    });
    const offerFor = (move: "split" | "restore", isSplit: boolean) => {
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

export const bloodied = defineSubsystem({
  id: ID,
  order: 220,
  group: "fight",
  icon: "droplet",
  procedures: [tracks, custom],
  screen: screen({
    size: { width: 700, height: 520 },
    options: v.object({}),
    open: () => ({}),
    acts: {},
    view: (client) => ({ tokens: client.user.isGM && tokensView(client) }),
  }),
  acts: {
    split(client) {
      const uuids = npcsIn(client, NOT_FALLEN).uuids.filter((uuid) => !splitOn(client.world, uuid));
      return uuids.length > 0 ? [offerOn(client, custom, CAMPAIGN, "split", "", { uuids })] : [];
    },
  },
  countsSpareDamage: (world, uuid) => !world.actor(uuid)?.original && splitOn(world, uuid)?.rolled === null,
  reflex(viewer, uuid, event) {
    const { world } = viewer;
    // A transformed copy has the original's flags, and hit points of its own.
    if (world.actor(uuid)?.original) return undefined;
    if (event === "changed") {
      const scope = splitOn(world, uuid) && look(viewer, tracks, uuid);
      return scope ? scope.offer(isDoomed(scope) ? "roll" : "call") : undefined;
    }
    const rules = attempt(() => look(viewer, custom, CAMPAIGN)).value;
    const isWanted = rules?.state.bloodiedRules.isAutomatic && !splitOn(world, uuid) && planFor(world, uuid).split;
    return isWanted ? rules.offer("split", "", { uuids: [uuid] }) : undefined;
  },
});
