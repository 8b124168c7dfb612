import { isTree } from "../engine/change";
import type { CommonSheetChange, RestLimits, SheetEdit } from "../engine/facts";
import { at, entriesOf, fill, identifierOf, numberAt, setTo, textAt, type ActorData, type ItemData } from "./read";

const SLOT_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** In the order in which dnd5e looks for them after a night's sleep. */
const PERIODS = ["day", "dawn", "dusk", "lr", "sr"];

function spellLevel(item: ItemData | undefined): number | undefined {
  return item?.type === "spell" ? (numberAt(item.system, "level") ?? 0) : undefined;
}

/** Uses that come back by a formula need a roll, and are left to the sheet. */
function comesBackWhole(uses: unknown): boolean {
  const profiles = entriesOf(at(uses, "recovery"));
  const [profile] = PERIODS.flatMap((period) => profiles.filter((each) => textAt(each, "period") === period));
  return textAt(profile, "type") === "recoverAll" && (numberAt(uses, "spent") ?? 0) > 0;
}

function renewUses(item: ItemData): SheetEdit[] {
  const activities = entriesOf(at(item.system, "activities")).flatMap((activity) => {
    const id = textAt(activity, "_id");
    return id ? [{ path: `activities.${id}.uses`, uses: at(activity, "uses") }] : [];
  });
  return [{ path: "uses", uses: at(item.system, "uses") }, ...activities].flatMap(({ path, uses }) =>
    item.id && comesBackWhole(uses) ? [{ item: item.id, path: `${path}.spent`, value: 0 }] : [],
  );
}

function renewSpells(actor: ActorData, level: number): SheetEdit[] {
  return [
    ...SLOT_LEVELS.slice(0, level).flatMap((n) => fill(actor, `spells.spell${n}.value`, `spells.spell${n}.max`)),
    ...actor.items.filter((item) => (spellLevel(item) ?? Infinity) <= level).flatMap(renewUses),
  ];
}

/** All of them under the 2024 rules; under those of 2014, half, the largest first. */
function renewHitDice(actor: ActorData): SheetEdit[] {
  const faces = ({ system }: ItemData) => Number(textAt(system, "hd.denomination")?.slice(1)) || 0;
  const classes = actor.items.filter(({ type }) => type === "class").sort((a, b) => faces(b) - faces(a));
  const all = classes.reduce((total, { system }) => total + (numberAt(system, "levels") ?? 0), 0);
  let left = actor.setting?.("rulesVersion") === "legacy" ? Math.max(1, Math.floor(all / 2)) : all;
  return classes.flatMap((item) => {
    const spent = numberAt(item.system, "hd.spent") ?? 0;
    const back = Math.min(spent, left);
    left -= back;
    return setTo(item, "hd.spent", spent - back);
  });
}

/** Worked out as edits, since the sheet's own rest could be neither limited by level nor undone. */
export function restDnd5e(actor: ActorData, sheetChange: Exclude<CommonSheetChange, { kind: "xp" }>): SheetEdit[] {
  if (sheetChange.kind === "renew") return renewSpells(actor, sheetChange.level);
  const { system, items, statuses = [] } = actor;
  const exhaustion = numberAt(system, "attributes.exhaustion") ?? 0;
  const isStarved = statuses.includes("malnutrition") || statuses.includes("dehydration");
  return [
    ...setTo(actor, "attributes.hp.value", numberAt(system, "attributes.hp.max")),
    ...["attributes.hp.temp", "attributes.hp.tempmax"].flatMap((path) =>
      numberAt(system, path) ? setTo(actor, path, 0) : [],
    ),
    ...(exhaustion > 0 && !isStarved ? setTo(actor, "attributes.exhaustion", exhaustion - 1) : []),
    ...["primary", "secondary", "tertiary"]
      .filter((key) => at(system, `resources.${key}.lr`) === true || at(system, `resources.${key}.sr`) === true)
      .flatMap((key) => fill(actor, `resources.${key}.value`, `resources.${key}.max`)),
    ...renewHitDice(actor),
    ...fill(actor, "spells.pact.value", "spells.pact.max"),
    ...renewSpells(actor, sheetChange.level),
    ...items.filter(({ type }) => type !== "spell").flatMap(renewUses),
  ];
}

function isWarlocks({ items }: ActorData, item: ItemData | undefined): boolean {
  const grants = [textAt(item, "flags.dnd5e.advancementOrigin"), textAt(item, "flags.dnd5e.advancementRoot")];
  const isPact = (each: ItemData) =>
    each.type === "class" ? identifierOf(each) === "warlock" : textAt(each.system, "classIdentifier") === "warlock";
  // A feat taken in place of an ability score increase is granted by the class too, but not by the patron.
  if (textAt(item?.system, "type.value") === "feat") return false;
  return (
    textAt(item?.system, "type.subtype") === "eldritchInvocation" ||
    /^warlock/i.test(textAt(item?.system, "requirements") ?? "") ||
    items.some((each) => isPact(each) && grants.some((grant) => grant?.startsWith(`${each.id}.`)))
  );
}

/** An update's keys may be dotted, nested, or both at once. */
function strike(update: unknown, path: string): void {
  if (!isTree(update)) return;
  delete update[path];
  for (const key of Object.keys(update))
    if (path.startsWith(`${key}.`)) strike(update[key], path.slice(key.length + 1));
}

/** Takes what is withheld out of the result of the sheet's own rest, and says which rule did so. */
export function holdRest(actor: ActorData, result: unknown, limits: RestLimits): "spells" | "favour" | undefined {
  if (!isTree(result)) return undefined;
  const isLong = result.type === "long";
  // A night's rest is enough for the out of favour, whatever the system calls it.
  if (!isLong && !(result.type === "short" && limits.isOutOfFavour && result.newDay !== true)) return undefined;
  const slots = isLong ? SLOT_LEVELS.slice(limits.highestSpell).map((n) => `spell${n}`) : ["pact"];
  for (const slot of slots) strike(result.updateData, `system.spells.${slot}.value`);
  const updates = entriesOf(result.updateItems);
  const allowed = updates.filter((update) => {
    const item = actor.items.find(({ id }) => id === textAt(update, "_id"));
    return isLong ? (spellLevel(item) ?? 0) <= limits.highestSpell : !isWarlocks(actor, item);
  });
  result.updateItems = allowed;
  const isShort = slots.some((slot) => fill(actor, `spells.${slot}.value`, `spells.${slot}.max`).length > 0);
  return isShort || allowed.length < updates.length ? (isLong ? "spells" : "favour") : undefined;
}
