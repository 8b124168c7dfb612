const WRITE_PATIENCE = 20_000;

export function pause(milliseconds: number): Promise<undefined> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A write whose answer was lost with the connection never settles, and would hold up all that take turns after it. */
export function answered<T>(write: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the server did not answer")), WRITE_PATIENCE);
    void write.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Yields to the page. A message, since a browser slows timers in a tab that is out of sight. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
