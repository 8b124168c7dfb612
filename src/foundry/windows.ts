import { mustBeOn, procedureNamed, type Subsystem } from "../engine/catalog";
import { entryAt } from "../engine/change";
import { readInput } from "../engine/input";
import { refuse } from "../engine/phrase";
import type { Target } from "../engine/procedure";
import { characterScreen } from "../parts/character";
import { hasHouseRules, houseRulesView } from "../parts/house-rules";
import { mappingScreen } from "../systems/mapping-window";
import { backupScreen } from "./backup/window";
import { commonAct } from "./common-acts";
import { desk } from "./desk";
import { keeperOf, type Keeper } from "./kept-drafts";
import { clearSearch, launcherAct, launcherView } from "./launcher";
import { TesseraeWindow } from "./window";
import { world } from "./world";

interface Opened {
  window: TesseraeWindow;
  draft: object;
  keeper: Keeper;
  /** It shows the house rules. */
  isRuling?: boolean;
}

/** Kept when closed, so that a set-up is as it was left. */
const opened = new Map<string, Opened>();
let launcher: TesseraeWindow | undefined;

export function subsystemNamed(id: string): Subsystem {
  const { subsystems } = world.catalog;
  const subsystem = subsystems.find((each) => each.id === id);
  return subsystem ?? refuse("core.refused.noSubsystem", { id, known: subsystems.map((each) => each.id) });
}

type Windowed = Pick<Subsystem, "id" | "icon" | "screen">;

function create({ id, icon, screen }: Windowed, draft: object, keeper: Keeper): Opened {
  const entry: Opened = {
    draft,
    keeper,
    window: new TesseraeWindow(
      { name: id, title: `${id}.title`, icon, size: screen.size },
      {
        owner: id,
        piece() {
          const { isRuling, draft } = entry;
          const page = isRuling
            ? { template: "house-rules", view: houseRulesView(desk(), id) }
            : { template: `${id}/window`, view: screen.view(desk(), draft) };
          return {
            template: "window",
            view: { id, ...page, isRuling, hasRules: !isRuling && hasHouseRules(desk(), id) },
          };
        },
        async act(name, subject, payload): Promise<unknown> {
          if (name === "rules") return (entry.isRuling = !entry.isRuling);
          const act = entryAt(screen.acts, name);
          if (!act) return commonAct(name, subject);
          // On a copy, so that a refusal half way through leaves the draft as it was.
          const next = structuredClone(entry.draft);
          await act.run(next, readInput(act.payload, payload, id), desk(), subject);
          entry.draft = next;
          keeper?.note(next);
          return undefined;
        },
        moved(move): void {
          screen.moved?.(entry.draft, move, desk());
          keeper?.note(entry.draft, move === "start");
        },
      },
    ),
  };
  return entry;
}

export async function openSubsystem(id: string, options: unknown = {}): Promise<TesseraeWindow> {
  mustBeOn(world, subsystemNamed(id).id);
  return openScreen(subsystemNamed(id), options);
}

export async function openSystem(): Promise<TesseraeWindow> {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  return openScreen({ id: "system", icon: "plug", screen: mappingScreen }, {});
}

export async function openBackup(): Promise<TesseraeWindow> {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  return openScreen({ id: "backup", icon: "box-archive", screen: backupScreen }, {});
}

export async function openCharacter(actor?: string): Promise<TesseraeWindow> {
  return openScreen({ id: "character", icon: "address-card", screen: characterScreen }, { actor });
}

function openScreen(subsystem: Windowed, options: unknown): Promise<TesseraeWindow> {
  const { id, screen } = subsystem;
  const earlier = opened.get(id);
  const keeper = earlier ? earlier.keeper : keeperOf(id, screen);
  const draft = screen.open(desk(), readInput(screen.options, options, id), earlier?.draft ?? keeper?.earlier);
  keeper?.note(draft);
  const entry = earlier ?? create(subsystem, draft, keeper);
  Object.assign(entry, { draft, isRuling: false });
  opened.set(id, entry);
  return entry.window.show();
}

export function openOn(target: Target): Promise<TesseraeWindow> {
  const { id, screen } = subsystemNamed(procedureNamed(world, target.procedure).subsystem);
  return openSubsystem(id, screen.optionsFor?.(desk(), target));
}

export function openLauncher(): Promise<TesseraeWindow> {
  launcher ??= new TesseraeWindow(
    { name: "launcher", title: "core.title", icon: "cubes", size: { width: 820, height: 660 } },
    {
      piece: () => ({ template: "window", view: { id: "core", template: "launcher", view: launcherView() } }),
      act: (name, subject, payload) => launcherAct(name, subject, payload) ?? commonAct(name, subject),
    },
  );
  if (!launcher.rendered) clearSearch();
  return launcher.show();
}

export function closeSwitchedOff(): void {
  for (const [id, { window }] of opened) if (!world.isOn(id) && window.rendered) void window.close();
}
