import { isElement } from "./elements";

/** How long what nobody is looking at may wait. It is also the longest wait in a tab that gets no frames. */
const LATER = 250;
/** A press that has not become a click by now holds nothing up. */
const LONGEST_PRESS = 3000;

/** Gathers what must be painted again: what is in sight for the next frame, and the rest for when the table is quiet. */
export class Schedule {
  readonly #paint: (roots: HTMLElement[]) => void;
  readonly #due = new Set<HTMLElement>();
  readonly #unseen = new WeakSet<Element>();
  /** A detached window has frames of its own. */
  readonly #framed = new Set<Window>();
  readonly #watcher: IntersectionObserver;
  #hasTimer = false;
  #press: ReturnType<typeof setTimeout> | undefined;

  constructor(paint: (roots: HTMLElement[]) => void) {
    this.#paint = paint;
    this.#watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.#unseen.delete(target);
        else this.#unseen.add(target);
      }
      for (const root of this.#due) this.add(root);
    });
  }

  watch(root: HTMLElement): void {
    this.#watcher.observe(root);
  }

  /** Someone else's move must not shift or change a button between its press and its click. */
  waitForClicksIn(root: HTMLElement): void {
    const release = () => {
      clearTimeout(this.#press);
      this.#press = undefined;
      for (const each of this.#due) this.add(each);
    };
    const press = ({ button, target }: PointerEvent) => {
      // A list that opens takes the pointer, and no click follows.
      if (button !== 0 || (isElement(target) && target.closest("select"))) return;
      clearTimeout(this.#press);
      this.#press = setTimeout(release, LONGEST_PRESS);
    };
    root.addEventListener("pointerdown", press, true);
    for (const type of ["click", "pointercancel"]) root.addEventListener(type, release, true);
  }

  #isInSight = (root: HTMLElement) => root.ownerDocument !== document || !this.#unseen.has(root);

  #flush(isMeant: (root: HTMLElement) => boolean): void {
    if (this.#press !== undefined) return;
    const roots = [...this.#due].filter(isMeant);
    for (const root of roots) this.#due.delete(root);
    this.#paint(roots);
  }

  add(root: HTMLElement): void {
    this.#due.add(root);
    if (!this.#hasTimer)
      setTimeout(() => {
        this.#hasTimer = false;
        this.#flush(() => true);
      }, LATER);
    this.#hasTimer = true;
    const view = root.ownerDocument.defaultView;
    if (!view || !this.#isInSight(root) || this.#framed.has(view)) return;
    this.#framed.add(view);
    view.requestAnimationFrame(() => {
      this.#framed.delete(view);
      this.#flush(this.#isInSight);
    });
  }

  drop(root: HTMLElement): void {
    this.#due.delete(root);
  }
}
