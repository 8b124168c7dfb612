const TICK = 250;

let timer: ReturnType<typeof setInterval> | undefined;
const running = new Set<Element>();
/** A card is painted before Foundry puts it in the log, so one that is not there yet has not gone. */
const seen = new WeakSet<Element>();

export function clockText(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick(): void {
  for (const element of running) {
    const deadline = element.getAttribute("data-tes-until");
    if (element.isConnected) seen.add(element);
    if (deadline === null || (seen.has(element) && !element.isConnected)) running.delete(element);
    else element.textContent = clockText(Number(deadline) - game.time.serverTime);
  }
  if (running.size === 0) timer = void clearInterval(timer);
}

/** Counts each `data-tes-until` down to that server time, with no repaint and no write. */
export function runCountdowns(root: HTMLElement): void {
  for (const element of root.querySelectorAll("[data-tes-until]")) running.add(element);
  if (running.size > 0) timer ??= setInterval(tick, TICK);
}
