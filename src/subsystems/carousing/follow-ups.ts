import { offerToStart, phrase, running, type FollowUps } from "../../sdk";
import { night } from "./night";

export const followUps: FollowUps = {
  wentOut(viewer, outings) {
    const { world } = viewer;
    const out = running(world, night).flatMap(({ state }) => state.revellers.map(({ uuid }) => uuid));
    const revellers = outings.flatMap(({ who }) =>
      who.uuid && world.actor(who.uuid) && !out.includes(who.uuid) ? who : [],
    );
    if (revellers.length === 0) return [];
    return [
      {
        id: `week ${outings[0]?.occasion}`,
        label: phrase("carousing.followUp.night", { names: revellers.map(({ name }) => name) }),
        offers: [offerToStart(viewer, night)],
        opens: { actors: revellers.map(({ uuid }) => uuid) },
      },
    ];
  },
};
