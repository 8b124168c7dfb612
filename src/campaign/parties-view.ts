import * as v from "valibot";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import type { Client } from "../engine/definition/screen";
import { phrase } from "../engine/phrase";
import { look } from "../engine/view/scope";
import { CAMPAIGN } from "../engine/world";
import { controls, name } from "../parts/forms/field";
import { partiesIn } from "../parts/people/parties";
import { currentParty, party, wholeParty } from "../parts/people/party";
import { actorView, isUnique } from "../parts/people/person";

const nameForm = v.object({ name: name() });

export function partiesView(client: Client) {
  const { world } = client;
  const { state, offer } = look(client, party, CAMPAIGN);
  const current = currentParty(world);
  const uuids = client.selected().flatMap(({ uuid }) => (isUnique(uuid) ? uuid : []));
  const usual = state.party.length > 0 ? "saved" : world.systemParty().length > 0 ? "system" : "owned";
  return {
    add: offer("add", "", { uuids }),
    selected: uuids.length,
    parties: partiesIn(world).map(({ id, name }) => {
      const edit = offer("edit", id);
      return {
        id,
        name,
        field: edit && controls(CAMPAIGN_PAGES, nameForm, { name }, edit).name,
        source: !edit && phrase(`campaign.parties.source.${id ? "group" : usual}`),
        isCurrent: id === current,
        choose: id !== current && offer("choose", "", { party: id }),
        members: wholeParty(world, id).map(({ uuid, isDeparted }) => ({
          person: actorView(world, uuid),
          isDeparted,
          leave: offer("edit", id, { without: uuid }),
        })),
        join: edit,
        remove: offer("remove", id),
        forget: !id && usual === "saved" && offer("save", "", { uuids: [] }),
      };
    }),
  };
}
