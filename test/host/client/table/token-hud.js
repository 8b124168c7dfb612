// Hit points and the mark of the defeated, for the selected tokens.
import { getProperty } from "../../common/utils.js";
import { canvas } from "../api/canvas.js";
import { el, iconButton } from "../api/dom.js";
import { listen, state } from "../api/state.js";

const BARS = ["attributes.hp", "hp"];
const DEFEATED = "dead";

/** The game system's hit points, and where it keeps them. */
export function barOf(actor) {
  const path = BARS.find((each) => typeof getProperty(actor?.system ?? {}, each)?.value === "number");
  return path && { ...getProperty(actor.system, path), path };
}

export const isDefeated = (actor) => Boolean(actor?.statuses.has(DEFEATED));

/** Core's skull: nothing sets it at 0 hit points, in core or in dnd5e 5. */
export const markDefeated = (actor, active) => actor?.toggleStatusEffect(DEFEATED, { active, overlay: true });

/** A number with a sign is a change, and one without is the new value. A game system takes a loss as damage. */
async function modify(actor, text) {
  const { path, value, max, temp } = barOf(actor);
  const change = /^[+-]/.test(text) ? Number(text) : Number(text) - value - (temp ?? 0);
  if (change < 0 && actor.applyDamage)
    await actor.applyDamage(state.world.system === "pf2e" ? { damage: -change } : -change);
  else await actor.update({ [`system.${path}.value`]: Math.max(0, Math.min(value + change, max ?? Infinity)) });
}

export function createTokenHud() {
  const selected = () => [...new Set(canvas.tokens?.controlled.flatMap(({ actor }) => actor ?? []))];
  const onchange = async () => {
    const text = input.value.trim();
    input.blur();
    if (/^[+-]?\d+$/.test(text)) for (const actor of selected().filter(barOf)) await modify(actor, text);
    draw();
  };
  const onfocus = () => input.select();
  const input = el("input", { type: "text", name: "bar1", title: "12 sets them; -5 deals damage", onchange, onfocus });
  const toggle = async () => {
    const active = !selected().every(isDefeated);
    for (const actor of selected()) await markDefeated(actor, active);
  };
  const skull = iconButton("", "fa-solid fa-skull", "Mark defeated", toggle, { "data-status-id": DEFEATED });
  const element = el("aside#token-hud", { hidden: true }, el("label", {}, "HP", input), skull);
  function draw() {
    const actors = selected();
    element.hidden = actors.length === 0;
    input.disabled = !actors.some(barOf);
    skull.ariaPressed = String(actors.every(isDefeated));
    if (!input.matches(":focus")) input.value = (actors.length === 1 ? barOf(actors[0])?.value : undefined) ?? "";
  }
  listen("selection Actor", draw);
  return element;
}
