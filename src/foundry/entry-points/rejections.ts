import { Refusal } from "../../engine/phrase";
import { explain, notify, say } from "../words";

/*
 * How the API refuses. Foundry says nothing when a macro throws, so whoever pressed it is told here.
 */

/** The errors that refusals have become, and whether the user has heard of each. */
const isTold = new WeakMap<Error, boolean>();

async function rejecting<T>(call: () => T | Promise<T>, tells: boolean): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (tells) notify(explain(error));
    if (!(error instanceof Refusal)) throw error;
    const rejection = new Error(say(error.reason));
    isTold.set(rejection, tells);
    throw rejection;
  }
}

/** A macro's author gets an ordinary error, in words. The user is told only if nothing catches it. */
export const inWords = <T>(call: () => T | Promise<T>) => rejecting(call, false);

/** For the calls that are a whole macro. These tell the user at once, since whatever runs a macro may swallow its error. */
export const aloud = <T>(call: () => T | Promise<T>) => rejecting(call, true);

export function tellOfUncaught(): void {
  window.addEventListener("unhandledrejection", (event) => {
    const reason: unknown = event.reason;
    if (!(reason instanceof Error) || !isTold.has(reason)) return;
    // A refusal is no fault for the console.
    event.preventDefault();
    if (!isTold.get(reason)) notify(reason.message);
  });
}
