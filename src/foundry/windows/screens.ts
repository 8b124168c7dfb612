import pLimit, { type LimitFunction } from "p-limit";
import { entryAt, same } from "../../engine/change";
import { mustBeOn, procedureNamed, subsystemNamed } from "../../engine/definition/catalog";
import type { Target } from "../../engine/definition/procedure";
import type { Subsystem } from "../../engine/definition/subsystem";
import { readInput } from "../../engine/input";
import { refuse } from "../../engine/phrase";
import { characterScreen } from "../../parts/people/character";
import { hasHouseRules, houseRulesView } from "../../parts/tables/house-rules";
import { mappingScreen } from "../../systems/mapping-window";
import { onChanges, SWITCHES } from "../changes";
import { loadAll } from "../loading";
import { explain, notify } from "../words";
import { world } from "../world";
import { client } from "./client";
import { commonAct } from "./common-acts";
import { keeperOf, type Keeper } from "./kept-drafts";
import { dropSetUp, keepSetUp, keptSetUp, showsSetUp } from "./kept-set-ups";
import { TesseraeWindow } from "./window";

interface Opened {
  window: TesseraeWindow;
  draft: object;
  keeper: Keeper;
  /** An act works on a copy of the draft and puts it back, which would undo any change made meanwhile. */
  inTurn: LimitFunction;
  /** It shows the house rules. */
  isRuling?: boolean;
}

/** Kept when closed, so that a set-up is as it was left. */
const opened = new Map<string, Opened>();

type Windowed = Pick<Subsystem, "id" | "icon" | "screen"> & { isForGms?: boolean };

/** At once, or after the acts that are under way. Nobody waits for that, since the caller may be one of them. */
function changeDraft({ inTurn, window }: Opened, change: () => void): void {
  if (inTurn.activeCount === 0) return change();
  inTurn(change).then(
    () => window.repaint(),
    (error: unknown) => notify(explain(error)),
  );
}

function create({ id, icon, screen }: Windowed, draft: object, keeper: Keeper): Opened {
  const entry: Opened = {
    draft,
    keeper,
    inTurn: pLimit(1),
    window: new TesseraeWindow(
      { name: id, title: `${id}.title`, icon, size: screen.size },
      {
        owner: id,
        fragment() {
          const { isRuling, draft } = entry;
          const page = isRuling
            ? { template: "house-rules", view: houseRulesView(client(), id) }
            : { template: `${id}/window`, view: screen.view(client(), draft) };
          return {
            template: "window",
            view: { id, ...page, isRuling, hasRules: !isRuling && hasHouseRules(client(), id) },
          };
        },
        async act(name, subject, payload): Promise<unknown> {
          if (name === "rules") return (entry.isRuling = !entry.isRuling);
          const act = entryAt(screen.acts, name);
          const isSetUp = showsSetUp(entry.window);
          if (!act) {
            await commonAct(name, subject, payload);
            return name === "saveForLater" && dropSetUp(id);
          }
          // On a copy, so that a refusal half way through does not spoil the draft.
          await entry.inTurn(async () => {
            const next = structuredClone(entry.draft);
            await act.run(next, readInput(act.payload, payload, id), client(), subject);
            entry.draft = next;
            keeper?.note(next);
            if (isSetUp) keepSetUp(id, next);
          });
          if (!act.after) return;
          return entry.inTurn(() => {
            act.after?.(entry.draft);
            keeper?.note(entry.draft);
          });
        },
        moved: (sent) =>
          changeDraft(entry, () => {
            screen.moved?.(entry.draft, sent.move, client(), sent);
            keeper?.note(entry.draft, sent.move === "start");
            if (sent.move === "start") dropSetUp(id);
          }),
      },
    ),
  };
  return entry;
}

export async function openSubsystem(id: string, options: unknown = {}): Promise<TesseraeWindow> {
  mustBeOn(world, subsystemNamed(world, id).id);
  return openScreen(subsystemNamed(world, id), options);
}

export async function openSystem(): Promise<TesseraeWindow> {
  return openScreen({ id: "system", icon: "plug", screen: mappingScreen, isForGms: true }, {});
}

export async function openCharacter(actor?: string): Promise<TesseraeWindow> {
  return openScreen({ id: "character", icon: "address-card", screen: characterScreen }, { actor });
}

export async function openScreen(subsystem: Windowed, options: unknown): Promise<TesseraeWindow> {
  if (subsystem.isForGms && !game.user.isGM) refuse("core.refused.gmOnly");
  const { id, screen } = subsystem;
  const earlier = opened.get(id);
  const keeper = earlier ? earlier.keeper : keeperOf(id, screen);
  const given = readInput(screen.options, options, id);
  function draftAfter(before: object | undefined): object {
    const draft = (same(options, {}) && keptSetUp(id, screen)) || screen.open(client(), given, before);
    keeper?.note(draft);
    return draft;
  }
  if (earlier) changeDraft(earlier, () => (earlier.draft = draftAfter(earlier.draft)));
  const entry = earlier ?? create(subsystem, draftAfter(keeper?.earlier), keeper);
  entry.isRuling = false;
  opened.set(id, entry);
  return entry.window.show();
}

export async function openOn(target: Target): Promise<TesseraeWindow> {
  // A person's consequences have no window but their page.
  if (target.procedure === "consequences") return loadAll().then(() => openCharacter(target.uuid));
  const { id, screen } = subsystemNamed(world, procedureNamed(world, target.procedure).subsystem);
  return openSubsystem(id, screen.optionsFor?.(client(), target));
}

onChanges((keys) => {
  for (const [id, { window }] of keys.has(SWITCHES) ? opened : [])
    if (!world.isOn(id) && window.rendered) void window.close();
});
