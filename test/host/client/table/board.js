// The scene, drawn with plain elements.
import { canvas, targets } from "../api/canvas.js";
import { dropped, el, fill, followPointer, icon } from "../api/dom.js";
import { fromUuid } from "../api/packs.js";
import { listen, state } from "../api/state.js";
import { barOf, isDefeated } from "./token-hud.js";

/** Screen pixels for each pixel of the scene, whose squares are 100 wide. */
const SCALE = 0.88;
const SIDES = { "-2": "secret", "-1": "hostile", 0: "neutral", 1: "friendly" };
const snap = (pixels) => Math.max(0, Math.round(pixels / SCALE / 100) * 100);
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function pressToken(token, event) {
  event.stopPropagation();
  const releaseOthers = !event.shiftKey;
  if (event.button === 2 || state.tool === "target") return token.setTarget(!token.isTargeted, { releaseOthers });
  if (event.shiftKey && token.controlled) return token.release();
  if (!token.control({ releaseOthers })) return;
  const { style } = event.currentTarget;
  let [dx, dy] = [0, 0];
  const move = (x, y) => {
    [dx, dy] = [x, y];
    style.translate = `${dx}px ${dy}px`;
  };
  followPointer(event, move, () => {
    style.translate = "";
    const { x, y } = token.document;
    if (Math.hypot(dx, dy) > 20) token.document.update({ x: snap(x * SCALE + dx), y: snap(y * SCALE + dy) });
  });
}

function drawToken(token) {
  const { id, name, x, y, hidden, disposition, texture } = token.document;
  return el(
    `div.token.${SIDES[disposition]}${hidden ? ".concealed" : ""}`,
    {
      "data-token-id": id,
      "data-name": name,
      style: `left: ${x * SCALE}px; top: ${y * SCALE}px`,
      onpointerdown: (event) => pressToken(token, event),
      ondblclick: () => token.actor?.sheet.render({ force: true }),
    },
    el("img", { src: texture.src, alt: "", draggable: "false" }),
    el("span", {}, name),
    el("div.bar"),
    icon("overlay fa-solid fa-skull"),
    el("div.children"),
  );
}

function drawText({ text, style, anchor, position }) {
  const place = `left: ${position.x * SCALE}px; top: ${position.y * SCALE}px; translate: ${-100 * anchor.x}% ${-100 * anchor.y}%`;
  return el("b", { style: `${place}; color: ${style.fill}; font-size: ${style.fontSize * SCALE}px` }, text);
}

function dragBox(event, grid) {
  if (event.button || !canvas.ready) return;
  if (!event.shiftKey) canvas.tokens.releaseAll();
  const box = el("div.selection-box");
  event.currentTarget.append(box);
  const { clientX: x, clientY: y } = event;
  const stretch = (dx, dy) => {
    const sides = { left: x + Math.min(dx, 0), top: y + Math.min(dy, 0), width: Math.abs(dx), height: Math.abs(dy) };
    for (const [side, pixels] of Object.entries(sides)) box.style[side] = `${pixels}px`;
  };
  stretch(0, 0);
  followPointer(event, stretch, () => {
    for (const element of grid.children) {
      if (!overlap(element.getBoundingClientRect(), box.getBoundingClientRect())) continue;
      canvas.tokens.get(element.dataset.tokenId).control({ releaseOthers: false });
    }
    box.remove();
  });
}

async function placeActor({ type, uuid }, event, grid) {
  const actor = type === "Actor" && canvas.ready && state.user.isGM && (await fromUuid(uuid));
  // Foundry would import it first.
  if (!actor || actor.pack) return;
  const { left, top } = grid.getBoundingClientRect();
  const place = { x: snap(event.clientX - left - 44), y: snap(event.clientY - top - 44) };
  const token = { ...actor.prototypeToken, name: actor.name, texture: { src: actor.img }, actorId: actor.id };
  await canvas.scene.createEmbeddedDocuments("Token", [{ ...token, ...place }]);
}

export function createBoard() {
  const grid = el("div.grid");
  const title = el("p#scene-name", {}, "The canvas is off");
  const events = {
    onpointerdown: (event) => dragBox(event, grid),
    oncontextmenu: (event) => event.preventDefault(),
    ...dropped((data, event) => placeActor(data, event, grid)),
  };
  const board = el("div#board", events, title, grid);
  const mark = () => {
    for (const element of grid.children) {
      const token = canvas.tokens.get(element.dataset.tokenId);
      element.classList.toggle("controlled", Boolean(token?.controlled));
      element.classList.toggle("targeted", targets.has(token));
      element.classList.toggle("defeated", isDefeated(token?.actor));
      fill(element.querySelector(".children"), (token?.children ?? []).map(drawText));
      const bar = token?.isOwner && barOf(token.actor);
      const isHurt = Boolean(bar) && bar.value < bar.max;
      element.classList.toggle("hurt", isHurt);
      if (isHurt) element.style.setProperty("--left", `${(100 * bar.value) / bar.max}%`);
    }
  };
  listen("selection Actor", mark);
  listen("canvas", () => {
    board.classList.toggle("lit", canvas.ready);
    title.textContent = canvas.scene?.name ?? "No active scene";
    fill(grid, canvas.tokens.placeables.filter((token) => token.visible).map(drawToken));
    mark();
  });
  return board;
}
