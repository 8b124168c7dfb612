import { valueAt } from "../../engine/change";
import { CORE, procedureNamed } from "../../engine/definition/catalog";
import { address, type Target } from "../../engine/definition/procedure";
import { attempt } from "../../engine/phrase";
import { begunPlays } from "../../engine/storage/load";
import { glance, panel, type Panel } from "../../engine/view/panel";
import { CAMPAIGN } from "../../engine/world";
import { viewer, world } from "../world";

/** Also for a target that a newer release wrote, whose procedure is unknown here. */
function seen(target: Target, how: typeof glance): Panel {
  const { value: procedure, problem } = attempt(() => procedureNamed(world, target.procedure));
  return procedure
    ? how(viewer(), procedure, target.uuid)
    : { at: address(target), subsystem: world.catalog.listed(target.procedure)?.subsystem ?? CORE, problem };
}

export const panelAt = (target: Target) => seen(target, panel);
export const glanceAt = (target: Target) => seen(target, glance);

/** Newest first, without those of subsystems that are off. */
export function runningPanels(): Panel[] {
  return begunPlays(world)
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
    (home === "world" ? [CAMPAIGN] : world.holders().filter((uuid) => !world.actor(uuid)?.original))
      .filter((uuid) => uuid === CAMPAIGN || valueAt(world.flags(uuid), ["formats", id]) !== undefined)
      .map((uuid) => ({ procedure: id, uuid })),
  );
  return [...runningPanels(), ...targets.map(glanceAt).filter(({ waiting }) => waiting)];
}
