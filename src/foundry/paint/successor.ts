import { keepPlace } from "./chat-log";
import { isInput } from "./elements";
import { isText } from "./form";
import { takeKeyboard, unsent } from "./morph";
import { rootsWithin } from "./painter";

const PATIENCE = 5000;

function carryOver(from: Element, to: HTMLElement, focused: Element | null, wasByKeyboard: boolean): void {
  const twinOf = (element: Element | null) => {
    const id = element?.getAttribute("data-tes-id");
    return id ? to.querySelector<HTMLElement>(`[data-tes-id="${CSS.escape(id)}"]`) : null;
  };
  for (const fold of from.querySelectorAll("details")) twinOf(fold)?.toggleAttribute("open", fold.open);
  if (!from.contains(focused)) return;
  const twin = twinOf(focused);
  if (!isInput(focused) || !isInput(twin)) return wasByKeyboard ? takeKeyboard(to) : undefined;
  twin.focus({ preventScroll: true });
  if (!isText(focused) || !isText(twin) || !unsent.has(focused)) return;
  twin.value = focused.value;
  twin.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  unsent.add(twin);
}

/**
 * A check lives on its message, which Foundry renders anew at each move. If `root` comes to replace a copy that is on
 * the page, it takes over that one's focus, caret, open folds and place in the log.
 */
export function succeed(messageId: string, root: HTMLElement): void {
  for (const old of rootsWithin(`[data-message-id="${messageId}"]`)) {
    const [list, focused] = [old.closest("[data-message-id]")?.parentElement, old.ownerDocument.activeElement];
    const isByKeyboard = focused?.matches(":focus-visible") ?? false;
    if (!list) continue;
    const backToPlace = keepPlace(old);
    const watcher = new MutationObserver(() => {
      if (old.isConnected) return;
      watcher.disconnect();
      if (!list.contains(root)) return;
      carryOver(old, root, focused, isByKeyboard);
      backToPlace();
    });
    watcher.observe(list, { childList: true });
    setTimeout(() => watcher.disconnect(), PATIENCE);
  }
}
