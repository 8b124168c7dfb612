// Putting a set-up on the shelf, and taking it down.
import * as v from "valibot";
import { missingFrom, PREPARED, preparedFor, shelf } from "../../campaign/shelf";
import { unshelved } from "../../campaign/unshelve";
import { entryAt, type Tree } from "../../engine/change";
import { CAMPAIGN_PAGES, CORE, mustBeOn } from "../../engine/definition/catalog";
import { readInput, refuseIssue, type Schema } from "../../engine/input";
import { phrase, refuse } from "../../engine/phrase";
import { mustBeUnlocked } from "../../engine/secrets/secret";
import { recordOf } from "../../engine/storage/load";
import { offerOn } from "../../engine/view/scope";
import { CAMPAIGN } from "../../engine/world";
import { numbered } from "../../parts/people/person";
import { optionsSchema, sendStart, startableNamed } from "../entry-points/shortcuts";
import { loadSubsystems } from "../loading";
import { macrosOf, MODULE } from "../module";
import { send } from "../referee/send";
import { notify, say } from "../words";
import { viewer, world } from "../world";
import { client } from "./client";

/** Its lists may be short and its options few, since the party joins only when it starts. */
function mustFit(schema: Schema<unknown>, options: Tree, subsystem: string): void {
  const isFault = ({ type, input }: v.BaseIssue<unknown>) =>
    input !== undefined && !(type === "min_length" && Array.isArray(input));
  const fault = v.safeParse(schema, options).issues?.find(isFault);
  if (fault) refuseIssue(fault, subsystem);
}

/** Gives the id that starts it. */
export async function shelve(id: string, given: unknown): Promise<string> {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  await loadSubsystems([CAMPAIGN_PAGES]);
  const { subsystem, procedure } = await startableNamed(id);
  mustBeOn(world, subsystem.id);
  if (procedure.lifetime === "record") refuse("campaign.shelf.notStarted", { id });
  const { shelfName: name, ...options } = readInput(optionsSchema, given, subsystem.id);
  mustFit(procedure.start.options, options, subsystem.id);
  mustBeUnlocked(world);
  const payload = { id: PREPARED + foundry.utils.randomID(12), name, procedure: procedure.id, options };
  await send(offerOn(viewer(), shelf, CAMPAIGN, "shelve", "", payload) ?? refuse("core.refused.gmOnly"));
  return payload.id;
}

export const preparedAs = (id: string) => preparedFor(viewer()).find((each) => each.id === id);

export function mustBePrepared(id: string) {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  mustBeUnlocked(world);
  const stored = entryAt(recordOf(world, shelf, CAMPAIGN)?.prepared ?? {}, id) ?? refuse("campaign.shelf.gone");
  mustBeOn(world, world.catalog.listed(stored.procedure)?.subsystem ?? CORE);
  return preparedAs(id) ?? refuse("core.refused.noProcedure", { id: stored.procedure });
}

export async function saveForLater(procedure: string, options: Tree): Promise<void> {
  const { name } = mustBePrepared(await shelve(procedure, options));
  notify(phrase("campaign.shelf.where", { name }), "info");
}

export async function startPrepared(id: string, given: Tree): Promise<string> {
  const prepared = mustBePrepared(id);
  const { subsystem, procedure } = await startableNamed(prepared.procedure);
  const payload = { ...unshelved(client(), subsystem, prepared), ...given };
  const names = missingFrom(world, prepared).map(({ name }) => name);
  if (names.length > 0) notify(phrase("campaign.shelf.missing", { names, count: names.length }));
  return sendStart(procedure, payload);
}

/** Every browser is sent every macro, so its name says only what kind of thing it starts. */
export function macroFor(id: string) {
  const { subsystem } = mustBePrepared(id);
  const name = say(phrase("campaign.shelf.macro", { title: phrase(`${subsystem}.title`) }));
  const { img } = macrosOf(world.catalog).find((each) => each.name === subsystem) ?? {};
  const script = `await game.modules.get("${MODULE}").api.start("${id}");`;
  return {
    name: numbered(
      name,
      game.macros.map((each) => each.name),
    ),
    img,
    script,
    chat: "",
  };
}
