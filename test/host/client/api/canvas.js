// The viewed scene's tokens, and which are selected or targeted. table/board.js draws them.
import { Hooks } from "./hooks.js";
import { announce, listen, state } from "./state.js";
import { strict } from "./strict.js";

const placeables = new Map();
const controlled = new Set();
export const targets = new Set();

export const placeableOf = (document) => placeables.get(document);

function point() {
  return {
    set(x, y = x) {
      Object.assign(this, { x, y });
    },
  };
}

/** As much of PIXI's text as a label needs. */
export class PreciseText {
  static getTextStyle = (options) => ({ fontSize: 36, fill: "#ffffff", ...options });
  anchor = point();
  position = point();
  parent = null;
  destroyed = false;

  constructor(text, style) {
    Object.assign(this, { text, style });
  }

  destroy() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
    Object.assign(this, { parent: null, destroyed: true });
    announce("selection");
  }
}

class Token {
  w = 100;
  h = 100;
  children = [];
  hover = false;
  destroyed = false;
  renderFlags = { set: () => announce("selection") };

  constructor(document) {
    this.document = document;
  }

  addChild(child) {
    this.children.push(Object.assign(child, { parent: this }));
    announce("selection");
    return child;
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get visible() {
    return state.user.isGM || !this.document.hidden;
  }

  get controlled() {
    return controlled.has(this);
  }

  get isTargeted() {
    return targets.has(this);
  }

  #mark(set, member, hook, ...args) {
    if (set.has(this) === member) return;
    set[member ? "add" : "delete"](this);
    announce("selection");
    Hooks.callAll(hook, ...args, this, member);
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers) for (const other of [...controlled]) if (other !== this) other.release();
    if (this.isOwner && this.visible) this.#mark(controlled, true, "controlToken");
    return this.controlled;
  }

  release() {
    this.#mark(controlled, false, "controlToken");
    return true;
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (releaseOthers) {
      for (const other of [...targets]) if (other !== this) other.setTarget(false, { releaseOthers: false });
    }
    this.#mark(targets, targeted, "targetToken", state.user);
  }
}

const layer = strict("canvas.tokens", {
  get controlled() {
    return [...controlled];
  },
  // Hidden tokens are in here for players too.
  get placeables() {
    return [...placeables.values()];
  },
  get: (id) => layer.placeables.find((token) => token.id === id),
  releaseAll: () => layer.controlled.filter((token) => token.release()).length,
});

export const canvas = { ready: false, scene: null, tokens: undefined };

function redraw() {
  const scene = state.collections.scenes.active ?? null;
  const changed = scene !== canvas.scene;
  Object.assign(canvas, { scene, ready: Boolean(scene) });
  for (const [document, token] of placeables) {
    const gone = scene?.tokens.get(document.id) !== document;
    if (gone) placeables.delete(document);
    token.destroyed = gone;
    if (gone || !token.visible) {
      token.release();
      token.setTarget(false, { releaseOthers: false });
    }
  }
  for (const document of scene?.tokens ?? [])
    if (!placeables.has(document))
      Hooks.callAll("drawToken", placeables.set(document, new Token(document)).get(document));
  announce("canvas");
  if (changed && scene) Hooks.callAll("canvasReady", globalThis.canvas);
}

export function startCanvas() {
  canvas.tokens = layer;
  listen("Scene Token", redraw);
  redraw();
}
