import * as v from "valibot";
import { mustBeOn, procedureNamed, shortcutsOf } from "../engine/catalog";
import { readInput } from "../engine/input";
import { newestEntry } from "../engine/ledger";
import { loadTarget } from "../engine/load";
import { phrase, refuse } from "../engine/phrase";
import { address, targetAt } from "../engine/procedure";
import { NEW } from "../engine/request";
import type { Desk, LeftOut } from "../engine/screen";
import { keepsSecrets, mustBeUnlocked } from "../engine/secret";
import { leftOutWords } from "../parts/selection";
import { desk } from "./desk";
import { diceLanded } from "./dice-so-nice";
import { send } from "./send";
import { subsystemNamed } from "./windows";
import { notify } from "./words";
import { world } from "./world";

export const optionsSchema = v.optional(v.record(v.string(), v.unknown()), {});

/** A macro has no window in which to name those who were left out, so its user is told. */
function fromDesk<T>(read: (desk: Desk) => T, isUsed: (value: T) => boolean = () => true): T {
  const leftOut: LeftOut[] = [];
  const value = read({ ...desk(), onLeftOut: (each) => leftOut.push(...each) });
  const words = leftOutWords(leftOut);
  if (words && isUsed(value)) notify(words, "info");
  return value;
}

/** Starts a check or play by its own id, or by that of its subsystem. */
export function begin(id: string, options?: unknown): Promise<string> {
  const own = world.catalog.procedures.find((each) => each.id === id);
  const subsystem = subsystemNamed(own?.subsystem ?? id);
  const procedure = own ?? procedureNamed(world, subsystem.procedures[0]?.id ?? id);
  const given = readInput(optionsSchema, options, subsystem.id);
  const defaults = fromDesk(
    (here) => subsystem.defaults?.(here, procedure.id) ?? {},
    (usual) => !Object.keys(given).some((key) => Array.isArray(usual[key]) || key === "who" || key === "uuid"),
  );
  const payload = { ...defaults, ...given };
  return send({ at: address({ procedure: procedure.id, uuid: NEW }), step: "", move: "start", subject: "", payload });
}

/** Does one of the things that have a macro of their own. */
export async function perform(name: string): Promise<void> {
  const { subsystems } = world.catalog;
  const subsystem = subsystems.find((each) => shortcutsOf(each).includes(name));
  if (!subsystem) refuse("core.refused.noAct", { id: name, known: subsystems.flatMap(shortcutsOf) });
  mustBeOn(world, subsystem.id);
  const act = subsystem.acts?.[name];
  if (!act) return void (await begin(name));
  const offers = fromDesk(act).filter((offer) => offer !== undefined);
  const [label, hint] = [phrase(`${subsystem.id}.shortcut.${name}`), phrase(`${subsystem.id}.needs.${name}`)];
  if (offers.length === 0 && game.user.isGM && subsystem.procedures.some(keepsSecrets)) mustBeUnlocked(world);
  if (offers.length === 0) refuse("core.refused.nothingToDo", { act: label, hint });
  for (const offer of offers) {
    const { flags, procedure, head } = loadTarget(world, targetAt(await send(offer)));
    const [news] = (procedure.lifetime === "record" && newestEntry(flags, procedure.id, head)?.lines) || [];
    void diceLanded().then(() => notify(news ?? phrase("core.launcher.done", { act: label }), "info"));
  }
}
