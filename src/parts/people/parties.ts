import { phrase, type Word } from "../../engine/phrase";
import { recordOf } from "../../engine/storage/load";
import { CAMPAIGN, type World } from "../../engine/world";
import { party, wholeParty } from "./party";

/** The usual party, those that the GM has named, and the game system's groups that have characters in them. */
export function partiesIn(world: World): { id: string; name: Word }[] {
  const named = Object.entries(recordOf(world, party, CAMPAIGN)?.parties ?? {}).map(([id, { name }]) => ({ id, name }));
  const groups = world
    .actors("groups")
    .flatMap(({ uuid, name, members }) => (members && wholeParty(world, uuid).length > 0 ? { id: uuid, name } : []));
  return [{ id: "", name: phrase("campaign.parties.usual") }, ...named, ...groups];
}
