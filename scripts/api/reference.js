// docs/moves.md.
import { readLanguage } from "../sources.js";
import { SUBSYSTEMS } from "./describe.js";
import { fieldsInWords } from "./schemas.js";

const HOMES = { actor: "on an actor", user: "on a user, as `@User.abc`", world: "at `@world`" };

const cell = (text = "") => text.replace(/[<|]/g, "\\$&");
const row = ({ name, isGmOnly, subject, fields }) =>
  `| \`${name}\` | ${isGmOnly ? "GM" : ""} | ${cell(subject)} | ${fieldsInWords(fields)} |`;

function section({ id, lifetime, home, start, moves }) {
  const rows = [...(start ? [{ ...start, name: "start" }] : []), ...moves].map(row);
  if (rows.length === 0) return [];
  const table = ["| Move | Only for | Subject | Payload |", "| --- | --- | --- | --- |", ...rows].join("\n");
  return [`### \`${id}\`, a ${lifetime}${home ? ` ${HOMES[home]}` : ""}`, table];
}

export function reference() {
  const { TESSERAE: words } = readLanguage("en");
  const count = SUBSYSTEMS.flatMap(({ procedures }) => procedures.flatMap(({ moves }) => moves)).length;
  const chapters = SUBSYSTEMS.flatMap(({ id, open, procedures }) => [
    `## ${open ? words[id].title : "Shared by all"}`,
    ...(open ? [`\`open("${id}")\`${open.length > 0 ? ` takes ${fieldsInWords(open)}` : ""}.`] : []),
    ...procedures.flatMap(section),
  ]);
  const introduction = [
    `All ${count} moves that [the API](api.md#moves) can make, with what \`start\` and \`open\` take. A field in bold must be`,
    "given. A move that is not marked as the GM's depends on whose character or turn it is: `api.moves` says what you may",
    "do now. `npm run reference` writes this page from the definitions.",
  ];
  return `${["# Moves", introduction.join("\n"), ...chapters].join("\n\n")}\n`;
}
