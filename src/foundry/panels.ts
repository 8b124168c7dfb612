import { CORE, procedureNamed } from "../engine/catalog";
import { attempt } from "../engine/load";
import { panel, type Panel } from "../engine/panel";
import { address, type Target } from "../engine/procedure";
import { viewer, world } from "./world";

/** Also for a target that a newer release wrote, whose procedure is unknown here. */
export function panelAt(target: Target): Panel {
  const { value: procedure, problem } = attempt(() => procedureNamed(world, target.procedure));
  return procedure ? panel(viewer(), procedure, target.uuid) : { at: address(target), subsystem: CORE, problem };
}

/** Newest first, without those of subsystems that are off. */
export function runningPanels(): Panel[] {
  return world
    .livePlays()
    .map(panelAt)
    .filter(({ subsystem }) => world.isOn(subsystem))
    .reverse();
}
