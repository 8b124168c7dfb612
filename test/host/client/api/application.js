import { deepClone, isPlain } from "../../common/utils.js";
import { openWindow } from "./detached.js";
import { drawControls } from "./header-controls.js";
import { Hooks } from "./hooks.js";
import { i18n } from "./i18n.js";
import { state } from "./state.js";
import { buildFrame, place } from "./window-frame.js";

export const instances = new Map();

const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let lastId = 0;
let topIndex = 100;

export const nextIndex = () => ++topIndex;

function mergeOptions(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (Array.isArray(value) && Array.isArray(target[key])) target[key].push(...value);
    else if (isPlain(value) && isPlain(target[key])) mergeOptions(target[key], value);
    else target[key] = deepClone(value);
  }
  return target;
}

/** The names that Foundry takes are getters here too, so a subclass that assigns one throws. */
export class ApplicationV2 {
  static RENDER_STATES = STATES;
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: [],
      minimizable: true,
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    position: { width: "auto", height: "auto" },
  };

  #id;
  #frame;
  #detached;
  #state = STATES.NONE;
  #queue = Promise.resolve();

  constructor(options = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.#id = this.options.id.replace("{id}", this.options.uniqueId);
    this.position = { ...this.options.position };
  }

  static *inheritanceChain() {
    for (let type = this; type !== Function.prototype; type = Object.getPrototypeOf(type)) yield type;
  }

  _initializeApplicationOptions(options) {
    const chain = [...this.constructor.inheritanceChain()].filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS"));
    const layers = [...chain.reverse().map((type) => type.DEFAULT_OPTIONS), options];
    return layers.reduce(mergeOptions, { uniqueId: String(++lastId) });
  }

  get id() {
    return this.#id;
  }

  get title() {
    return i18n.localize(this.options.window.title);
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  get element() {
    return this.#frame?.element;
  }

  get form() {
    return this.options.tag === "form" ? this.element : null;
  }

  get window() {
    const { header, title, close, content } = this.#frame ?? {};
    return { header, title, close, content, ...(state.generation >= 14 && { windowId: this.#detached?.id }) };
  }

  get minimized() {
    return this.element?.classList.contains("minimized") ?? false;
  }

  /** Renders and closes take turns: awaiting one from inside another never ends, as in Foundry. */
  #inTurn(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  #callHooks(verb, ...args) {
    for (const type of this.constructor.inheritanceChain()) Hooks.callAll(`${verb}${type.name}`, this, ...args);
  }

  render(options = {}, more = {}) {
    const given = typeof options === "boolean" ? { ...more, force: options } : { ...options };
    return this.#inTurn(() => this.#render(given));
  }

  async #render(options) {
    const first = (options.isFirstRender = !this.#frame);
    if (this._canRender(options) === false || (first && !options.force)) return this;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (first) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    try {
      if (first) this.#frame = buildFrame(this);
      this._replaceHTML(await this._renderHTML(context, options), this.#frame.content, options);
    } catch (error) {
      this.#state = STATES.ERROR;
      this.#remove();
      throw error;
    }
    // The title is set once, unless a later render asks for another.
    const title = options.window?.title ?? (first ? this.title : undefined);
    if (this.#frame.title && title !== undefined) this.#frame.title.textContent = title;
    if (first && this.options.window.frame) this.#drawControls();
    if (first) this.#insert();
    this.#state = STATES.RENDERED;
    if (first || options.position) this.setPosition(options.position);
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.element, context, options);
    await this._postRender(context, options);
    if (options.force && this.options.window.frame) {
      await this.maximize();
      this.bringToFront();
    }
    return this;
  }

  #drawControls() {
    const controls = this._getHeaderControls();
    if (state.generation >= 14) {
      const [isAttached, isDetached] = [() => !this.#detached, () => Boolean(this.#detached)];
      controls.push(
        {
          icon: "fa-solid fa-up-right-from-square",
          label: "Detach",
          visible: isAttached,
          onClick: () => this.#detach(),
        },
        { icon: "fa-solid fa-down-long", label: "Attach", visible: isDetached, onClick: () => this.#attach() },
      );
    }
    this.#callHooks("getHeaderControls", controls);
    drawControls(this, controls);
  }

  #insert() {
    this.element.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      const action = this.options.actions[target?.dataset.action];
      (action?.handler ?? action)?.call(this, event, target);
    });
    document.getElementById(this.id)?.remove();
    document.body.append(this.element);
    instances.set(this.id, this);
  }

  /** The frame is given the size of its browser window, at first and whenever that changes. */
  #detach() {
    const position = { ...this.position };
    const { id, popup } = openWindow(this.element.getBoundingClientRect());
    const fill = () => this.setPosition({ left: 0, top: 0, width: popup.innerWidth, height: popup.innerHeight });
    this.#detached = { id, popup, position };
    popup.document.title = this.title;
    popup.document.body.append(this.element);
    popup.addEventListener("resize", fill);
    popup.addEventListener("pagehide", () => this.#detached?.id === id && this.close());
    fill();
    this._onDetach(document, popup.document);
  }

  #attach() {
    const { popup, position } = this.#detached;
    this.#detached = undefined;
    document.body.append(this.element);
    this.setPosition(position);
    this._onAttach(popup.document, document);
    popup.close();
  }

  #remove() {
    this.#detached?.popup.close();
    this.#detached = undefined;
    this.element?.remove();
    this.#frame = undefined;
    if (instances.get(this.id) === this) instances.delete(this.id);
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#frame) return this;
      await this._preClose(options);
      this.#remove();
      this.#state = STATES.CLOSED;
      this._onClose(options);
      this.#callHooks("close");
      return this;
    });
  }

  setPosition(position = {}) {
    if (!this.options.window.positioned) return undefined;
    if (!this.element) throw new Error("A window that is not rendered cannot be positioned.");
    return Object.assign(this.position, place(this.element, { ...this.position, ...position }));
  }

  bringToFront() {
    if (!this.element) throw new Error("A window that is not rendered cannot be brought to the front.");
    this.element.style.zIndex = this.position.zIndex = nextIndex();
  }

  async minimize() {
    this.element?.classList.add("minimized");
  }

  async maximize() {
    this.element?.classList.remove("minimized");
  }

  async _renderHTML() {
    throw new Error(`${this.constructor.name} must implement _renderHTML.`);
  }

  _replaceHTML() {
    throw new Error(`${this.constructor.name} must implement _replaceHTML.`);
  }

  async _prepareContext() {
    return {};
  }

  _getHeaderControls() {
    return [...this.options.window.controls];
  }

  _canRender() {}
  _configureRenderOptions() {}
  async _preFirstRender() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _postRender() {}
  async _preClose() {}
  _onClose() {}
  _onDetach() {}
  _onAttach() {}
}
