import type { Client, LeftOut, Pick as Pointed, Source } from "../../engine/definition/screen";
import { LIMITS } from "../../engine/limits";
import type { Viewer } from "../../engine/view/scope";
import { hasDeparted, heirOf, wholeParty } from "./party";
import { peopleIn } from "./person";

/** A token as it stands on the map or in the tracker. */
export interface Token extends Pointed {
  isHidden: boolean;
}

type Pointing = Pick<Client, Source | "leftOut" | "character">;

/** The same user with nothing selected, and with this party in play. */
export function withParty(client: Client, party?: string): Client {
  return { ...client, ...pointing(client, () => [], party) };
}

/** Turns tokens into people. */
export function pointing(
  { world, user }: Viewer,
  tokens: (source: Exclude<Source, "party">) => Token[],
  party?: string,
): Pointing {
  const nameOf = (uuid: string) => (world.nameOf(uuid) ?? "?").slice(0, LIMITS.name);

  function behind(token: Token): (Token & { why?: LeftOut["why"] })[] {
    const actor = token.uuid === null ? undefined : world.actor(token.uuid);
    if (!actor?.members && !actor?.original) return [token];
    const people = peopleIn(world, actor.uuid).map((uuid) => ({
      name: actor.original && actor.players.length === 0 ? token.name : nameOf(uuid),
      uuid,
      // A group's token is hostile until someone changes it, like any new token.
      side: actor.members && world.actor(uuid)?.players.length ? "friendly" : token.side,
      isHidden: token.isHidden || (!actor.original && !!world.actor(uuid)?.isHidden),
      why: actor.members && hasDeparted(world, uuid) ? ("departed" as const) : undefined,
    }));
    return people.length > 0 ? people : [{ ...token, why: "empty" }];
  }

  function sift(source: Source, which = { withHidden: false }): (Pointed & { why?: LeftOut["why"] })[] {
    if (source === "party")
      return wholeParty(world, party).map(({ uuid, isDeparted }) => ({
        name: nameOf(uuid),
        uuid,
        side: "friendly",
        ...(isDeparted && { why: "departed" }),
      }));
    // An actor with another token in plain sight is not hidden, so nothing would keep this one from the table.
    const isKept = (uuid: string | null) => which.withHidden && (uuid === null || world.actor(uuid)?.isHidden);
    return tokens(source)
      .flatMap(behind)
      .map(({ isHidden, ...pick }) => (isHidden && !isKept(pick.uuid) ? { ...pick, why: "hidden" } : pick));
  }

  const from = (source: Source) => (which?: { withHidden: boolean }) => sift(source, which).filter(({ why }) => !why);
  return {
    selected: from("selected"),
    targeted: from("targeted"),
    tracked: from("tracked"),
    party: from("party"),
    leftOut: (source, which) =>
      sift(source, which).flatMap(({ name, why }) => (why && (user.isGM || why !== "hidden") ? { name, why } : [])),
    character: () => user.character && heirOf(world, user.character),
  };
}
