import { linksFrom, type Lead } from "./catalog";
import { attempt } from "./load";
import type { Offer, Sight } from "./sight";

export interface ShownLead extends Omit<Lead, "offers"> {
  to: string;
  offers: Offer[];
  /** A single move goes straight from the button. */
  offer: Offer | undefined;
}

export function shown(leads: readonly Lead[], to: string, from: string): ShownLead[] {
  return leads.flatMap((lead) => {
    const offers = lead.offers?.filter((offer) => offer !== undefined) ?? [];
    const offer = offers.length === 1 ? offers[0] : undefined;
    return offers.length > 0 || lead.opens ? [{ ...lead, id: `${from} ${lead.id}`, to, offers, offer }] : [];
  });
}

/** Damage at the far end of a link is named there, and must not take this card down too. */
export function leadsFrom(sight: Sight<object>): ShownLead[] {
  return linksFrom(sight.world, { id: sight.target.procedure }).flatMap((link) =>
    shown(attempt(() => link.leads?.(sight)).value ?? [], link.to, link.id),
  );
}
