// types/tesserae.d.ts: the API, with the ids, options and moves of every subsystem.
import { readFileSync } from "node:fs";
import { format } from "prettier";
import { SUBSYSTEMS } from "./describe.js";
import { objectType, optional } from "./schemas.js";

const declared = (name, about, members) =>
  `/** ${about} */\nexport interface ${name} {\n${members.map(([id, type]) => `"${id}": ${type};`).join("\n")}\n}`;

const orNothing = (fields, ...more) =>
  fields.length + more.length > 0 ? objectType(fields, ...more) : "Record<string, never>";

function moveType({ name, subject, fields }) {
  const seats = name === "seal" ? ["seats?: readonly string[]"] : [];
  const subjects = subject ? [`\n/** ${subject} */\nsubject?: string`, ...seats] : [];
  return `"${name}": ${orNothing(fields, ...subjects)}`;
}

export function apiTypes() {
  const procedures = SUBSYSTEMS.flatMap((each) => each.procedures);
  const starting = (id, procedure) =>
    procedure?.start ? [[id, `{ procedure: "${procedure.id}"; options: ${orNothing(procedure.start.fields)} }`]] : [];
  const starts = new Map([
    ...SUBSYSTEMS.flatMap(({ id, open, procedures: [first] }) => (open ? starting(id, first) : [])),
    ...procedures.flatMap((each) => starting(each.id, each)),
  ]);
  const opens = SUBSYSTEMS.flatMap(({ id, open }) => (open ? [[id, orNothing(open.map(optional))]] : []));
  const moves = procedures.map(({ id, moves }) => [id, `{\n${moves.map(moveType).join(";\n")}}`]);
  const parts = [
    ...["src/public.d.ts", "scripts/api/typed.d.ts"].map((file) => readFileSync(file, "utf8")),
    declared("Opens", "By subsystem.", opens),
    declared("Starts", "By subsystem or procedure.", [...starts]),
    declared("Moves", "By procedure, then by move.", moves),
  ];
  return format(parts.join("\n\n"), { parser: "typescript", printWidth: 120 });
}
