// What the builder's window can do.
import * as v from "valibot";
import { entryAt, NO_PAYLOAD, phrase, refuse } from "../../sdk";
import { decoded, textFile, toggle } from "../../sdk/forms";
import { actsOf, type Client } from "../../sdk/windows";
import { macroOf } from "../compile";
import { checked, fileOf, looksLikeFile, readDefinitions, storedText } from "../definition/file";
import { definitionSchema, type Definition } from "../definition/schema";
import { partAt } from "../definition/walk";
import { freeSlug, ownNamed, ownProcedures, standingIn, withoutKey, withSlugs } from "../library";
import { ALL_ACTIONS } from "../play/hosting";
import {
  basisOf,
  begin,
  change,
  closeSaved,
  currentOf,
  noteSaved,
  pastedTable,
  save,
  seek,
  turnTo,
  type Draft,
} from "./draft";
import { pathIn, withField, withoutPart, withPart, withPasted } from "./edits";
import { waysTo } from "./form-view";
import { tryOut } from "./preview";
import { started, STARTER_NAMES } from "./starters";

const act = actsOf<Draft>();
const plain = (run: (draft: Draft, subject: string, client: Client) => void | Promise<void>) =>
  act({ payload: NO_PAYLOAD, run: (draft, _, client, subject) => run(draft, subject, client) });

const savedAs = ({ world }: Client, slug: string) => ownNamed(world, slug, true).whole ?? withoutKey(world);

/** Named so that the two can be told apart in the launcher and on the hotbar. */
function copyOf({ say }: Client, definition: Definition, id: string): Definition {
  const title = say(phrase("builder.library.copyOf", { name: definition.title }));
  return { ...definition, id, title: v.is(definitionSchema.entries.title, title) ? title : definition.title };
}

/** A change that was left unfinished is taken up again. */
export function edit(draft: Draft, slug: string, client: Client): void {
  const [key] = Object.entries(draft.drafts).find(([, each]) => each.isChange && each.definition.id === slug) ?? [];
  if (key) turnTo(draft, key);
  else begin(draft, savedAs(client, slug), true);
}

/** The one that is named, or all that are in use. */
function exported(client: Client, slug: string): Definition[] {
  const slugs = slug ? [slug] : ownProcedures(client).flatMap((each) => (each.status === "on" ? each.slug : []));
  return slugs.map((each) => savedAs(client, each));
}

/** What was open goes by its place in a list, which a removal shifts. */
function takeOut(draft: Draft, path: string, isRaised: boolean): void {
  change(draft, (each) => withoutPart(each, pathIn(path), isRaised));
  const list = path.slice(0, path.lastIndexOf("/") + 1);
  draft.opened = draft.opened.filter((each) => !each.startsWith(list));
}

