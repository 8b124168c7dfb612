import { CORE, procedureNamed } from "../engine/catalog";
import { valueAt } from "../engine/change";
import { attempt } from "../engine/load";
import { glance, panel, type Panel } from "../engine/panel";
import { address, type Target } from "../engine/procedure";
import { BOOK } from "../engine/world";
import { viewer, world } from "./world";

/** Also for a target that a newer release wrote, whose procedure is unknown here. */
function seen(target: Target, how: typeof glance): Panel {
  const { value: procedure, problem } = attempt(() => procedureNamed(world, target.procedure));
  return procedure ? how(viewer(), procedure, target.uuid) : { at: address(target), subsystem: CORE, problem };
}

export const panelAt = (target: Target) => seen(target, panel);
export const glanceAt = (target: Target) => seen(target, glance);

/** Newest first, without those of subsystems that are off. */
export function runningPanels(): Panel[] {
  return world
    .livePlays()
    .map(glanceAt)
    .filter(({ subsystem }) => world.isOn(subsystem))
    .reverse();
}

/** The running plays, and the records that wait for someone. */
export function waitingPanels(): Panel[] {
  const records = world.catalog.procedures.flatMap((each) =>
    each.lifetime === "record" && each.awaited && world.isOn(each.subsystem) ? [each] : [],
  );
  const targets = records.flatMap(({ id, home }) =>
    (home === "world" ? [BOOK] : world.actors().flatMap(({ uuid, original }) => (original ? [] : uuid)))
      .filter((uuid) => uuid === BOOK || valueAt(world.flags(uuid), ["formats", id]) !== undefined)
      .map((uuid) => ({ procedure: id, uuid })),
  );
  return [...runningPanels(), ...targets.map(glanceAt).filter(({ waiting }) => waiting)];
}
