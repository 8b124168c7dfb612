// The builder's window: the GM's procedures and drafts, or one draft beside its card.
import * as v from "valibot";
import { attempt, CAMPAIGN, entryAt, phrase, refuse } from "../../sdk";
import { panel, screen, type Client } from "../../sdk/windows";
import { looksLikeFile, readDefinitions } from "../definition/file";
import type { Definition } from "../definition/schema";
import { idOf, library, ownProcedures, standingIn, withSlugs } from "../library";
import { macroOf } from "../compile";
import { acts, edit } from "./acts";
import { keptSchema, pastedTable, type Draft } from "./draft";
import { partView } from "./form-view";
import { previewOf } from "./preview";
import { started, STARTER_NAMES } from "./starters";

const NAME_THEIR_ROWS = ["overlap", "gap", "uncovered"].map((each) => `builder.fault.${each}`);

const pictureOf = ({ picture }: Definition) => `icons/own-${picture}`;

function arrivalView(client: Client, definitions: readonly Definition[]) {
  const all = definitions.map((definition, index) => ({
    key: definition.id,
    title: definition.title,
    picture: pictureOf(definition),
    summary: definition.summary,
    credit: [definition.author, definition.licence].filter(Boolean).join(" · "),
    standing: standingIn(client.world, definition),
    preview: index < 12 && previewOf(client, definition).view,
    isOnly: definitions.length === 1,
  }));
  const rivals = all.filter(({ standing }) => standing === "other").map(({ title }) => title);
  const take = (how: string) => ({ act: "take", payload: { rivals: how } });
  return {
    all,
    rivals: rivals.length > 0 && phrase("builder.home.rivals", { names: rivals, count: rivals.length }),
    add: rivals.length < all.length && take("skip"),
    replace: take("replace"),
    keepBoth: take("keepBoth"),
  };
}

function pastedView(client: Client, draft: Draft) {
  const { pasted, arriving, trial } = draft;
  if (arriving.length > 0) return { arrival: arrivalView(client, arriving) };
  if (!pasted.trim()) return {};
  const { value, problem } = attempt(() => {
    if (looksLikeFile(pasted)) return { arrival: arrivalView(client, withSlugs(readDefinitions(pasted))) };
    const { faults, view } = previewOf(client, pastedTable(client, draft), trial);
    // There is no form yet for a place to point into.
    const problems = view.problems.map(({ text }, index) => {
      const reason = faults[index]?.reason;
      return { text: reason && NAME_THEIR_ROWS.includes(reason.key) ? reason : text };
    });
    return {
      preview: { ...view, problems },
      isSound: faults.length === 0,
    };
  });
  return { ...value, problem };
}

function libraryPanel(client: Client) {
  return panel(client, library, CAMPAIGN, ({ offer }) => {
    const all = ownProcedures(client).map(({ slug, open, whole = open, status }) => ({
      slug,
      status,
      title: open.title,
      picture: pictureOf(open),
      summary: whole.summary,
      open: client.world.isOn(idOf(slug)) && { act: "open", subject: idOf(slug) },
      pin: { act: "pin", subject: macroOf(whole) },
      remove: offer("remove", slug),
      restore: offer("restore", slug),
      erase: offer("erase", slug),
    }));
    // The newest first, so that what has just been saved is in sight.
    const on = all.filter(({ status }) => status === "on").reverse();
    return {
      template: "builder/library",
      view: { on, isMany: on.length > 1, removed: all.filter(({ status }) => status === "removed") },
    };
  });
}

function homeView(client: Client, draft: Draft) {
  return {
    pasted: draft.pasted,
    ...pastedView(client, draft),
    drafts: Object.entries(draft.drafts).map(([key, { definition, isChange }]) => ({
      key,
      title: definition.title,
      picture: pictureOf(definition),
      isChange,
    })),
    starters: STARTER_NAMES.map((starter) => ({
      title: phrase(`builder.starter.${starter}.title`),
      summary: phrase(`builder.starter.${starter}.summary`),
      picture: pictureOf(started(starter, client.say)),
      send: { act: "start", payload: { starter } },
    })),
    library: libraryPanel(client),
  };
}

function editView(client: Client, draft: Draft, definition: Definition) {
  const { faults, view } = previewOf(client, definition, draft.trial);
  const { opened, sought } = draft;
  return {
    form: partView({ world: client.world, definition, faults, opened, sought: sought?.path }, [], "definition"),
    seeking: sought && (sought.count % 2 ? "odd" : "even"),
    names: [...definition.inputs, ...definition.tracks].map(({ name }) => name).filter(Boolean),
    preview: view,
    stepBack: draft.past.length > 0 && { act: "stepBack" },
  };
}

export const builderScreen = screen({
  size: { width: 940, height: 680 },
  options: v.object({ edit: v.optional(v.string()) }),
  open(client, options, earlier): Draft {
    const draft = structuredClone(earlier) ?? {
      pasted: "",
      drafts: {},
      current: "",
      opened: [],
      trial: {},
      past: [],
      lastField: "",
      arriving: [],
    };
    if (options.edit) edit(draft, options.edit, client);
    return draft;
  },
  keeping: { schema: keptSchema, isLasting: true, of: (draft) => draft },
  acts,
  view(client, draft) {
    if (!client.user.isGM) refuse("core.refused.gmOnly");
    const current = entryAt(draft.drafts, draft.current);
    return current ? { edit: editView(client, draft, current.definition) } : { home: homeView(client, draft) };
  },
});
