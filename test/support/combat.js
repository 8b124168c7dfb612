import { gm } from "./table.js";

/** Short ways to play and read one fight. Seats are `f1`, `f2`… in the order given. */
export async function combatOn(table, procedure, options, script = []) {
  table.script = [...script];
  const at = await table.start(gm, procedure, options);
  return {
    at,
    state: () => table.state(at),
    view: (user = gm) => table.panel(user, at).view,
    of: (key) => Object.values(table.state(at).fighters).map((fighter) => fighter[key]),
    /** Every scripted die must be used. */
    async move(user, name, payload, dice = []) {
      table.script = [...dice];
      await table.move(user, at, name, payload);
      if (table.script.length > 0) throw new Error(`${table.script} was never drawn.`);
    },
  };
}
