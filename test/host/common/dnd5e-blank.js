// The stored fields that a dnd5e actor has even when its creator gave none.
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const SKILLS = {
  str: ["ath"],
  dex: ["acr", "slt", "ste"],
  int: ["arc", "his", "inv", "nat", "rel"],
  wis: ["ani", "ins", "med", "prc", "sur"],
  cha: ["dec", "itm", "prf", "per"],
};

export function blankSystem(type) {
  if (!["character", "npc"].includes(type)) return {};
  const npc = type === "npc";
  const slots = ["pact", ...Array.from({ length: 9 }, (_, index) => `spell${index + 1}`)];
  return {
    abilities: Object.fromEntries(ABILITIES.map((key) => [key, { value: 10, proficient: 0 }])),
    skills: Object.fromEntries(
      Object.entries(SKILLS).flatMap(([ability, keys]) => keys.map((key) => [key, { value: 0, ability }])),
    ),
    attributes: { hp: { value: npc ? 10 : 0, max: npc ? 10 : null, temp: null }, ac: { calc: "default", flat: null } },
    details: { biography: { value: "" }, ...(npc ? { cr: 1 } : { xp: { value: 0 } }) },
    spells: Object.fromEntries(slots.map((key) => [key, { value: 0, override: null }])),
    currency: { pp: 0, gp: 0, ep: 0, sp: 0, cp: 0 },
  };
}
