// What someone might type into a move's fields, made up from its schema.
const WORDS = ["Tam", "Иван", "Dr. O'Neil", "Thug x2", "the Rat"];

/** `ids` gives the keys that mean something at this table. A keen hand fills every field and ticks every box. */
export function fillFor(schema, hand, name = "") {
  const { random, ids, actors, isKeen } = hand;
  const pick = (list) => list[random(list.length)];
  const fill = (inner, key = name) => fillFor(inner, hand, key);
  const checks = schema.pipe ?? [];
  const bound = (type, usual) => checks.find((each) => each.type === type)?.requirement ?? usual;
  switch (schema.type) {
    case "optional":
    case "nullish":
      return !isKeen && random(3) ? undefined : fill(schema.wrapped);
    case "nullable":
      return random(3) ? fill(schema.wrapped) : null;
    case "object":
      return Object.fromEntries(Object.entries(schema.entries).map(([key, each]) => [key, fill(each, key)]));
    case "array":
      return Array.from({ length: bound("length", bound("min_length", 0) + random(3)) }, () => fill(schema.item));
    case "union":
      return fill(pick(schema.options));
    case "picklist":
      return pick(schema.options);
    case "literal":
      return schema.literal;
    case "boolean":
      return isKeen || random(2) === 0;
    case "number": {
      const [least, most] = [bound("min_value", 0), bound("max_value", 20)];
      return random(30) ? Math.min(most, Math.max(least, 0) + random(13)) : pick([least, most]);
    }
    case "string": {
      const isId = checks.some(({ type }) => type === "regex") || checks.length === 0;
      if (/^(uuids?|among|revellers|exorcists|members|duellists|pcs)$/.test(name)) return pick(actors);
      return isId ? pick(ids()) : (hand.wordFor?.(name) ?? pick(WORDS));
    }
    case "unknown":
      return checks.length > 0 ? fill(checks.at(-1)) : undefined;
    default:
      return {};
  }
}

/** Rows made up from a schema hardly ever cover their die, so these are the table's own, reworded or left out. */
export function editOf(rows, random, wordFor) {
  return rows.map(({ to, isRolled }, index) => ({
    to: index === rows.length - 1 || (isRolled && random(4) > 0) ? to : null,
    text: wordFor("text") ?? WORDS[random(2 * WORDS.length)] ?? "",
  }));
}
