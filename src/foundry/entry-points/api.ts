import * as v from "valibot";
import { weekOf } from "../../engine/clock";
import { mustBeOn } from "../../engine/definition/catalog";
import { address, targetAt } from "../../engine/definition/procedure";
import { readInput } from "../../engine/input";
import { allowedMoves } from "../../engine/moves/allowed-moves";
import { isOvertaken } from "../../engine/moves/retrace";
import { refuse } from "../../engine/phrase";
import { unboxed } from "../../engine/secrets/secret";
import { newestEntry } from "../../engine/storage/ledger";
import { loadTarget, type Loaded } from "../../engine/storage/load";
import { waitingFor } from "../../engine/view/panel";
import { mustSee, NOT_YOURS } from "../../engine/view/scope";
import { actsFor, CAMPAIGN } from "../../engine/world";
import { moonOf } from "../../parts/time/calendar";
import type { UncheckedApi } from "../../public";
import { registerSystem } from "../../systems";
import { ACTORS, changed } from "../changes";
import { fetched, loadProcedure } from "../loading";
import { send } from "../referee/send";
import { openCharacter, openLauncher, openSubsystem, preparing, withPainter } from "../windows/open";
import { runningPanels } from "../windows/panels";
import type { TesseraeWindow } from "../windows/window";
import { notify, say } from "../words";
import { viewer, world } from "../world";
import { aloud, inWords } from "./rejections";
import { begin, optionsSchema, perform } from "./shortcuts";

async function loadAt(at: string): Promise<Loaded> {
  const { procedure, uuid } = targetAt(String(at));
  await loadProcedure(procedure);
  const loaded = loadTarget(world, { procedure, uuid: world.actor(uuid)?.original ?? uuid });
  mustBeOn(world, loaded.procedure.subsystem);
  return loaded;
}

async function view(at: string) {
  const loaded = await loadAt(at);
  const { procedure, target, state, head } = loaded;
  const here = viewer();
  mustSee(here, loaded);
  // The table sees another's record only as its card shows it.
  const isOthers =
    procedure.lifetime === "record" && target.uuid !== CAMPAIGN && !actsFor(world, here.user, target.uuid);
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

export function createApi(): UncheckedApi {
  return Object.freeze({
    get subsystems() {
      return Object.freeze(world.catalog.listings.map(({ id }) => id));
    },

    /** With no id, the launcher. A macro left on the hotbar for a subsystem that is off says so, and gives undefined. */
    open: (id?: string, options?: object): Promise<TesseraeWindow | undefined> =>
      aloud(() => {
        if (id === undefined) return openLauncher();
        if (world.isOn(id)) return openSubsystem(id, options);
        return void notify({ key: "core.refused.off", data: { subsystem: { key: `${id}.title` } } });
      }),

    character: (uuid?: string) => aloud(() => openCharacter(uuid)),

    start: (id: string, options?: object) => aloud(() => begin(id, options)),

    act: (name: string) => aloud(() => perform(String(name))),

    prepare: (id: string, options?: object) => aloud(async () => (await preparing()).shelve(id, options)),

    importProcedure: (json: unknown, options?: object) =>
      inWords(async () => (await fetched(import("./own"))).importProcedure(json, options)),

    due: () => inWords(async () => (await fetched(import("./campaign"))).due()),

    recap: (options?: object) => inWords(async () => (await fetched(import("./campaign"))).recap(options)),

    plays: () => runningPanels().flatMap(({ at, problem }) => (problem?.key === "core.guest.absent" ? [] : at)),

    move: (at: string, move: string, options?: object) =>
      inWords(async () => {
        const { head, procedure, target } = await loadAt(at);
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

    moves: (at: string) => inWords(async () => allowedMoves(viewer(), await loadAt(at))),

    undo: (at: string) =>
      inWords(async () => {
        const loaded = await loadAt(at);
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
        changed(CAMPAIGN, ACTORS);
      }),

    selfTest: () =>
      inWords(async () => {
        const { selfTest } = await withPainter(import("../self-test"));
        return selfTest();
      }),
  });
}
