import { refuse } from "../../engine/phrase";

const QUOTED = String.raw`["“„][^"“”]*["“”]`;
const WORD = new RegExp(`${QUOTED}|[^\\s,]+`, "g");
const OPTION = new RegExp(String.raw`(\w+)\s*=\s*(\((?:${QUOTED}|[^)])*\)|${QUOTED}|[^\s"“„(]\S*)`, "g");

function valueOf(text: string): unknown {
  if (text.startsWith("(")) return (text.slice(1, -1).match(WORD) ?? []).map(valueOf);
  if (/^["“„]/.test(text)) return text.slice(1, -1);
  if (/^(true|false)$/.test(text)) return text === "true";
  return /^[+-]?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** Reads what a link in a journal says: `carousing place="the Rat" population=5000 revellers=(Actor.a Actor.b)`. */
export function readCue(text: string): { id: string; options: Record<string, unknown> } {
  const [, id = "", rest = ""] = /^\s*(\S*)(.*)$/s.exec(text) ?? [];
  const stray = rest.replace(OPTION, "").trim();
  if (stray) refuse("core.refused.cue", { text: stray });
  const options = [...rest.matchAll(OPTION)].map(([, key = "", value = ""]) => [key, valueOf(value)] as const);
  return { id, options: Object.fromEntries(options) };
}

/** What `api.prepare` gives. */
export const PREPARED_ID = /^prep\w{12}$/;

export const cueFor = (id: string) => `@Tesserae[${id}]`;
