import { isElement } from "../paint/elements";
import { takeKeyboard } from "../paint/morph";
import { mount, repaint, unmount, type Painting } from "../paint/painter";

import { say } from "../words";

const SIDEBAR_WIDTH = 360;
const HOTBAR_HEIGHT = 90;
const TITLE_HEIGHT = 38;
const PAGE_TURNERS = '[data-tes-act="tab"], [data-tes-act="rules"]';

interface Frame {
  name: string;
  title: string;
  icon: string;
  size: { width: number; height: number };
}

/** The one base of all our windows. Foundry draws the frame, and the painter everything inside it. */
export class TesseraeWindow extends foundry.applications.api.ApplicationV2 {
  /** Foundry names the render and close hooks after the class, which minifying would rename. */
  static override readonly name = "TesseraeWindow";

  readonly #painting: Painting;
  readonly #tallest: number;
  #isSized = false;
  #root: HTMLElement | undefined;

  constructor({ name, title, icon, size: { width, height } }: Frame, painting: Painting) {
    super({
      id: `tesserae-${name}`,
      classes: ["tes-window"],
      window: {
        title: say({ key: title }),
        icon: `fa-solid fa-${icon}`,
        resizable: true,
        contentClasses: ["tes-window-content"],
      },
      // Clear of the chat and the hotbar, since both are in use while a window is open.
      position: {
        width,
        height: Math.min(height, window.innerHeight - HOTBAR_HEIGHT),
        left: Math.max(0, (window.innerWidth - SIDEBAR_WIDTH - width + HOTBAR_HEIGHT) / 2),
        top: Math.max(10, (window.innerHeight - HOTBAR_HEIGHT - height) / 3),
      },
    });
    this.#painting = painting;
    this.#tallest = height - TITLE_HEIGHT;
  }

  /** Takes the focus only from someone who is using the keyboard, so that hotbar keys keep working for the rest. */
  async show(isByKeyboard = document.activeElement?.matches("button:focus-visible, .tes-root input")): Promise<this> {
    await this.render({ force: true });
    if (this.minimized) await this.maximize();
    this.bringToFront();
    if (isByKeyboard && this.#root) {
      takeKeyboard(this.#root);
      this.#root.querySelector<HTMLElement>("[data-tes-first]")?.focus();
    }
    return this;
  }

  repaint(): void {
    if (this.#root) repaint(this.#root);
  }

  protected override _renderHTML(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  protected override _replaceHTML(_: unknown, content: HTMLElement): void {
    this.repaint();
    this.#root ??= this.#fitted(mount("window", this.#painting), content);
    if (this.#root.parentElement !== content) content.replaceChildren(this.#root);
  }

  /** The frame follows what it shows, unless its user sizes or detaches it. With a height of "auto" they could not. */
  #fitted(root: HTMLElement, content: HTMLElement): HTMLElement {
    if (this.#isSized) return root;
    root.classList.add("tes-fitted");
    root.style.setProperty("--tes-tallest", `${this.#tallest}px`);
    const watcher = new ResizeObserver(() => {
      const isDetached = root.ownerDocument !== document;
      if (root !== this.#root || this.minimized || this.#isSized || isDetached || root.offsetHeight === 0) return;
      // It only grows while one page is shown, so that play does not make it jump about.
      root.style.setProperty("--tes-least", `${root.offsetHeight}px`);
      this.setPosition({ height: root.offsetHeight + this.element.offsetHeight - content.offsetHeight });
    });
    watcher.observe(root);
    root.addEventListener("click", ({ target }) => {
      if (isElement(target) && target.closest(PAGE_TURNERS)) root.style.removeProperty("--tes-least");
    });
    const onGrip = ({ target }: Event) => {
      if (!isElement(target) || !target.closest(".window-resize-handle")) return;
      this.#isSized = true;
      root.classList.remove("tes-fitted");
    };
    content.parentElement?.addEventListener("pointerdown", onGrip, true);
    return root;
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    if (this.#root) unmount(this.#root);
    this.#root = undefined;
  }
}
