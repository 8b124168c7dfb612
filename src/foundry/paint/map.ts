// Running plays on the map and in the tracker. Each browser draws them for itself and nothing is written, so there is
// nothing to clear or undo, and no game system takes it for a condition or a turn.
import { linesFor, onMapFor } from "../../parts/combat/on-map";
import type { Token } from "../../parts/people/pointing";
import { CATALOG, changed, onChanges, recordReads, TARGETS, TOKENS } from "../changes";
import { diceLanded } from "../integrations/dice-so-nice";
import { viewer, world } from "../world";

const GOLD = "#ffd54a";

const labels = new Map<Token.Implementation, { label: PIXI.Text; key: string }>();
let isDue = false;
let reads = new Set<string>();

export function labelOn(token: Token.Implementation, text: string, isActive: boolean): PIXI.Text {
  const { PreciseText } = foundry.canvas.containers;
  const fontSize = Math.max(14, Math.round(Math.min(token.w, token.h, 200) / 5));
  const label = new PreciseText(text, PreciseText.getTextStyle({ fontSize, fill: isActive ? GOLD : "#ffffff" }));
  label.anchor.set(0.5, 0);
  label.position.set(token.w / 2, 0);
  // As the token's child, it is seen only where the token is.
  return token.addChild(label);
}

export const trackerRows = () => [...document.querySelectorAll<HTMLElement>(".combatant[data-combatant-id]")];

export function combatantIn({ dataset }: HTMLElement): Combatant.Implementation | undefined {
  return game.combats.contents.flatMap(({ combatants }) => combatants.get(dataset.combatantId ?? "") ?? [])[0];
}

function draw(): void {
  reads = new Set([CATALOG]);
  const shown = recordReads(reads, () => onMapFor(viewer()));
  function about(holder: { actor: Actor.Implementation | null } | undefined, name: string) {
    const uuid = (shown.size > 0 && holder?.actor?.uuid) || "";
    const own = uuid && shown.get(world.actor(uuid)?.original ?? uuid);
    return own ? { lines: linesFor(world, own, name), isActive: !!own.isActive } : { lines: [], isActive: false };
  }

  const tokens = canvas?.ready ? (canvas.tokens?.placeables ?? []) : [];
  for (const token of new Set([...labels.keys(), ...tokens])) {
    const placed = token.destroyed ? undefined : token.document;
    const { lines, isActive } = about(placed, placed?.name ?? "");
    const [key, old] = [token.destroyed ? "" : [...lines, token.w].join(), labels.get(token)];
    if (old?.key === key && !old.label.destroyed) continue;
    if (old && !old.label.destroyed) old.label.destroy();
    if (lines.length > 0) labels.set(token, { label: labelOn(token, lines.join("\n"), isActive), key });
    else labels.delete(token);
  }

  for (const row of trackerRows()) {
    row.querySelector(".tes-on-map")?.remove();
    const combatant = combatantIn(row);
    // A game system may withhold the name from players, and the label must not give it back.
    const name = combatant?.name ?? "";
    const { lines, isActive } = about(combatant, row.textContent.includes(name) ? name : "");
    if (lines.length === 0) continue;
    const className = `tes-on-map${isActive ? " tes-on-map-turn" : ""}`;
    (row.querySelector(".token-name") ?? row).append(
      Object.assign(document.createElement("small"), { className, textContent: lines.join(" · ") }),
    );
  }
}

/** Not before the dice have landed, or the map would give the verdict away. */
function drawSoon(): void {
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    void diceLanded().then(() => {
      isDue = false;
      draw();
    });
  }, 50);
}

export function startMarkingMap(): void {
  onChanges((keys) => [...keys].some((key) => reads.has(key) || (key === TOKENS && labels.size > 0)) && drawSoon());
  Hooks.on("drawToken", drawSoon);
  Hooks.on("renderCombatTracker", drawSoon);
  Hooks.on("targetToken", (user) => user.isSelf && changed(TARGETS));
  drawSoon();
}
