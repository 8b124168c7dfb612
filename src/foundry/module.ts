import { version } from "../../module.json";
import type { Catalog } from "../engine/definition/catalog";

export const MODULE = "tesserae";

/** Of this bundle rather than of the server's manifest, so that a tab left open over an update is noticed. */
export const VERSION = version;

/** The icons of other modules' subsystems, by the names that ours would have. */
export const guestArt = new Map<string, string>();

export function artPath(name: string): string {
  return guestArt.get(name) ?? `modules/${MODULE}/art/${name}.svg`;
}

export const manualId = (page: string) => `man${page.replace(/[^a-z]/g, "")}`.padEnd(16, "0").slice(0, 16);
export const manualUuid = (page: string) => `Compendium.${MODULE}.manual.JournalEntry.${manualId(page)}`;

function macro(name: string, title: string, icon: string, call: string) {
  return {
    name,
    id: `tes${name.replace(/[^a-z]/g, "")}`.padEnd(16, "0").slice(0, 16),
    title,
    img: artPath(`icons/${icon}`),
    script: `await game.modules.get("${MODULE}").api.${call};`,
    chat: name === MODULE ? "/tess" : `/tess ${name}`,
  };
}

/** The launcher, each subsystem and each shortcut. The build makes the compendium from these. */
export function macrosOf({ listings }: Catalog) {
  return [
    macro(MODULE, "core.title", MODULE, "open()"),
    ...listings.flatMap(({ id, shortcuts, acts }) => [
      macro(id, `${id}.title`, id, `open("${id}")`),
      ...shortcuts.map((check) => macro(check, `${id}.shortcut.${check}`, id, `start("${check}")`)),
      ...acts.map((act) => macro(act, `${id}.shortcut.${act}`, id, `act("${act}")`)),
    ]),
  ];
}
