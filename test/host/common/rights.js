// Who owns what, and who may write what.
import { touchedFields } from "./changes.js";
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS, USER_ROLES as ROLES } from "./constants.js";
import { byId } from "./store.js";

const LOWEST_ROLE = {
  ACTOR_CREATE: ROLES.ASSISTANT,
  FILES_BROWSE: ROLES.TRUSTED,
  FILES_UPLOAD: ROLES.ASSISTANT,
  JOURNAL_CREATE: ROLES.TRUSTED,
  MACRO_SCRIPT: ROLES.PLAYER,
  MESSAGE_WHISPER: ROLES.PLAYER,
  SETTINGS_MODIFY: ROLES.ASSISTANT,
  TOKEN_CREATE: ROLES.ASSISTANT,
};

export const isGM = (user) => user.role >= ROLES.ASSISTANT;

/** The value of core.permissions after giving a right to players, or taking it from them. */
export function withPermission(permissions, name, allowed) {
  if (!(name in LOWEST_ROLE)) throw new Error(`The stand-in has no permission ${name}.`);
  return { ...permissions, [name]: allowed ? [1, 2, 3, 4] : [3, 4] };
}

export const storedPermissions = (world) =>
  JSON.parse(world.settings.find(({ key }) => key === "core.permissions")?.value ?? "{}");

export function hasPermission(world, user, name) {
  if (!(name in LOWEST_ROLE)) throw new Error(`The stand-in has no permission ${name}.`);
  if (user.role === ROLES.GAMEMASTER) return true;
  return storedPermissions(world)[name]?.includes(user.role) ?? user.role >= LOWEST_ROLE[name];
}

export function ownershipLevel(world, user, { type, source, parent }) {
  if (isGM(user) || source.author === user._id) return LEVELS.OWNER;
  if (type === "User") return source._id === user._id ? LEVELS.OWNER : LEVELS.NONE;
  if (type === "Token" || type === "Combatant") {
    const actor = byId(world.actors, source.actorId);
    return actor ? ownershipLevel(world, user, { type: "Actor", source: actor }) : LEVELS.NONE;
  }
  const level = source.ownership?.[user._id] ?? source.ownership?.default ?? LEVELS.INHERIT;
  if (level !== LEVELS.INHERIT) return level;
  return parent ? ownershipLevel(world, user, parent) : LEVELS.NONE;
}

/** `target` is the document as it is (as it will be, for a creation); `changes` come with an update. */
export function mayWrite(world, user, action, target, changes = {}) {
  const { type, source, parent } = target;
  const can = (name) => hasPermission(world, user, name);
  const owns = (document) => ownershipLevel(world, user, document) === LEVELS.OWNER;
  const fields = touchedFields(changes).filter((field) => field !== "_id");
  const only = (...allowed) => fields.every((field) => allowed.includes(field));

  if (type === "Setting") return source.user ? isGM(user) || source.user === user._id : can("SETTINGS_MODIFY");
  if (type === "User" && (action !== "update" || fields.includes("role"))) return user.role === ROLES.GAMEMASTER;
  if (isGM(user)) return true;
  if (fields.includes("ownership") || fields.includes("author")) return false;
  if (type === "Macro" && action !== "delete") {
    if ((changes.type ?? source.type) === "script" && !can("MACRO_SCRIPT")) return false;
  }
  if (action === "create") {
    if (type === "ChatMessage" || type === "Macro") return source.author === user._id;
    if (type === "JournalEntry") return can("JOURNAL_CREATE");
    if (type === "Actor") return can("ACTOR_CREATE");
    if (type === "Token") return can("TOKEN_CREATE") && owns(target);
    if (type === "Combatant") return owns(target);
    return Boolean(parent) && owns(parent);
  }
  if (action === "delete" && ["Actor", "Token", "Scene"].includes(type)) return false;
  if (type === "User") return owns(target) && only("flags", "hotbar", "character", "color");
  if (type === "Combatant") return owns(target) && only("flags", "initiative", "defeated");
  return owns(target);
}
