import { isTree, same, type Tree } from "../change";
import { sealedSeats } from "../secrets/seals";
import type { Loaded } from "../storage/load";
import { viewScopeOf, type Viewer } from "../view/scope";
import { may } from "./gate";

export interface AllowedMove {
  move: string;
  /** The seat or entry that it may be made on, or "". */
  subject: string;
  /** What its buttons send, where the card has several for it. */
  payloads: Tree[];
}

const ENGINE_MOVES = ["seal", "show", "unshare", "abandon", "takeUp"];

/** Seats and entries are the keys of a state's lists, or are named by their `seat`. */
function subjectsIn(value: unknown, depth = 0): string[] {
  const parts: [string, unknown][] =
    typeof value === "object" && value !== null && depth < 4 ? Object.entries(value) : [];
  return parts.flatMap(([key, part]) => [
    ...(key === "seat" && typeof part === "string" ? [part] : []),
    ...(isTree(part) ? [key] : []),
    ...subjectsIn(part, depth + 1),
  ]);
}

/** What this user may do now, by the gate's own answer. A move that takes any subject is listed with those on its card. */
export function allowedMoves(viewer: Viewer, loaded: Loaded): AllowedMove[] {
  const { world, user } = viewer;
  const { procedure, state } = loaded;
  const [scope, offered] = [viewScopeOf(viewer, loaded), new Map<string, AllowedMove>()];
  const note = (move: string, subject = "", payload?: Tree) => {
    const offer = scope.offer(move, subject, payload);
    const known = offered.get(`${move} ${subject}`) ?? { move, subject, payloads: [] };
    if (offer) offered.set(`${move} ${subject}`, { ...known, payloads: [...known.payloads, payload ?? {}] });
    return offer;
  };
  procedure.view?.({ ...scope, offer: note });

  const subjects = [...new Set([...subjectsIn(state), ...sealedSeats(loaded).map(({ seat }) => seat)])];
  for (const move of [...Object.keys(procedure.moves), ...ENGINE_MOVES]) {
    const takesAny = may(world, user, loaded, move, "no such subject");
    for (const subject of takesAny ? [""] : ["", ...subjects])
      if (!offered.has(`${move} ${subject}`)) note(move, subject);
  }
  return [...offered.values()].map(({ payloads, ...each }) => {
    const distinct = payloads.filter((payload, index) => payloads.findIndex((other) => same(other, payload)) === index);
    return { ...each, payloads: same(distinct, [{}]) ? [] : distinct };
  });
}
