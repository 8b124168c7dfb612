import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import { defineSubsystem } from "../engine/definition/define";
import type { Outcome } from "../engine/definition/outcomes";
import { targetAt } from "../engine/definition/procedure";
import { clipped, phrase } from "../engine/phrase";
import type { FollowUp } from "../engine/view/follow-ups";
import { offerOn, type Viewer } from "../engine/view/scope";
import { aftermaths } from "../parts/combat/aftermath";
import { consequences } from "./consequences";
import { desk } from "./desk";
import { reportedBy } from "./lasting";
import { names } from "./names";
import { recapCard, recaps } from "./recap";
import { shelf } from "./shelf";
import { campaignScreen } from "./window";
import { witness } from "./witness";

/** A check's ledger cannot reach an actor, so there the GM is offered what a play would have left by itself. */
function keeping(viewer: Viewer, outcomes: Outcome[], source: string): FollowUp[] {
  const { world } = viewer;
  const check = world.catalog.listed(targetAt(source).procedure);
  return (check?.lifetime === "check" ? outcomes : []).flatMap((outcome, index) => {
    const [{ name, uuid }, reported] = [outcome.who, reportedBy(world, outcome, outcome.audience)];
    if (!uuid || !reported) return [];
    const { kind, text, marks, isPrivate, end, days } = reported;
    const given = { kind, text, marks, isPrivate, end, days, source: world.say(phrase(`${check?.subsystem}.title`)) };
    const offers = [offerOn(viewer, consequences, uuid, "add", "", given)];
    return {
      id: `${kind} ${index}`,
      label: phrase("campaign.consequences.keep", { name, what: clipped(text, 60) }),
      offers,
    };
  });
}

export const campaign = defineSubsystem({
  id: CAMPAIGN_PAGES,
  order: Number.MAX_SAFE_INTEGER,
  icon: "timeline",
  isUnlisted: true,
  procedures: [consequences, desk, shelf, names, recaps, recapCard, aftermaths.record],
  screen: campaignScreen,
  followUps: { wounded: keeping, afflicted: keeping, gainedBoon: keeping, gotIntoTrouble: keeping },
  witness,
});
