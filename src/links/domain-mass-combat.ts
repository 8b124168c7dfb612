import { phrase } from "../engine/phrase";
import { ownName } from "../parts/person";
import { domain } from "../subsystems/domain";
import { leading } from "./link";

/** A domain's soldiers are an army's rank and file. */
export const domainMassCombat = leading(domain, "mass-combat", (sight) => {
  const { name, soldiers } = sight.state.domain;
  const opens = { army: { name: name || ownName(sight), weaklings: soldiers } };
  return sight.user.isGM && soldiers > 0
    ? [{ id: "army", label: phrase("links.lead.army", { count: soldiers }), opens }]
    : [];
});
