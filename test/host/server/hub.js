// The sockets: who is connected, document writes, and module messages.
import { Server } from "socket.io";
import { byId, commit } from "../common/store.js";
import { viaJSON } from "../common/utils.js";
import { sampleCompendiums } from "../sample/compendiums.js";
import { userIdOf, USERS } from "../sample/users.js";
import { isLocalRequest } from "./http.js";
import { prepareWrite } from "./writes.js";

export class Hub {
  #clients = new Set();
  /** By user: what their tabs wait for before they are let back in. */
  #outages = new Map();

  /** @param table `{world, files, module, generation, faults, record, changed}` */
  constructor(httpServer, table) {
    this.table = table;
    this.io = new Server(httpServer, {
      serveClient: false,
      transports: ["websocket"],
      maxHttpBufferSize: 1e8,
      // A page that is busy on a slow machine should not be taken for a dropped one.
      pingTimeout: 120_000,
      allowRequest: (request, answer) => answer(null, isLocalRequest(request)),
    });
    this.io.use(async (socket, next) => {
      const { user, isBack } = socket.handshake.auth;
      if (isBack) await this.#outages.get(user);
      next(USERS.includes(user) ? undefined : new Error("There is no such user."));
    });
    this.io.on("connection", (socket) => this.#welcome(socket));
  }

  #activeIds = () => [...new Set([...this.#clients].map((client) => client.userId))];

  #send(client, event, args, deliver = (copy) => client.socket.emit(event, ...copy)) {
    const copy = viaJSON(args);
    client.outbound(() => {
      if (!client.socket.connected) return;
      if (this.table.record) this.table.faults.note(client.user, { event, args: copy });
      deliver(copy);
    });
  }

  #broadcast(except, event, args, recipients) {
    for (const client of this.#clients) {
      if (client !== except && (!recipients || recipients.includes(client.userId))) this.#send(client, event, args);
    }
  }

  #welcome(socket) {
    const { world, module, generation, faults } = this.table;
    const { user, isBack } = socket.handshake.auth;
    const userId = userIdOf(user);
    const client = { socket, user, userId, inbound: faults.lane(), outbound: faults.lane() };
    if (!this.#activeIds().includes(userId)) this.#broadcast(client, "userActivity", [userId, true]);
    this.#clients.add(client);
    const { manifest } = module;
    const packs = [...module.packs, ...sampleCompendiums(world.system)];
    if (!isBack)
      this.#send(client, "world", [
        {
          world,
          manifest,
          others: this.table.others.map((each) => each.manifest),
          packs,
          generation,
          userId,
          active: this.#activeIds(),
        },
      ]);

    const channels = ["module.dice-so-nice", ...(manifest.socket === true ? [`module.${manifest.id}`] : [])];
    socket.onAny((event, ...args) =>
      client.inbound(() => {
        if (!socket.connected) return;
        if (event === "modifyDocument" && typeof args[1] === "function") this.#modify(client, ...args);
        else if (event === "manageFiles") this.#manageFiles(client, ...args);
        else if (channels.includes(event)) {
          const recipients = Array.isArray(args[1]?.recipients) ? args[1].recipients : undefined;
          this.#broadcast(client, event, [args[0], userId], recipients);
        }
      }),
    );
    socket.on("disconnect", () => {
      this.#clients.delete(client);
      if (!this.#activeIds().includes(userId)) this.#broadcast(client, "userActivity", [userId, false]);
    });
  }

  #manageFiles(client, request, acknowledge) {
    const { world, files } = this.table;
    const answer = files.answer(world, byId(world.users, client.userId), request);
    if (answer) this.#send(client, "files", [answer], ([copy]) => acknowledge(copy));
  }

  #modify(client, request, acknowledge) {
    const { world, faults, record } = this.table;
    const reply = (answer) => this.#send(client, "reply", [answer], ([copy]) => acknowledge(copy));
    let operation, write;
    try {
      operation = prepareWrite(world, byId(world.users, client.userId), request);
      write = { user: client.user, ...operation, bytes: Buffer.byteLength(JSON.stringify(request.data)) };
      if (faults.take(faults.failures, write)) throw new Error("The server could not save this change.");
    } catch (error) {
      return reply({ error: error.message });
    }
    this.publish(operation, client);
    reply({ operation });
    if (record) faults.writes.push(write);
    faults.take(faults.followUps, write)?.run(write);
  }

  /** Commits an operation and tells everyone, whatever they own. */
  publish(operation, except) {
    commit(this.table.world, operation);
    this.table.changed();
    this.#broadcast(except, "modifyDocument", [operation]);
  }

  /** Cuts the user's tabs off until what it gives is called. */
  interrupt(user) {
    let end;
    this.#outages.set(user, new Promise((resolve) => (end = resolve)));
    for (const client of this.#clients) if (client.user === user) client.socket.emit("outage");
    this.drop(user);
    return end;
  }

  drop(user) {
    for (const client of [...this.#clients]) if (client.user === user) client.socket.disconnect(true);
  }
}
