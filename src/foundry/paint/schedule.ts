/** How long what nobody is looking at may wait. It is also the longest wait in a tab that gets no frames. */
const LATER = 250;

/** Gathers what must be painted again: what is in sight for the next frame, and the rest for when the table is quiet. */
export class Schedule {
  readonly #paint: (roots: HTMLElement[]) => void;
  readonly #due = new Set<HTMLElement>();
  readonly #unseen = new WeakSet<Element>();
  /** A detached window has frames of its own. */
  readonly #framed = new Set<Window>();
  readonly #watcher: IntersectionObserver;
  #hasTimer = false;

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

  #isInSight = (root: HTMLElement) => root.ownerDocument !== document || !this.#unseen.has(root);

  #flush(isMeant: (root: HTMLElement) => boolean): void {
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
