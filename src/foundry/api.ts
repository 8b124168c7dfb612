import * as v from "valibot";
import { mustBeOn } from "../engine/catalog";
import { weekOf } from "../engine/clock";
import { readInput } from "../engine/input";
import { newestEntry } from "../engine/ledger";
import { loadTarget, type Loaded } from "../engine/load";
import { waitingFor } from "../engine/panel";
import { refuse } from "../engine/phrase";
import { address, targetAt } from "../engine/procedure";
import { isOvertaken } from "../engine/retrace";
import { unboxed } from "../engine/secret";
import { mustSee, NOT_YOURS } from "../engine/sight";
import { actsFor, BOOK } from "../engine/world";
import { moonOf } from "../parts/calendar";
import type { TesseraeApi } from "../public";
import { registerSystem } from "../systems";
import { ACTORS, changed } from "./changes";
import { runningPanels } from "./panels";
import { aloud, inWords } from "./rejections";
import { selfTest } from "./self-test";
import { send } from "./send";
import { begin, optionsSchema, perform } from "./shortcuts";
import type { TesseraeWindow } from "./window";
import { openCharacter, openLauncher, openSubsystem, subsystemNamed } from "./windows";
import { notify, say } from "./words";
import { viewer, world } from "./world";

function loadAt(at: string): Loaded {
  const { procedure, uuid } = targetAt(String(at));
  const loaded = loadTarget(world, { procedure, uuid: world.actor(uuid)?.original ?? uuid });
  mustBeOn(world, loaded.procedure.subsystem);
  return loaded;
}

function view(at: string) {
  const loaded = loadAt(at);
  const { procedure, target, state, head } = loaded;
  const here = viewer();
  mustSee(here, loaded);
  // The table sees another's record only as its card shows it.
  const isOthers = procedure.lifetime === "record" && target.uuid !== BOOK && !actsFor(world, here.user, target.uuid);
  if (isOthers) refuse(NOT_YOURS);
  const shown = structuredClone(state);
  if (!here.user.isGM) procedure.conceal?.({ ...here, target, state: shown });
  return {
    at: address(target),
    title: say(procedure.title({ ...here, target, state })),
    ended: head.ended,
    awaited: waitingFor(here, loaded)?.names.map(say) ?? [],
    state: unboxed(here, shown),
  };
}

export function createApi(): TesseraeApi {
  return Object.freeze({
    subsystems: Object.freeze(world.catalog.subsystems.map(({ id }) => id)),

    /** With no id, the launcher. A macro left on the hotbar for a subsystem that is off says so, and gives undefined. */
    open: (id?: string, options?: object): Promise<TesseraeWindow | undefined> =>
      aloud(() => {
        if (id === undefined) return openLauncher();
        if (world.isOn(subsystemNamed(id).id)) return openSubsystem(id, options);
        return void notify({ key: "core.refused.off", data: { subsystem: { key: `${id}.title` } } });
      }),

    character: (uuid?: string) => aloud(() => openCharacter(uuid)),

    start: (id: string, options?: object) => aloud(() => begin(id, options)),

    act: (name: string) => aloud(() => perform(String(name))),

    plays: () => runningPanels().map(({ at }) => at),

    move: (at: string, move: string, options?: object) =>
      inWords(async () => {
        const { head, procedure, target } = loadAt(at);
        const { subject = "", ...payload } = readInput(optionsSchema, options, procedure.subsystem);
        await send({
          at: address(target),
          step: head.step,
          move: String(move),
          subject: readInput(v.string(), subject, "core"),
          payload,
        });
      }),

    view: (at: string) => inWords(() => view(at)),

    undo: (at: string) =>
      inWords(async () => {
        const loaded = loadAt(at);
        const { flags, procedure, head, target } = loaded;
        const newest = newestEntry(flags, procedure.id, head) ?? refuse("core.refused.nothingToUndo");
        if (isOvertaken(world, loaded, newest)) refuse("core.undo.overtaken");
        await send({ at: address(target), step: head.step, move: "undo", subject: newest.id });
      }),

    /** What Tesserae reads from an actor. */
    facts: (uuid: string) =>
      inWords(() => (world.actor(String(uuid)) ? world.facts(uuid) : refuse("core.refused.noActor", { uuid }))),

    clock: () => ({ ...world.clock(), week: weekOf(world.clock()), moon: moonOf(world)?.phase ?? null }),

    /** Takes effect at once, so that it need not be awaited in a hook. */
    registerSystem: (id: string, system: object) =>
      inWords(() => {
        registerSystem(id, system);
        changed(BOOK, ACTORS);
      }),

    selfTest: () => inWords(selfTest),
  });
}
