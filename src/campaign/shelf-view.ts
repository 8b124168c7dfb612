import * as v from "valibot";
import { CAMPAIGN_PAGES } from "../engine/definition/catalog";
import type { Client } from "../engine/definition/screen";
import { phrase } from "../engine/phrase";
import type { ViewScope } from "../engine/view/scope";
import { controls, name } from "../parts/forms/field";
import { crowdWords } from "../parts/people/crowd";
import { missingFrom, preparedFor, type Prepared, type Shelf, type ShelfMove } from "./shelf";

const nameForm = v.object({ name: name() });

export const cueFor = (id: string) => `@Tesserae[${id}]`;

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
