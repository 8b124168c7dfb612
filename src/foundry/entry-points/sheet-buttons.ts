import { valueAt } from "../../engine/change";
import { uuidOf } from "../documents/uuid";
import { MODULE } from "../module";
import { openCharacter } from "../windows/open";
import { world } from "../world";
import { ICON, reporting } from "./ways-in";

const LABEL = "TESSERAE.core.title";

/** Undefined for an actor that is not this user's, or is in a compendium. */
function openerFor(actor: unknown): (() => void) | undefined {
  const isOurs = actor instanceof Actor && actor.isOwner && world.actor(uuidOf(actor));
  return isOurs ? () => reporting(() => openCharacter(uuidOf(actor))) : undefined;
}

export function addV1SheetButton(sheet: object, buttons: object[]): void {
  const onclick = openerFor(valueAt(sheet, ["actor"]));
  if (onclick) buttons.unshift({ label: LABEL, class: "tes-sheet-button", icon: ICON, onclick });
}

/** The typings give `controls` as one entry, though it is the list of them. */
export function addV2SheetControl(sheet: object, controls: object): void {
  const onClick = openerFor(valueAt(sheet, ["document"]));
  if (onClick && Array.isArray(controls)) controls.push({ label: LABEL, icon: ICON, action: MODULE, onClick });
}

/** A compendium of actors fires the same hook. */
export function addActorContextOption(directory: object, entries: object[]): void {
  if (valueAt(directory, ["collection"]) !== game.actors) return;
  const opener = (row: HTMLElement) => openerFor(game.actors.get(row.dataset.entryId ?? ""));
  const [icon, isShown] = [`<i class="${ICON}"></i>`, (row: HTMLElement) => opener(row) !== undefined];
  entries.push(
    game.release.generation >= 14
      ? { label: LABEL, icon, visible: isShown, onClick: (_: Event, row: HTMLElement) => opener(row)?.() }
      : { name: LABEL, icon, condition: isShown, callback: (row: HTMLElement) => opener(row)?.() },
  );
}
