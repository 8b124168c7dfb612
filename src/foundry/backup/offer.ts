import { countOf, isSuperseded, mendsFor, stillGone } from "../../backup/gone";
import { whenOf } from "../../backup/when";
import { entryAt } from "../../engine/change";
import type { Painting } from "../paint/painter";
import { language } from "../words";
import { world } from "../world";
import { copiesNow, decide } from "./copies";
import { recordsView } from "./preview";

/** What has gone, for the card and the Backup window. */
export function offerView() {
  const gone = stillGone(world, copiesNow().gone);
  return (
    countOf(gone) > 0 && {
      when: gone.savedAt && whenOf(gone.savedAt, language()),
      records: recordsView(mendsFor(world, gone)),
      plays: gone.entries.map((entry) => ({ name: entry.name, isSuperseded: isSuperseded(world, gone, entry) })),
    }
  );
}

export const OFFER_ACTS = { bringBack: () => decide(true), letGo: () => decide(false) };

export function goneCard(otherAct: Painting["act"]): Painting {
  return {
    fragment: () => ({ template: "backup/gone", view: { offer: offerView() } }),
    act: (name, ...rest) => entryAt(OFFER_ACTS, name)?.() ?? otherAct(name, ...rest),
  };
}
