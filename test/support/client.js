import { pointing } from "../../src/parts/people/pointing";
import { ann, bob, gm } from "./table.js";
import { say } from "./words.js";

/** Ann's and Bob's characters, and an ogre. */
export function seatParty(table) {
  return [ann, bob, undefined].map((owner) => {
    const name = owner?.name ?? "Ogre";
    const sheet = { system: { attributes: { hp: { value: 9, max: 9 } } } };
    return {
      name,
      uuid: table.addActor(name, { owner, isCharacter: !!owner, sheet }),
      side: owner ? "friendly" : "hostile",
    };
  });
}

/** What a window is given. The first two picks are the party, and all but the first are selected. */
export function clientAt(table, user = gm, picks = []) {
  return {
    world: table.browserOf(user),
    user,
    say,
    selected: () => (user.isGM ? picks.slice(1) : []),
    party: () => picks.slice(0, 2),
    targeted: () => [],
    tracked: () => [],
    leftOut: () => [],
    character: () => picks.find(({ name }) => name === user.name)?.uuid,
    scene: () => undefined,
    copy: async () => {},
    save: () => {},
    pin: async () => {},
    send: ({ at, move, subject, payload }) => table.move(user, at, move, { subject, ...payload }),
    breathe: async () => {},
  };
}

/** With tokens on the map or in the tracker, each an actor's UUID or `{uuid, isHidden, side, name}`. */
export function clientWith(table, tokens, user = gm) {
  const viewer = { world: table.browserOf(user), user };
  const tokensIn = (source) =>
    (tokens[source] ?? [])
      .map((token) => (typeof token === "string" ? { uuid: token } : token))
      .map((token) => {
        const { name, isHidden, players } = table.actor(token.uuid);
        return { name, isHidden, side: players.length > 0 ? "friendly" : "hostile", ...token };
      });
  return { ...clientAt(table, user), ...pointing(viewer, tokensIn) };
}
