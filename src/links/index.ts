import type { Link } from "../engine/catalog";
import { attemptAdvancement } from "./attempt-advancement";
import { carousingRelationships } from "./carousing-relationships";
import { deathLinks } from "./death";
import { domainMassCombat } from "./domain-mass-combat";
import { downtimeRelationships } from "./downtime-relationships";
import { revelryLinks } from "./revelry";
import { sleepLinks } from "./sleep";
import { tieLinks } from "./ties";

export const links: Link[] = [
  carousingRelationships,
  downtimeRelationships,
  attemptAdvancement,
  domainMassCombat,
  ...revelryLinks,
  ...sleepLinks,
  ...deathLinks,
  ...tieLinks,
];
