import * as v from "valibot";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { address, NO_PAYLOAD, targetAt } from "../engine/definition/procedure";
import { actsOf, type Client } from "../engine/definition/screen";
import type { Schema } from "../engine/input";
import { phrase, refuse } from "../engine/phrase";
import { recordOf } from "../engine/storage/load";
import { offerOn, offerToStart, type Viewer } from "../engine/view/scope";
import { CAMPAIGN, type World } from "../engine/world";
import { controls, wholeNumber } from "../parts/forms/field";
import { partiesIn } from "../parts/people/parties";
import { piecesFor, recapCard, recapOf, recapOptions, recaps } from "./recap";
import { partyControl, standingFilter } from "./timeline";

export const recapDraftSchema = v.object({
  options: recapOptions,
  /** The text, once the GM has edited or used it, with the newest event that it tells. */
  fixed: v.optional(v.object({ text: v.string(), upTo: v.number(), isEdited: v.boolean(), isUsed: v.boolean() })),
  /** The pieces that have been copied. */
  copied: v.array(v.number()),
  /** Counts fresh starts, so that the box forgets what was typed in it. */
  serial: v.number(),
});
export type RecapDraft = v.InferOutput<typeof recapDraftSchema>;

export const freshRecap = (earlier?: RecapDraft): RecapDraft => ({
  options: { since: "last", party: earlier?.options.party },
  copied: [],
  serial: (earlier?.serial ?? 0) + 1,
});

function textIn(world: World, { options, fixed }: RecapDraft) {
  return (
    fixed ?? { ...recapOf(world, { ...options, ...standingFilter(world, options) }), isEdited: false, isUsed: false }
  );
}

const act = actsOf<{ recap: RecapDraft }>();

/** Telling it in any way makes it the last recap. Its text stays, so that it can be told in the other ways too. */
function using<Payload>(
  payload: Schema<Payload>,
  use: (client: Client, text: string, given: Payload, recap: RecapDraft) => Promise<unknown>,
  move: "mark" | "save" = "mark",
) {
  return act({
    payload,
    async run({ recap }, given, client) {
      const { text, upTo } = (recap.fixed = { ...textIn(client.world, recap), isUsed: true });
      if (!text.trim()) refuse("campaign.recap.nothing");
      await use(client, text, given, recap);
      const told = { upTo, party: recap.options.party ?? "", ...(move === "save" && { text }) };
      await client.send(offerOn(client, recaps, CAMPAIGN, move, "", told) ?? refuse("core.refused.gmOnly"));
    },
  });
}

export const recapActs = {
  recapOptions: act({
    payload: v.partial(v.pick(recapOptions, ["since", "party"])),
    run(draft, options) {
      if (draft.recap.fixed?.isEdited) refuse("campaign.recap.wouldLose");
      draft.recap = { ...freshRecap(draft.recap), options: { ...draft.recap.options, ...options } };
    },
  }),
  recapText: act({
    payload: v.object({ text: v.string() }),
    run({ recap }, { text }, { world }) {
      Object.assign(recap, {
        fixed: { upTo: textIn(world, recap).upTo, text, isEdited: true, isUsed: false },
        copied: [],
      });
    },
  }),
  recapAfresh: act({ payload: NO_PAYLOAD, run: (draft) => void (draft.recap = freshRecap(draft.recap)) }),
  recapCopy: using(v.object({ index: wholeNumber(0, 999) }), (client, text, { index }, { copied }) => {
    copied.push(index);
    return client.copy(piecesFor(text)[index] ?? refuse("core.refused.stale"));
  }),
  recapPost: using(NO_PAYLOAD, async (client, text) => {
    const at = await client.send(offerToStart(client, recapCard, { text }) ?? refuse("core.refused.gmOnly"));
    // It is for the players, whatever the GM's roll mode.
    const show = typeof at === "string" && offerOn(client, recapCard, targetAt(at).uuid, "show");
    if (show) await client.send(show);
  }),
  recapSave: using(NO_PAYLOAD, () => Promise.resolve(), "save"),
};

export function recapView(viewer: Viewer, recap: RecapDraft) {
  const { world } = viewer;
  const { text, isEdited } = textIn(world, recap);
  const [pieces, send] = [piecesFor(text), { act: "recapOptions" }];
  const entry = recordOf(world, recaps, CAMPAIGN)?.recapEntry;
  const uuid = `JournalEntry.${entry}`;
  return {
    serial: recap.serial,
    text,
    since: controls(CAMPAIGN_PAGES, recapOptions, recap.options, send).since,
    party: partiesIn(world).length > 1 && partyControl(viewer, recap.options.party, send),
    isEmpty: !text && !isEdited,
    afresh: recap.fixed && { act: "recapAfresh" },
    post: text && { act: "recapPost" },
    save: text && { act: "recapSave" },
    read: world.flags(uuid) !== undefined && { act: "chronicle", subject: address({ procedure: "", uuid }) },
    pieces: pieces.map((_, index) => ({
      label:
        pieces.length > 1
          ? phrase("campaign.recap.copyPart", { part: index + 1, parts: pieces.length })
          : phrase("campaign.recap.copy"),
      icon: recap.copied.includes(index) ? "check" : "copy",
      send: { act: "recapCopy", payload: { index } },
    })),
  };
}
