// docs/procedure.schema.json: the shape of a shared file, for editors and other programs.
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { definitionSchema, MOST, PARTS } from "../../src/builder/definition/schema";

export function procedureSchema() {
  const file = v.union([
    definitionSchema,
    v.pipe(v.array(definitionSchema), v.minLength(1), v.maxLength(MOST.procedures)),
  ]);
  const schema = toJsonSchema(file, { definitions: { procedure: definitionSchema, ...PARTS } });
  return `${JSON.stringify({ title: "Tesserae procedures", ...schema }, null, 2)}\n`;
}
