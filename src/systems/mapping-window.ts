import * as v from "valibot";
import { ownPaths } from ".";
import { isTree } from "../engine/change";
import { actsOf, screen } from "../engine/definition/screen";
import { phrase, type Word } from "../engine/phrase";
import { panel } from "../engine/view/panel";
import { CAMPAIGN } from "../engine/world";
import { castActs, castView, firstActor, type Casting } from "../parts/people/cast";
import { mapping, tidyPath } from "./mapping";
import { MAPPED_UNDER, mappedIn, readPath } from "./paths";
import { at, numberAt, textAt } from "./read";

const DEEPEST = 4;
const MOST_SUGGESTED = 400;

interface Draft extends Casting {
  /** The path that is being typed, for the preview. */
  typing: { fact: string; text: string } | undefined;
}

function leavesOf(node: unknown, path: string[] = []): { path: string; value: string }[] {
  if (!isTree(node) || path.length >= DEEPEST) return [];
  return Object.keys(node).flatMap((key) => {
    const dice = /^\d*d\d+.{0,9}$/.exec(textAt(node, key) ?? "")?.[0];
    const value = typeof node[key] === "boolean" ? node[key] : (numberAt(node, key) ?? dice);
    const here = [...path, key];
    return value === undefined ? leavesOf(node[key], here) : [{ path: here.join("."), value: String(value) }];
  });
}

function shown(value: number | boolean | undefined): Word | undefined {
  if (typeof value === "boolean") return phrase(value ? "core.yes" : "core.no");
  return value === undefined ? undefined : String(value);
}

export const mappingScreen = screen({
  size: { width: 760, height: 680 },
  options: v.object({}),
  open: (client, _, earlier: Draft | undefined): Draft => ({
    actor: firstActor(client, undefined, earlier),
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
  view(client, draft) {
    const cast = castView(client, "facts", draft);
    const actor = cast.actor && client.world.liveActor(cast.actor);
    const system = at(actor, "system");
    const usual = ownPaths(client.world.system(), { type: textAt(actor, "type") ?? "", system, items: [] });
    const facts = cast.actor ? client.world.facts(cast.actor) : {};
    const form = panel(client, mapping, CAMPAIGN, ({ state, offer }) => ({
      template: "system/paths",
      view: {
        send: offer("map"),
        suggestions: leavesOf(system).slice(0, MOST_SUGGESTED),
        groups: Object.entries(MAPPED_UNDER).map(([heading, mapped]) => ({
          heading,
          rows: mapped.map((fact) => {
            const path = draft.typing?.fact === fact ? tidyPath(draft.typing.text) : state.paths[fact];
            const value = shown(path ? readPath(system, fact, path) : mappedIn(facts, fact));
            return { fact, saved: state.paths[fact], usual: usual[fact], value, isMapped: Boolean(path) };
          }),
        })),
      },
    }));
    return { cast, form };
  },
});
