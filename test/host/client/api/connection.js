import { io } from "/vendor/socket.io.js";
import { viaJSON } from "../../common/utils.js";
import { isKnown, receive } from "./database.js";
import { Hooks } from "./hooks.js";
import { announce, state } from "./state.js";

function setActive(userId, active) {
  state.active = [...state.active.filter((id) => id !== userId), ...(active ? [userId] : [])];
  announce("presence");
  Hooks.callAll("userConnected", state.collections.users.get(userId), active);
}

/** Resolves with the world. After an outage the page reconnects, and is sent nothing of what it missed. */
export function connect(user) {
  const socket = (state.socket = io({ auth: { user }, transports: ["websocket"], reconnection: false }));
  // What happens while the page starts up is kept until it is ready.
  const backlog = [];
  const whenReady =
    (handle) =>
    (...args) =>
      state.ready ? handle(...args) : backlog.push(() => handle(...args));
  state.catchUp = () => backlog.splice(0).forEach((handle) => handle());
  socket.on(
    "modifyDocument",
    whenReady((operation) => isKnown(operation) && receive(operation)),
  );
  socket.on("userActivity", whenReady(setActive));
  let isOutage = false;
  socket.on("outage", () => (isOutage = true));
  socket.on("disconnect", () => {
    document.body.classList.add("disconnected");
    if (isOutage) setTimeout(() => Object.assign(socket, { auth: { user, isBack: true } }).connect());
    isOutage = false;
  });
  socket.on("connect", () => document.body.classList.remove("disconnected"));
  return new Promise((resolve, reject) => {
    socket.once("world", resolve);
    socket.once("connect_error", reject);
  });
}

export const socket = {
  get id() {
    return state.socket.id;
  },
  get connected() {
    return state.socket.connected;
  },
  on: (event, listener) => void state.socket.on(event, listener),
  off: (event, listener) => void state.socket.off(event, ...(listener ? [listener] : [])),
  emit: (event, data, options) => void state.socket.emit(event, viaJSON(data), viaJSON(options)),
};
