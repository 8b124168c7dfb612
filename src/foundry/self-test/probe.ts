import { Refusal } from "../../engine/phrase";
import { say } from "../words";

export const NAME = "Tesserae self-test";

export interface Bench {
  /** Notes a fault and goes on, so that one report shows all that is wrong. */
  check: (claim: string, holds: unknown) => void;
  /** Runs when the probe has ended, however it ended. */
  afterwards: (tidy: () => unknown) => void;
}

export type Probe = (bench: Bench) => void | Promise<void>;

/** Gives what went wrong, if anything did. */
export async function attemptProbe(probe: Probe): Promise<string | undefined> {
  const faults: string[] = [];
  const chores: (() => unknown)[] = [];
  const attempt = async (task: () => unknown, prefix = "") => {
    try {
      await task();
    } catch (error) {
      faults.push(prefix + (error instanceof Refusal ? say(error.reason) : String(error)));
    }
  };
  await attempt(() =>
    probe({
      check: (claim, holds) => void (holds || faults.push(`expected that ${claim}`)),
      afterwards: (tidy) => void chores.unshift(tidy),
    }),
  );
  for (const chore of chores) await attempt(chore, "cleaning up: ");
  return faults.join("; ") || undefined;
}
