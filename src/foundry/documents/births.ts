import * as v from "valibot";
import type { Change } from "../../engine/change";
import { newcomerSchema } from "../../engine/facts";
import { blueprintFor } from "../../systems";
import { MODULE } from "../module";
import { inert } from "../words";
import { disown } from "./ownership";

export async function createActor(birth: string, [change]: readonly Change[]): Promise<void> {
  const { name, owner, scores, story, flags, isNpc } = v.parse(newcomerSchema, change?.after);
  const html = story.map((paragraph) => `<p>${inert(paragraph)}</p>`).join("");
  const data = {
    _id: birth,
    name,
    ...blueprintFor(game.system.id, game.documentTypes.Actor, scores, html),
    ownership: owner && game.users.has(owner) ? { [owner]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } : {},
    prototypeToken: { actorLink: true, disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY },
    flags: { [MODULE]: { ...flags, ...(scores && { scores }), facts: { level: 1 } } },
  };
  const type = game.documentTypes.Actor.find((each) => /^(npc|monster|creature)/i.test(each)) ?? data.type;
  const prototypeToken = { actorLink: true, disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL };
  // The typings know only the actor types that are declared to them.
  const actors: { create(data: object, options: object): Promise<unknown> } = Actor;
  await actors.create(isNpc ? { _id: birth, name, type, prototypeToken } : data, { keepId: true });
  const actor = game.actors.get(data._id);
  if (actor && owner !== game.user.id) await disown(actor);
}
