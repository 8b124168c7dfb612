const PINNED_WITHIN = 24;

/** Where a log was left short of its end for a tall card's sake. Its reader has not scrolled away. */
const held = new WeakMap<Element, number>();

const isHeld = (log: Element) => Math.abs(log.scrollTop - (held.get(log) ?? -Infinity)) < 1;

/** The chat log, if its reader is at the end of it and so expects to stay there as a card grows. */
function pinnedLog(root: HTMLElement): HTMLElement | undefined {
  for (let box = root.closest(".message")?.parentElement; box; box = box.parentElement) {
    if (!["auto", "scroll"].includes(getComputedStyle(box).overflowY)) continue;
    const isReading = box.scrollHeight - box.clientHeight - box.scrollTop > PINNED_WITHIN && !isHeld(box);
    return isReading || root.querySelector("input:focus, textarea:focus") ? undefined : box;
  }
  return undefined;
}

/** Foundry follows new messages only from the very end. */
function hold(log: HTMLElement, list: Element): void {
  if (!held.has(log)) {
    const follow = (changes: MutationRecord[]) => {
      const isNew = changes.some(({ addedNodes, nextSibling }) => addedNodes.length > 0 && !nextSibling);
      if (isNew && isHeld(log)) log.scrollTop = log.scrollHeight;
    };
    new MutationObserver(follow).observe(list, { childList: true });
  }
  held.set(log, log.scrollTop);
}

/** Call before a card changes, and call what it gives afterwards. */
export function keepPlace(root: HTMLElement): () => void {
  const [log, list] = [pinnedLog(root), root.closest(".message")?.parentElement];
  if (!log || !list) return () => undefined;
  const headroom = root.getBoundingClientRect().top - log.getBoundingClientRect().top;
  return () => {
    // A card that outgrows the log keeps its top in view: that is where the news is.
    log.scrollTop = headroom > -1 ? log.scrollTop + headroom : log.scrollHeight;
    hold(log, list);
  };
}
