import pLimit from "p-limit";
import * as v from "valibot";
import { TIME } from "../engine/moves/effect-kinds";
import type { RollMode } from "../engine/secrets/audience";
import { CAMPAIGN } from "../engine/world";
import { changed, KEYS, noteRead, PLAYS, SWITCHES, USERS } from "./changes";
import { MODULE } from "./module";
import { answered } from "./wait";

const USUAL = { daysPerWeek: 7, weeksPerMoon: 4 };

export function registerSettings(): void {
  const hidden = { scope: "world", config: false } as const;
  game.settings.register(MODULE, "off", { ...hidden, type: Array, default: [], onChange: () => changed(SWITCHES) });
  game.settings.register(MODULE, "livePlays", { ...hidden, type: Array, default: [], onChange: () => changed(PLAYS) });
  game.settings.register(MODULE, "book", { ...hidden, type: String, default: "", onChange: () => changed(CAMPAIGN) });
  game.settings.register(MODULE, "gms", { ...hidden, type: Array, default: [], onChange: () => changed(USERS) });
  game.settings.register(MODULE, "lock", { ...hidden, type: String, default: "", onChange: () => changed(KEYS) });
  game.settings.register(MODULE, "welcomed", { ...hidden, type: Boolean, default: false });
  game.settings.register(MODULE, "asking", {
    ...hidden,
    type: Boolean,
    default: false,
    onChange: () => changed(SWITCHES),
  });
  for (const key of ["daysPerWeek", "weeksPerMoon"] as const) {
    game.settings.register(MODULE, key, {
      name: `TESSERAE.core.settings.${key}.name`,
      hint: `TESSERAE.core.settings.${key}.hint`,
      scope: "world",
      config: true,
      type: Number,
      default: USUAL[key],
      range: { min: 1, max: 20, step: 1 },
      onChange: () => changed(TIME),
    });
  }
}

export function span(key: keyof typeof USUAL): number {
  return v.parse(
    v.fallback(v.pipe(v.number(), v.integer(), v.minValue(1)), USUAL[key]),
    game.settings.get(MODULE, key),
  );
}

export function listed(key: "off" | "livePlays" | "gms"): string[] {
  const stored: unknown = game.settings.get(MODULE, key);
  return Array.isArray(stored) ? stored.filter((each) => typeof each === "string") : [];
}

/** The one chosen beside the chat box. A mode that we do not know is taken for a private one. */
export function rollMode(): RollMode {
  // The typings know only generation 13's setting.
  const settings: { get(scope: string, key: string): unknown } = game.settings;
  const mode = String(settings.get("core", game.release.generation >= 14 ? "messageMode" : "rollMode"));
  return /^(public|ic$)/.test(mode) ? "public" : mode.startsWith("blind") ? "blind" : "private";
}

export function isOn(subsystem: string): boolean {
  noteRead(SWITCHES);
  return !listed("off").includes(subsystem);
}

const inTurn = pLimit(1);

/** In turn, since each write replaces the whole list. */
export const changeOff = (change: (off: string[]) => string[]): Promise<unknown> =>
  inTurn(() => answered(game.settings.set(MODULE, "off", change(listed("off")))));

export const switchTo = (subsystem: string, on: boolean) =>
  changeOff((off) => [...off.filter((each) => each !== subsystem), ...(on ? [] : [subsystem])]);

export async function resetSettings(): Promise<void> {
  await changeOff(() => []);

  for (const key of ["daysPerWeek", "weeksPerMoon"] as const) await game.settings.set(MODULE, key, USUAL[key]);
}
