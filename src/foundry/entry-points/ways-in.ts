import { CAMPAIGN_TABS } from "../../campaign/tabs";
import { loadSubsystems } from "../loading";
import { BUILDER, CAMPAIGN_PAGES } from "../../engine/definition/catalog";
import { shortcutsOf } from "../../engine/definition/listing";
import { refuse } from "../../engine/phrase";
import { isSameText } from "../../parts/people/person";
import { MODULE } from "../module";
import {
  menuFor,
  openBackup,
  openCharacter,
  openLauncher,
  openPassphrase,
  openSelfTest,
  openSubsystem,
  openSystem,
} from "../windows/open";
import { explain, notify, say, textOf } from "../words";
import { world } from "../world";
import { perform } from "./shortcuts";

export const ICON = "fa-solid fa-cubes";

export function reporting(task: () => Promise<unknown>): void {
  Promise.resolve()
    .then(task)
    .catch((error: unknown) => notify(explain(error)));
}

const launch = () => reporting(openLauncher);

export function registerWaysIn(): void {
  game.keybindings.register(MODULE, "launcher", {
    name: "TESSERAE.core.launcher.open",
    editable: [{ key: "KeyT", modifiers: [foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.ALT] }],
    onDown() {
      reporting(async () => (await openLauncher()).show(true));
      return true;
    },
  });
  for (const [key, icon, open, restricted] of [
    ["launcher", ICON, openLauncher, false],
    ["system", "fa-solid fa-plug", openSystem, true],
    ["secrets", "fa-solid fa-key", openPassphrase, true],
    ["backup", "fa-solid fa-box-archive", openBackup, true],
    ["selfTest", "fa-solid fa-stethoscope", openSelfTest, true],
  ] as const) {
    const [name, label, hint] = [`TESSERAE.core.${key}.name`, `TESSERAE.core.${key}.open`, `TESSERAE.core.${key}.hint`];
    game.settings.registerMenu(MODULE, key, { name, label, hint, icon, restricted, type: menuFor(open) });
  }
}

export function addTokenTool(controls: Record<string, foundry.applications.ui.SceneControls.Control>): void {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  const order = Object.keys(tools).length;
  tools[MODULE] = {
    name: MODULE,
    title: "TESSERAE.core.title",
    icon: ICON,
    order,
    button: true,
    visible: true,
    onChange: launch,
  };
}

export function addDirectoryButton(directory: HTMLElement): void {
  const actions = directory.querySelector(".header-actions");
  if (!actions || actions.querySelector(".tes-launch")) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "tes-launch" });
  button.append(
    Object.assign(document.createElement("i"), { className: ICON, ariaHidden: "true" }),
    say({ key: "core.title" }),
  );
  button.addEventListener("click", launch);
  actions.append(button);
}

async function obey(argument: string): Promise<unknown> {
  if (!argument) return openLauncher();
  if (isSameText(argument, BUILDER)) return openSubsystem(BUILDER);
  if (isSameText(argument, "character")) return openCharacter();
  if (isSameText(argument, "backup")) return openBackup();
  const tab = Object.keys(CAMPAIGN_TABS).find((each) => isSameText(argument, each));
  if (tab) return openSubsystem(CAMPAIGN_PAGES, { tab });
  await loadSubsystems();
  const subsystems = world.catalog.listings;
  const [shortcut] = subsystems.flatMap((listing) =>
    shortcutsOf(listing).filter((id) =>
      [id, say({ key: `${listing.id}.shortcut.${id}` })].some((name) => isSameText(name, argument)),
    ),
  );
  if (shortcut) return perform(shortcut);
  const named = subsystems.find(
    ({ id }) => isSameText(id, argument) || isSameText(say({ key: `${id}.title` }), argument),
  );
  if (named) return openSubsystem(named.id);
  const known = [...subsystems.map(({ id }) => id), "character", "backup", BUILDER, ...Object.keys(CAMPAIGN_TABS)];
  return refuse("core.refused.noWord", { id: argument, known, acts: subsystems.flatMap(shortcutsOf) });
}

/** False consumes the line. Generation 14 hands it over as HTML. */
export function onChatLine(line: string): false | undefined {
  if (!/\/tess/i.test(line)) return undefined;
  const text = textOf(line).trim();
  const match = /^\/tess(?:erae)?(?:\s+(.*))?$/is.exec(text);
  if (!match) return undefined;
  reporting(() => obey(match[1] ?? ""));
  return false;
}
