import { isElement } from "./elements";

let lit: Token.Implementation[] = [];

function light(uuid: string | undefined): void {
  const all = uuid && canvas?.ready ? (canvas.tokens?.placeables ?? []) : [];
  const now = all.filter((token) => token.visible && token.actor?.uuid === uuid);
  for (const token of new Set([...lit, ...now])) {
    if (token.destroyed || token.hover === now.includes(token)) continue;
    token.hover = now.includes(token);
    token.renderFlags.set({ refreshState: true });
  }
  lit = now;
}

/** Pointing at someone's row shows on the map which token they are. */
export function bindHover(root: HTMLElement): void {
  root.addEventListener("pointerover", ({ target }) => {
    const row = isElement(target) ? target.closest("button, summary, .tes-fighter, .tes-row") : null;
    light(row?.querySelector<HTMLElement>("[data-tes-actor]")?.dataset.tesActor);
  });
  root.addEventListener("pointerleave", () => light(undefined));
}
