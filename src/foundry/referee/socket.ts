import { Transport } from "../../engine/moves/transport";
import { MODULE } from "../module";
import { tableUser } from "../world";

const CHANNEL = `module.${MODULE}`;

export const transport = new Transport(
  {
    self: () => game.user.id,
    send: (data, recipients) =>
      void (recipients ? game.socket.emit(CHANNEL, data, { recipients }) : game.socket.emit(CHANNEL, data)),
    listen(listener) {
      game.socket.on(CHANNEL, (data: unknown, senderId: unknown) => {
        const sender = typeof senderId === "string" ? game.users.get(senderId) : undefined;
        if (sender) listener(data, tableUser(sender));
      });
    },
  },
  crypto.getRandomValues(new Uint32Array(2)).join("-"),
);
