import { isTree, reversed, type Change } from "../change";
import type { Phrase } from "../phrase";
import { ownEffects } from "../storage/copies";
import { inFull } from "../storage/history";
import type { Effect, Entry } from "../storage/ledger";
import type { Loaded } from "../storage/load";
import { type World } from "../world";
import { SHEET, STATUS } from "./effect-kinds";
import { bornOf, describe, isStamp, stands } from "./effects";

/**
 * Names what a change must be undone with: the other fields of its entry, such as hit points and their maximum. A record
 * that alters a sheet goes with it, as an award does with its XP. A play is taken back whatever became of the sheets,
 * and so must be what it noted on actors.
 */
function bundling({ procedure }: Loaded, effects: Entry["effects"]): (uuid: string, change: Change) => string {
  const actorOf = (uuid: string) => uuid.replace(SHEET, "").replace(STATUS, "");
  const altered = effects.flatMap(({ uuid }) => (actorOf(uuid) === uuid ? [] : actorOf(uuid)));
  return (uuid, change) => {
    if (procedure.lifetime === "record" && altered.includes(actorOf(uuid))) return actorOf(uuid);
    const isWhole = change.path.length < 2 || change.path[0] === "leads" || [change.before, change.after].some(isTree);
    return JSON.stringify([uuid, isWhole ? change.path : change.path.slice(0, -1)]);
  };
}

interface Retraced {
  back: Omit<Effect, "id">[];
  /** The names of values that have changed since, and so stay as they are with all that belongs to them. */
  kept: Phrase[];
}

/** The way back from a move's effects. */
export function retrace(world: World, loaded: Loaded, effects: Entry["effects"]): Retraced {
  const bundleOf = bundling(loaded, effects);
  const read = effects.map(({ uuid, changes: stored }) => {
    const flags = bornOf(uuid) ? undefined : world.flags(uuid);
    const changes = stored.map((each) => inFull(flags, each) ?? each).filter((change) => !isStamp(change));
    const due = flags === undefined ? changes : changes.filter((change) => !stands(flags, change, "before"));
    return { uuid, due, moved: due.filter((change) => flags === undefined || !stands(flags, change, "after")) };
  });
  const spoilt = new Set(read.flatMap(({ uuid, moved }) => moved.map((change) => bundleOf(uuid, change))));

  const retraced: Retraced = { back: [], kept: [] };
  for (const { uuid, due } of read) {
    const [born, kept] = [bornOf(uuid), due.filter((change) => spoilt.has(bundleOf(uuid, change)))];
    const intact = due.filter((change) => !kept.includes(change));
    if (intact.length > 0) retraced.back.push({ uuid, changes: intact.map(reversed) });
    if (kept.length > 0 && (!born || world.actor(born))) retraced.kept.push(describe(world, uuid, kept));
  }
  return retraced;
}

/** A record's move is nothing but its effects. When none of them can be taken back, neither can the move. */
export function isOvertaken(world: World, loaded: Loaded, entry: Entry): boolean {
  if (loaded.procedure.lifetime !== "record" || entry.effects.length === 0) return false;
  const { back } = retrace(world, loaded, ownEffects(loaded, entry.effects));
  return back.every(({ changes }) => changes.every(({ path }) => path[0] === "leads"));
}
