import * as v from "valibot";
import { isTree } from "../engine/change";
import { panel } from "../engine/panel";
import { phrase, type Word } from "../engine/phrase";
import { actsOf, screen } from "../engine/screen";
import { BOOK } from "../engine/world";
import { castActs, castView, openingActor, type Casting } from "../parts/cast";
import { MAPPED, mapping, readPath, tidyPath } from "./mapping";
import { at, numberAt } from "./read";

const DEEPEST = 4;
const MOST_SUGGESTED = 400;

interface Draft extends Casting {
  /** The path that is being typed, for the preview. */
  typing: { fact: string; text: string } | undefined;
}

function leavesOf(node: unknown, path: string[] = []): { path: string; value: string }[] {
  if (!isTree(node) || path.length >= DEEPEST) return [];
  return Object.keys(node).flatMap((key) => {
    const value = typeof node[key] === "boolean" ? node[key] : numberAt(node, key);
    const here = [...path, key];
    return value === undefined ? leavesOf(node[key], here) : [{ path: here.join("."), value: String(value) }];
  });
}

function shown(value: number | boolean | undefined): Word | undefined {
  if (typeof value === "boolean") return phrase(value ? "core.yes" : "core.no");
  return value === undefined ? undefined : String(value);
}

export const mappingScreen = screen({
  size: { width: 620, height: 680 },
  options: v.object({}),
  open: (desk, _, earlier: Draft | undefined): Draft => ({
    actor: openingActor(desk, undefined, earlier),
    typing: undefined,
  }),
  acts: {
    ...castActs,
    typing: actsOf<Draft>()({
      payload: v.object({ text: v.string() }),
      run: (draft, { text }, _, fact) => void (draft.typing = { fact, text }),
    }),
  },
  moved: (draft) => void (draft.typing = undefined),
  view(desk, draft) {
    const cast = castView(desk, "facts", draft);
    const system = at(cast.actor && desk.world.liveActor(cast.actor), "system");
    const facts = cast.actor ? desk.world.facts(cast.actor) : {};
    const form = panel(desk, mapping, BOOK, ({ state, offer }) => ({
      template: "system/paths",
      view: {
        send: offer("map"),
        suggestions: leavesOf(system).slice(0, MOST_SUGGESTED),
        rows: MAPPED.map((fact) => {
          const path = draft.typing?.fact === fact ? tidyPath(draft.typing.text) : state.paths[fact];
          const value = shown(path ? readPath(system, fact, path) : facts[fact]);
          return { fact, saved: state.paths[fact], value, isMapped: Boolean(path) };
        }),
      },
    }));
    return { cast, form };
  },
});
