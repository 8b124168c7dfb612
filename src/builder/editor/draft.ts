// What the builder's window holds.
import * as v from "valibot";
import { CAMPAIGN, entryAt, hashOf, offerOn, phrase, refuse, same } from "../../sdk";
import type { Client } from "../../sdk/windows";
import { fileOf, storedText } from "../definition/file";
import { definitionSchema, type Definition } from "../definition/schema";
import { library, withoutKey } from "../library";
import type { Board } from "../play/board";
import { trialId } from "../play/trial";
import { fromPaste } from "./edits";

/** All that is the GM's own work, and so outlasts a reload. */
export const keptSchema = v.object({
  pasted: v.string(),
  /** `isChange` says that it is to replace the saved procedure with its id, and `basis` is the hash of that as it was. */
  drafts: v.record(
    v.string(),
    v.object({ definition: definitionSchema, isChange: v.boolean(), basis: v.optional(v.string()) }),
  ),
  /** The draft that is being edited, or "". */
  current: v.string(),
});

export interface Draft extends v.InferOutput<typeof keptSchema> {
  opened: string[];
  trial: Board;
  /** The current draft before each of its last changes, and which field the last one was to. */
  past: Definition[];
  lastField: string;
  /** The place that the form was last asked to scroll to. `count` tells one asking from the next. */
  sought?: { path: string; count: number };
  /** From a file, until the GM has said what is to be done with them. */
  arriving: Definition[];
  /** The draft that has just been saved, as it was then. */
  saved?: { key: string; definition: Definition };
}

const STEPS_BACK = 20;

export const currentOf = ({ drafts, current }: Draft) => entryAt(drafts, current) ?? refuse("core.refused.gone");

export function seek(draft: Draft, path: string): void {
  draft.sought = { path, count: (draft.sought?.count ?? 0) + 1 };
}

export function turnTo(draft: Draft, key: string): void {
  const hasOneRoll = entryAt(draft.drafts, key)?.definition.rolls.length === 1;
  Object.assign(draft, { current: key, opened: hasOneRoll ? ["rolls/0"] : [], trial: {}, past: [], lastField: "" });
  seek(draft, "title");
}

export const basisOf = (saved: Definition) => hashOf(storedText(saved));

export function begin(draft: Draft, definition: Definition, isChange = false): void {
  const key = trialId();
  draft.drafts[key] = { definition, isChange, basis: isChange ? basisOf(definition) : undefined };
  turnTo(draft, key);
}

/** Typing in one field is one step, made afresh from where it began, so that a half-typed name renames nothing for good. */
export function change(draft: Draft, edit: (definition: Definition) => Definition, field = ""): void {
  const current = currentOf(draft);
  const origin = field && field === draft.lastField ? draft.past.at(-1) : undefined;
  const next = edit(origin ?? current.definition);
  if (!origin) draft.past = [...draft.past, current.definition].slice(-STEPS_BACK);
  [current.definition, draft.lastField] = [next, field];
}

/** The current draft becomes a change to what it was saved as, so that it can take what was typed during the save. */
export function noteSaved(draft: Draft, whole: Definition): void {
  const definition = { ...currentOf(draft).definition, id: whole.id, title: whole.title };
  draft.drafts[draft.current] = { definition, isChange: true, basis: basisOf(whole) };
  Object.assign(draft, { saved: { key: draft.current, definition }, past: [], lastField: "" });
}

/** Unless something was typed into it meanwhile. */
export function closeSaved(draft: Draft): void {
  const { saved } = draft;
  delete draft.saved;
  if (!saved || !same(entryAt(draft.drafts, saved.key)?.definition, saved.definition)) return;
  delete draft.drafts[saved.key];
  if (draft.current === saved.key) turnTo(draft, "");
}

export const pastedTable = ({ say }: Client, { pasted }: Draft) =>
  fromPaste(pasted, say(phrase("builder.home.untitled")));

export async function save(client: Client, definitions: readonly Definition[], replace: boolean): Promise<void> {
  const offer = offerOn(client, library, CAMPAIGN, "save", "", { json: fileOf(definitions), replace });
  await client.send(offer ?? (client.user.isGM ? withoutKey(client.world) : refuse("core.refused.gmOnly")));
}