export const acts = {
  paste: act({
    payload: v.object({ text: v.string() }),
    run(draft, { text }) {
      Object.assign(draft, { pasted: text, trial: {}, arriving: [] });
    },
  }),
  file: act({
    payload: v.object({ bytes: v.instance(Uint8Array) }),
    async run(draft, { bytes }) {
      const text = decoded(await textFile(bytes));
      if (looksLikeFile(text)) draft.arriving = withSlugs(readDefinitions(text));
      else if (draft.pasted.trim()) refuse("builder.home.boxInUse");
      else draft.pasted = text;
    },
  }),
  editPasted: plain((draft, _, client) => {
    begin(draft, pastedTable(client, draft));
    draft.pasted = "";
  }),
  start: act({
    payload: v.object({ starter: v.picklist(STARTER_NAMES) }),
    run: (draft, { starter }, { say }) => begin(draft, started(starter, say)),
  }),
  edit: plain(edit),
  duplicate: plain((draft, slug, client) => begin(draft, copyOf(client, savedAs(client, slug), ""))),
  resume: plain((draft, key) => turnTo(draft, key)),
  discard: plain((draft, key) => void delete draft.drafts[key]),
  /** A draft that says nothing new is not kept. */
  leave: plain((draft, _, client) => {
    const { definition, isChange } = currentOf(draft);
    const isUntouched = isChange
      ? standingIn(client.world, definition) === "same"
      : STARTER_NAMES.some((each) => storedText(started(each, client.say)) === storedText(definition));
    if (isUntouched) delete draft.drafts[draft.current];
    turnTo(draft, "");
  }),

  /** The subject of `type` is the input's name, and both it and `set` are told the path by it. */
  type: act({
    payload: v.object({ text: v.string() }),
    run: (draft, { text }, _, path) => change(draft, (each) => withField(each, pathIn(path), text), path),
  }),
  set: act({
    payload: v.record(v.string(), v.unknown()),
    run(draft, given, _, path) {
      change(draft, (each) => withField(each, pathIn(path), entryAt(given, path)), path);
      draft.lastField = "";
    },
  }),
  add: plain((draft, path) => {
    change(draft, (each) => withPart(each, pathIn(path)));
    const list = partAt(currentOf(draft).definition, pathIn(path));
    if (!Array.isArray(list)) return;
    draft.opened.push(`${path}/${list.length - 1}`);
    // Rows and the like are added several at a time, so their button must stay under the pointer.
    if (pathIn(path).length === 1) seek(draft, `${path}/${list.length - 1}`);
  }),
  takeOut: plain((draft, path) => takeOut(draft, path, false)),
  raise: plain((draft, path) => takeOut(draft, path, true)),
  pasteInto: act({
    payload: v.object({ lines: v.string() }),
    run: (draft, { lines }, _, path) => change(draft, (each) => withPasted(each, pathIn(path), lines)),
  }),
  stepBack: plain((draft) => {
    currentOf(draft).definition = draft.past.pop() ?? refuse("core.refused.nothingToUndo");
    draft.lastField = "";
  }),
  fold: plain((draft, path) => {
    draft.opened = draft.opened.includes(path) ? draft.opened.filter((each) => each !== path) : [...draft.opened, path];
  }),
  show: plain((draft, path) => {
    draft.opened = [...new Set([...draft.opened, ...waysTo(pathIn(path))])];
    seek(draft, path);
  }),

  try: act({
    payload: v.record(v.string(), v.unknown()),
    run(draft, payload, client, name) {
      const definition = draft.current ? currentOf(draft).definition : pastedTable(client, draft);
      return tryOut(client, definition, draft.trial, ALL_ACTIONS.find((each) => each === name) ?? "roll", payload);
    },
  }),
  clearTrial: plain((draft) => void (draft.trial = {})),

  save: act({
    payload: v.object({ pin: toggle() }),
    async run(draft, { pin }, client) {
      const { definition, isChange, basis } = draft.current
        ? currentOf(draft)
        : { definition: pastedTable(client, draft), isChange: false, basis: undefined };
      // An import or another GM has changed it since the draft began, and neither version may be lost.
      const saved = isChange ? ownProcedures(client).find(({ slug }) => slug === definition.id)?.whole : undefined;
      const isOvertaken = saved !== undefined && basisOf(saved) !== basis;
      const id = isChange && !isOvertaken ? definition.id : freeSlug(client.world, definition);
      const whole = checked(isOvertaken ? copyOf(client, definition, id) : { ...definition, id });
      await save(client, [whole], isChange);
      if (pin) void client.pin(macroOf(whole));
      if (draft.current) return noteSaved(draft, whole);
      draft.pasted = "";
      turnTo(draft, "");
    },
    after: closeSaved,
  }),

  /** What is to be done with those that are here already under their ids. */
  take: act({
    payload: v.object({ rivals: v.optional(v.picklist(["replace", "keepBoth", "skip"]), "skip") }),
    async run(draft, { rivals }, client) {
      const all = draft.arriving.length > 0 ? draft.arriving : withSlugs(readDefinitions(draft.pasted));
      const ids = all.map(({ id }) => id);
      const taken = all.flatMap((each) => {
        if (rivals === "replace" || standingIn(client.world, each) !== "other") return each;
        return rivals === "skip"
          ? []
          : copyOf(client, each, ids[ids.push(freeSlug(client.world, each, ids)) - 1] ?? "");
      });
      if (taken.length > 0) await save(client, taken, rivals === "replace");
      if (draft.arriving.length === 0) draft.pasted = "";
      draft.arriving = [];
    },
  }),
  decline: plain((draft) => {
    if (draft.arriving.length === 0) draft.pasted = "";
    draft.arriving = [];
  }),
  download: plain((_, slug, client) =>
    client.save(`tesserae-${slug || "procedures"}.json`, "application/json", fileOf(exported(client, slug))),
  ),
  copy: plain((_, slug, client) => client.copy(fileOf(exported(client, slug)))),
};
