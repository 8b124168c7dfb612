import * as v from "valibot";
import type { Tree } from "../../engine/change";
import { CAMPAIGN } from "../../engine/world";
import { CORE, isBuilt, mustBeOn, procedureNamed, subsystemNamed } from "../../engine/definition/catalog";
import { shortcutsOf } from "../../engine/definition/listing";
import { address, targetAt, type Procedure } from "../../engine/definition/procedure";
import type { Client, LeftOut } from "../../engine/definition/screen";
import { readInput } from "../../engine/input";
import { NEW } from "../../engine/moves/request";
import { phrase, refuse } from "../../engine/phrase";
import { keepsSecrets, mustBeUnlocked } from "../../engine/secrets/secret";
import { newestEntry } from "../../engine/storage/ledger";
import { loadTarget } from "../../engine/storage/load";
import { PREPARED_ID } from "../../parts/forms/cue";
import { leftOutWords } from "../../parts/people/left-out";
import { diceLanded } from "../integrations/dice-so-nice";
import { loadProcedure, loadSubsystems } from "../loading";
import { send } from "../referee/send";
import { client } from "../windows/client";
import { preparing } from "../windows/open";
import { notify } from "../words";
import { world } from "../world";

export const optionsSchema = v.optional(v.record(v.string(), v.unknown()), {});

/** A macro has no window in which to name those who were left out, so its user is told. */
function fromClient<T>(read: (client: Client) => T, isUsed: (value: T) => boolean = () => true): T {
  const leftOut: LeftOut[] = [];
  const value = read({ ...client(), onLeftOut: (each) => leftOut.push(...each) });
  const words = leftOutWords(leftOut);
  if (words && isUsed(value)) notify(words, "info");
  return value;
}

export const isPrepared = (id: string) => PREPARED_ID.test(id) && !world.catalog.listed(id);

/** By its own id, or by that of its subsystem. */
export async function startableNamed(id: string) {
  await Promise.all([loadSubsystems([id]), loadProcedure(id)]);
  const own = world.catalog.procedures.find((each) => each.id === id);
  const subsystem = subsystemNamed(world, own?.subsystem ?? id);
  return { subsystem, procedure: own ?? procedureNamed(world, subsystem.procedures[0]?.id ?? id) };
}

export const sendStart = ({ id }: Procedure, payload: Tree) =>
  send({ at: address({ procedure: id, uuid: NEW }), step: "", move: "start", subject: "", payload });

/** Starts a check, a play or a prepared thing. */
export async function begin(id: string, options?: unknown): Promise<string> {
  if (isPrepared(id)) return (await preparing()).startPrepared(id, readInput(optionsSchema, options, CORE));
  const { subsystem, procedure } = await startableNamed(id);
  const given = readInput(optionsSchema, options, subsystem.id);
  const defaults = fromClient(
    (here) => subsystem.defaults?.(here, procedure.id) ?? {},
    (usual) => !Object.keys(given).some((key) => Array.isArray(usual[key]) || key === "who" || key === "uuid"),
  );
  const payload = { ...defaults, ...given };
  // A GM's own procedure is started by its id, whether or not it keeps tracks.
  if (procedure.lifetime === "record" && isBuilt(id))
    return send({
      at: address({ procedure: procedure.id, uuid: CAMPAIGN }),
      step: "",
      move: "roll",
      subject: "",
      payload,
    });
  return sendStart(procedure, payload);
}

/** Does one of the things that have a macro of their own. */
export async function perform(name: string): Promise<void> {
  await loadSubsystems();
  const { listings } = world.catalog;
  const listing = listings.find((each) => shortcutsOf(each).includes(name));
  if (!listing) refuse("core.refused.noAct", { id: name, known: listings.flatMap(shortcutsOf) });
  mustBeOn(world, listing.id);
  await loadSubsystems([listing.id]);
  const subsystem = subsystemNamed(world, listing.id);
  const act = subsystem.acts?.[name];
  if (!act) return void (await begin(name));
  const offers = fromClient(act).filter((offer) => offer !== undefined);
  const [label, hint] = [phrase(`${subsystem.id}.shortcut.${name}`), phrase(`${subsystem.id}.needs.${name}`)];
  if (offers.length === 0 && game.user.isGM && subsystem.procedures.some(keepsSecrets)) mustBeUnlocked(world);
  if (offers.length === 0) refuse("core.refused.nothingToDo", { act: label, hint });
  for (const offer of offers) {
    const { flags, procedure, head } = loadTarget(world, targetAt(await send(offer)));
    // Anything else has a card of its own.
    if (procedure.lifetime !== "record") continue;
    const [news] = newestEntry(flags, procedure.id, head)?.lines ?? [];
    void diceLanded().then(() => notify(news ?? phrase("core.launcher.done", { act: label }), "info"));
  }
}
