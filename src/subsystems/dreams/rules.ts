export const KINDS = ["noise", "intrusion", "coded", "lie", "direct", "vision"] as const;
export type Kind = (typeof KINDS)[number];

export const READINGS = ["mistaken", "stumped", "accurate"] as const;
export type Reading = (typeof READINGS)[number];

/** `intrusion` is whether anything is at hand to enter the dream from outside. */
export function kindOf(total: number, intrusion: boolean): Kind {
  if (total <= 5) return "noise";
  if (total <= 8) return intrusion ? "intrusion" : "noise";
  return (["coded", "lie", "direct"] as const)[total - 9] ?? "vision";
}

export function readingOf(total: number, kind: Kind): Reading {
  if (kind === "noise") return total <= 5 ? "mistaken" : "stumped";
  if (total <= 3) return "mistaken";
  return total >= 9 ? "accurate" : "stumped";
}
