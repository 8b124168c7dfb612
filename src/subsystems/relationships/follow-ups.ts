import { offerOn, phrase, recordOf, type FollowUp, type FollowUps, type Outcome, type Viewer } from "../../sdk";
import { listControl } from "../../sdk/forms";
import { isSameText } from "../../sdk/people";
import { circle } from "./circle";
import { ID } from "./state";

/** Ties are written by players, and the GM may be the one who takes the offer. */
function offerBond(viewer: Viewer, { who: { uuid }, other, as = "friend", note }: Outcome<"met">) {
  if (!uuid || !other.name) return undefined;
  const known = Object.values(recordOf(viewer.world, circle, uuid)?.relationships ?? {});
  const isKnown = known.some((each) => isSameText(each.name, other.name) || (other.uuid && each.uuid === other.uuid));
  return isKnown ? undefined : offerOn(viewer, circle, uuid, "add", "", { ...other, kind: as, note, byPlayer: true });
}

function together(viewer: Viewer, meetings: readonly Outcome<"met">[]): FollowUp {
  const offers = meetings.flatMap((each) => {
    const offer = offerBond(viewer, each);
    return offer ? { ...offer, cause: each.other.name } : [];
  });
  return {
    id: "bonds",
    label: phrase("relationships.followUp.bonds", { names: offers.map(({ cause }) => cause) }),
    offers,
  };
}

/** A tie in the players' own words, so they say what kind it is. */
function alone(viewer: Viewer, meeting: Outcome<"met">): FollowUp {
  const kinds = (["friend", "enemy", "debt", "favour", "obligation"] as const).map((value) => ({
    value,
    label: phrase(`relationships.option.kind.${value}`),
  }));
  return {
    id: String(meeting.occasion),
    label: phrase("relationships.followUp.tie", { name: meeting.who.name, other: meeting.other.name }),
    offers: [offerBond(viewer, meeting)],
    field: listControl(ID, "kind", kinds, "friend"),
  };
}

export const followUps: FollowUps = {
  met: (viewer, meetings) => [
    together(
      viewer,
      meetings.filter(({ as }) => as),
    ),
    ...meetings.flatMap((each) => (each.as ? [] : alone(viewer, each))),
  ],

  metOneOf: (viewer, meetings) =>
    meetings.flatMap(({ who: { name, uuid }, names, note, occasion }) => {
      if (!uuid) return [];
      const bond = { kind: "friend", note, byPlayer: true, isNamesake: false };
      return {
        id: `${uuid} ${occasion}`,
        label: phrase("relationships.followUp.friend", { name }),
        offers: [offerOn(viewer, circle, uuid, "add", "", bond)],
        field: listControl(
          ID,
          "name",
          names.map((value) => ({ value, label: value })),
        ),
      };
    }),
};
