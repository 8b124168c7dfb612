import * as v from "valibot";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import type { Client } from "../engine/definition/screen";
import { phrase } from "../engine/phrase";
import { panel, type Panel } from "../engine/view/panel";
import type { ViewScope } from "../engine/view/scope";
import { CAMPAIGN } from "../engine/world";
import { cueFor } from "../parts/forms/cue";
import { controls, name } from "../parts/forms/field";
import { crowdWords } from "../parts/people/crowd";
import { missingFrom, preparedFor, type Prepared, type Shelf, type ShelfMove } from "./shelf";

const nameForm = v.object({ name: name() });

/** What subsystems keep ready in records of their own. */
export function shelvedRecords(client: Client): Panel[] {
  const { catalog } = client.world;
  const listed = catalog.listedProcedures.filter((each) => each.isOnShelf && client.world.isOn(each.subsystem));
  catalog.want(listed.map(({ subsystem }) => subsystem));
  return catalog.procedures.flatMap((each) =>
    each.lifetime === "record" && listed.some(({ id }) => id === each.id)
      ? panel(client, each, CAMPAIGN, each.onShelf?.bind(each))
      : [],
  );
}

export function shelfView(client: Client, { world, offer }: ViewScope<Shelf, ShelfMove>) {
  const scene = client.scene();
  const isHere = (each: Prepared) => Number(each.scene !== null && each.scene.uuid === scene?.uuid);
  return {
    things: preparedFor(client)
      .toSorted((a, b) => isHere(b) - isHere(a))
      .map((each) => {
        const { id, subsystem, people } = each;
        const missing = missingFrom(world, each);
        const others = people.filter((person) => !person.isParty && !missing.includes(person));
        return {
          id,
          subsystem,
          name: controls(CAMPAIGN_PAGES, nameForm, each, offer("edit", id)).name,
          title: each.name,
          others: others.length > 0 && crowdWords(others),
          missing:
            missing.length > 0 &&
            phrase("campaign.shelf.missing", { names: missing.map(({ name }) => name), count: missing.length }),
          scene: each.scene?.name,
          tie: scene && !isHere(each) && { name: scene.name, send: offer("edit", id, { scene }) },
          untie: each.scene && offer("edit", id, { scene: null }),
          start: { act: "startPrepared", subject: id },
          link: { act: "copyText", payload: { text: cueFor(id) } },
          copy: offer("copy", id),
          remove: offer("remove", id),
        };
      }),
  };
}
