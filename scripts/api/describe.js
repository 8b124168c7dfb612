// What the API takes, read from the definitions.
import { CORE } from "../../src/engine/definition/catalog";
import { catalog } from "../../src/registry";
import { isGmOnly } from "./gm-only.js";
import { fieldsOf, optional } from "./schemas.js";

function movesOf({ moves, sealing }) {
  const own = Object.entries(moves).map(([name, move]) => ({
    name,
    subject: move.subject,
    fields: fieldsOf(move.payload),
    isGmOnly: isGmOnly(move),
  }));
  return sealing ? [{ name: "seal", subject: "seat", fields: fieldsOf(sealing.choice) }, ...own] : own;
}

function describe(procedure) {
  const { id, lifetime, home, start } = procedure;
  return {
    id,
    lifetime,
    home,
    // Whatever a macro leaves out may still come from the selection.
    start: start && { fields: fieldsOf(start.options).map(optional), isGmOnly: !start.may({ isGM: false }) },
    moves: movesOf(procedure),
  };
}

export const SUBSYSTEMS = [
  ...catalog.subsystems.map(({ id, screen, procedures }) => ({
    id,
    open: fieldsOf(screen.options),
    procedures: procedures.map(describe),
  })),
  { id: CORE, procedures: catalog.procedures.filter(({ subsystem }) => subsystem === CORE).map(describe) },
];
