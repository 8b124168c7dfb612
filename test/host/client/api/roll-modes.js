// Who is to see a roll. Generation 14 has other names, and applies the mode to plain messages too.
import { settings } from "./settings.js";
import { state } from "./state.js";

const MODES = [
  { name: "public", icon: "fa-globe", label: "Public roll" },
  { name: "gm", icon: "fa-user-secret", label: "Private GM roll" },
  { name: "blind", icon: "fa-eye-slash", label: "Blind GM roll" },
  { name: "self", icon: "fa-user", label: "Self roll" },
];

export const modeSetting = () => (state.generation >= 14 ? "messageMode" : "rollMode");

export const rollModes = () =>
  MODES.map((mode) => ({ ...mode, value: state.generation >= 14 ? mode.name : `${mode.name}roll` }));

export const chosenMode = () => rollModes().find(({ value }) => value === settings.get("core", modeSetting()))?.name;

/** The fields of a message that is sent under the chosen mode. */
export function modeFields() {
  const gms = state.collections.users.filter(({ isGM }) => isGM).map(({ id }) => id);
  return { gm: { whisper: gms }, blind: { whisper: gms, blind: true }, self: { whisper: [state.userId] } }[
    chosenMode()
  ];
}
