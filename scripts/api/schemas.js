// What a Valibot schema takes, as a TypeScript type and in words.

/** Without what makes it optional. One that turns text into an object, as `orUuid` does, takes either. */
function inner(schema) {
  if (schema.wrapped) return inner(schema.wrapped);
  const last = schema.type === "unknown" && schema.pipe?.at(-1);
  return last?.kind === "schema" ? { type: "union", options: [{ type: "string", isUuid: true }, last] } : schema;
}

const isOptional = ({ type }) => type === "optional" || type === "nullish";
const isNullable = (schema) => /^null/.test(schema.type) || (!!schema.wrapped && isNullable(schema.wrapped));
const keyOf = (name) => (/^[a-z]\w*$/i.test(name) ? name : JSON.stringify(name));

/** `[name, schema]` for each field of an object. */
export const fieldsOf = (schema) => Object.entries(inner(schema).entries ?? {});

export function objectType(fields, ...more) {
  const lines = fields.map(([name, each]) => `${keyOf(name)}${isOptional(each) ? "?" : ""}: ${typeOf(each)}`);
  return `{ ${[...more, ...lines].join("; ")} }`;
}

export const typeOf = (schema) => plainType(inner(schema)) + (isNullable(schema) ? " | null" : "");

function plainType(schema) {
  if (schema.entries) return objectType(fieldsOf(schema));
  if (schema.type === "array") return `readonly (${typeOf(schema.item)})[]`;
  if (schema.type === "record") return `Record<string, ${typeOf(schema.value)}>`;
  if (schema.type === "union") return schema.options.map(typeOf).join(" | ");
  if (schema.type === "picklist") return schema.options.map((each) => JSON.stringify(each)).join(" | ");
  if (schema.type === "literal") return JSON.stringify(schema.literal);
  if (["string", "number", "boolean", "unknown"].includes(schema.type)) return schema.type;
  throw new Error(`The API's types cannot be written for a schema of the type “${schema.type}”.`);
}

const LONGEST_CHOICE = 20;

function valuesOf(schema) {
  const limit = (type) => schema.pipe?.find((each) => each.type === type)?.requirement;
  const [min, max] = [limit("min_value"), limit("max_value")];
  if (schema.isUuid) return "UUID";
  if (schema.entries) return `{${fieldsInWords(fieldsOf(schema))}}`;
  if (schema.type === "array") return `a list of ${valuesOf(inner(schema.item))}`;
  if (schema.type === "record") return `${valuesOf(inner(schema.value))} by id`;
  if (schema.type === "union") return schema.options.map(valuesOf).join(" or ");
  if (schema.type === "literal") return JSON.stringify(schema.literal);
  if (schema.type === "picklist") {
    const shown = schema.options.slice(0, LONGEST_CHOICE).map((each) => (each === "" ? '""' : each));
    return [...shown, ...(schema.options.length > LONGEST_CHOICE ? ["…"] : [])].join(" / ");
  }
  if (min !== undefined && max !== undefined) return `${min} to ${max}`;
  return { string: "text", boolean: "true / false", unknown: "anything" }[schema.type] ?? schema.type;
}

export const optional = ([name, wrapped]) => [name, { type: "optional", wrapped }];

/** A field that must be given is bold. */
export function fieldsInWords(fields) {
  const field = ([name, each]) => {
    const values = valuesOf(inner(each)) + (isNullable(each) ? " or null" : "");
    return `${isOptional(each) ? `\`${name}\`` : `**\`${name}\`**`} ${values}`;
  };
  return fields.map(field).join("; ");
}
