import type { Lead } from "../engine/catalog";
import { recordOf } from "../engine/load";
import { phrase } from "../engine/phrase";
import { offerOn, type Viewer } from "../engine/sight";
import { listControl } from "../parts/field";
import { isSameText, type Person } from "../parts/person";
import { origin } from "../subsystems/origins/origin";
import { circle } from "../subsystems/relationships/circle";
import { ID, type Kind } from "../subsystems/relationships/state";
import { stable } from "../subsystems/village";
import { leading } from "./link";

/** Origins and villagers are written by players, and the GM may be the one who takes the offer. */
function offerBond(viewer: Viewer, uuid: string, bond: Person & { kind: Kind; note: string }) {
  const known = Object.values(recordOf(viewer.world, circle, uuid)?.relationships ?? {});
  const isKnown = known.some((each) => isSameText(each.name, bond.name) || (bond.uuid && each.uuid === bond.uuid));
  return bond.name && !isKnown ? offerOn(viewer, circle, uuid, "add", "", { ...bond, byPlayer: true }) : undefined;
}

/** A tie is in the players' own words, so they say what kind it is. */
const kindControl = () =>
  listControl(
    ID,
    "kind",
    ["friend", "enemy", "debt", "favour", "obligation"].map((value) => ({
      value,
      label: phrase(`${ID}.option.kind.${value}`),
    })),
    "friend",
  );

export const tieLinks = [
  leading(origin, ID, (sight) => {
    const { body, blanks = {} } = sight.state.origin ?? {};
    const { creditor = "", favour = "", vice = "", buddy1 = "", buddy2 = "", buddy3 = "" } = blanks;
    const buddies = [...new Set(body === "dissolute" ? [buddy1, buddy2, buddy3] : [])];
    const bonds = [
      { name: creditor, uuid: null, kind: "favour" as const, note: favour },
      ...buddies.map((name) => ({ name, uuid: null, kind: "friend" as const, note: vice })),
    ].flatMap((bond) => {
      const offer = offerBond(sight, sight.target.uuid, bond);
      return offer ? { name: bond.name, offer: { ...offer, cause: bond.name } } : [];
    });
    const label = phrase("links.lead.bonds", { names: bonds.map(({ name }) => name) });
    return [{ id: "bonds", label, offers: bonds.map(({ offer }) => offer) }];
  }),

  leading(stable, ID, (sight) => {
    const { world, state } = sight;
    const all = Object.entries(state.villagers);
    return all.flatMap(([id, { name, actor, other }]): Lead[] =>
      (actor && world.actor(actor) ? all : [])
        .filter(([key, each]) => key === other || each.other === id)
        .map(([key, each]) => {
          const note = key === other ? (state.villagers[id]?.tie ?? "") : each.tie;
          const uuid = each.actor && world.actor(each.actor) ? each.actor : null;
          return {
            id: `${id} ${key}`,
            label: phrase("links.lead.tie", { name, other: each.name }),
            offers: [offerBond(sight, actor ?? "", { name: each.name, uuid, kind: "friend", note })],
            field: kindControl(),
          };
        }),
    );
  }),
];
