const WRITE_PATIENCE = 20_000;

export function pause(milliseconds: number): Promise<undefined> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The work's result, or whatever `giveUp` throws once the time is up. */
export function within<T>(milliseconds: number, work: Promise<T>, giveUp: () => never): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  return Promise.race([work, late.then(giveUp)]).finally(() => clearTimeout(timer));
}

/** A write whose answer was lost with the connection never settles, and would hold up all that take turns after it. */
export const answered = <T>(write: Promise<T>) =>
  within(WRITE_PATIENCE, write, () => {
    throw new Error("the server did not answer");
  });

/** Yields to the page. A message, since a browser slows timers in a tab that is out of sight. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
