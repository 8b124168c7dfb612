/** Foundry places a pop-out for the height that it opens with, so a card that grows would run off the screen. */
const watcher = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const frame = target.ownerDocument === document && contentRect.height > 0 && target.closest(".chat-popout");
    if (frame) foundry.applications.instances.get(frame.id)?.setPosition();
  }
});

export function keepOnScreen(root: HTMLElement): void {
  watcher.observe(root);
}
