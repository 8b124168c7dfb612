// Starts the stand-in, and gives tests their handle on it.
import { createServer } from "node:http";
import { storedPermissions, withPermission } from "../common/rights.js";
import { byId } from "../common/store.js";
import { userIdOf, USERS } from "../sample/users.js";
import { Faults } from "./faults.js";
import { FileStore } from "./file-store.js";
import { serve } from "./http.js";
import { Hub } from "./hub.js";
import { loadModule } from "./module.js";
import { newWorld } from "./new-world.js";
import { WorldFile } from "./world-file.js";
import { prepareWrite } from "./writes.js";

function listen(server, port) {
  return new Promise((resolve, reject) => {
    server.once("error", (error) => {
      reject(error.code === "EADDRINUSE" ? new Error(`Port ${port} is in use. Choose another with --port.`) : error);
    });
    server.listen(port, "127.0.0.1", () => resolve(server.address().port));
  });
}

function known(user) {
  if (!USERS.includes(user)) throw new Error(`There is no user "${user}". Choose from ${USERS.join(", ")}.`);
  return user;
}

/** `record` keeps every write and message in memory, for tests to read. */
export async function startHost(options) {
  const { generation = 14, system = "dnd5e", actors, scene = true, hotbar = false, record = false } = options;
  const module = await loadModule(options.module);
  const file = new WorldFile(options.world);
  const faults = Object.assign(new Faults(), { jitter: options.jitter ?? 0 });
  const world = (options.reset ? undefined : file.read()) ?? newWorld({ system, actors, scene, hotbar }, module);
  if (world.system !== system) {
    throw new Error(`The world in ${options.world} is for ${world.system}, not ${system}. Use --reset to replace it.`);
  }
  const files = new FileStore(options.world, world.id, options.reset);
  const others = await Promise.all((options.with ?? []).map(loadModule));
  const table = { world, files, module, others, generation, faults, record, changed: () => file.saveSoon(table.world) };
  let port = options.port ?? 0;
  let server, hub;

  async function open() {
    server = createServer((request, response) => {
      const answer = () => serve(request, response, table);
      if (faults.jitter && request.url.startsWith("/modules/")) setTimeout(answer, faults.pause());
      else answer();
    });
    port = await listen(server, port);
    hub = new Hub(server, table);
    file.save(table.world);
  }
  async function close() {
    const closed = hub.io.close();
    server.closeAllConnections();
    await closed;
    file.save(table.world);
  }
  await open();

  return {
    port,
    manifest: module.manifest,
    writes: faults.writes,
    files: files.handle,
    get world() {
      return table.world;
    },
    /** The other modules that are active, for pages that load from now on. */
    async setModules(...folders) {
      table.others = await Promise.all(folders.map(loadModule));
    },
    lag: (milliseconds) => void (faults.lag = milliseconds),
    drop: (user) => hub.drop(known(user)),
    interrupt: (user) => hub.interrupt(known(user)),
    failWrite: (predicate = () => true) => void faults.failures.push({ predicate }),
    afterWrite: (predicate, run) => void faults.followUps.push({ predicate, run }),
    received: (user) => faults.received.get(known(user)) ?? [],
    setPermission(name, allowed) {
      const key = "core.permissions";
      const _id = table.world.settings.find((setting) => setting.key === key)?._id;
      const value = JSON.stringify(withPermission(storedPermissions(table.world), name, allowed));
      const request = { action: _id ? "update" : "create", type: "Setting", data: [{ _id, key, value }] };
      hub.publish(prepareWrite(table.world, table.world.users[0], request));
    },
    setRole(user, role, by = "gm") {
      const request = { action: "update", type: "User", data: [{ _id: userIdOf(known(user)), role }] };
      hub.publish(prepareWrite(table.world, byId(table.world.users, userIdOf(known(by))), request));
    },
    async restart() {
      await close();
      table.world = file.read();
      await open();
    },
    close,
  };
}
