// Serves a practice table on loopback. See docs/stand-in.md.
import { createHash } from "node:crypto";
import path from "node:path";
import { parseArgs } from "node:util";
import { USERS } from "./sample/users.js";
import { startHost } from "./server/host.js";

const USAGE = `Options:
  --port N          port on 127.0.0.1 (default 30000; 0 picks a free one)
  --generation N    13 or 14 (default 14)
  --actors DIR      Foundry actor JSON files, in place of the sample party
  --module DIR      the built module, or a package with it in dist/ (default dist)
  --with DIR        another module to enable, such as examples/smugglers; may be repeated
  --system ID       game system id (default dnd5e)
  --world DIR       where the world is kept (default under .world/)
  --reset           start the world afresh
  --help            show this`;

// npm runs scripts in the package's folder, and says in INIT_CWD where the user was.
const resolve = (location) => path.resolve(process.env.INIT_CWD ?? process.cwd(), location);

function worldName(system, actors) {
  if (!actors) return system;
  return `${system}-${path.basename(actors)}-${createHash("sha256").update(actors).digest("hex").slice(0, 6)}`;
}

function readOptions() {
  const text = (fallback) => ({ type: "string", ...(fallback && { default: fallback }) });
  const options = {
    port: text("30000"),
    generation: text("14"),
    system: text("dnd5e"),
    actors: text(),
    module: text(),
    with: { type: "string", multiple: true, default: [] },
    world: text(),
    reset: { type: "boolean" },
    help: { type: "boolean" },
  };
  try {
    const { values } = parseArgs({ options });
    const { port, generation, system } = values;
    if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`--port must be 0 to 65535, not "${port}".`);
    if (!["13", "14"].includes(generation)) throw new Error(`--generation must be 13 or 14, not "${generation}".`);
    if (!/^[\w-]+$/.test(system)) throw new Error(`--system must be an id such as dnd5e, not "${system}".`);
    const actors = values.actors === undefined ? undefined : resolve(values.actors);
    return {
      ...values,
      port: Number(port),
      generation: Number(generation),
      actors,
      with: values.with.map(resolve),
      // The defaults belong to the project, wherever in it npm was started.
      module: values.module ? resolve(values.module) : path.resolve("dist"),
      world: values.world ? resolve(values.world) : path.resolve(".world", worldName(system, actors)),
    };
  } catch (error) {
    throw new Error(`${error.message}\n\n${USAGE}`, { cause: error });
  }
}

async function main() {
  const options = readOptions();
  if (options.help) return console.log(USAGE);
  const host = await startHost({ ...options, hotbar: true });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => host.close().then(() => process.exit(0)));
  const { id, title = id, version } = host.manifest;
  console.log(`${title} ${version} on a stand-in for Foundry VTT ${options.generation} (${options.system})`);
  console.log(`World: ${options.world}\n`);
  for (const user of USERS) console.log(`  ${user.padEnd(10)} http://localhost:${host.port}/?user=${user}`);
  console.log("\nCtrl+C stops it.");
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
