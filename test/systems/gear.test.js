import { expect, test } from "vitest";
import { gearOf } from "../../src/systems";

const slots = (per_slot, free_carry = 0) => ({ per_slot, slots_used: 1, free_carry });

test.each([
  ["dnd5e", "loot", { quantity: 20, weight: { value: 0.05 } }, [1]],
  ["dnd5e", "loot", { quantity: 1, weight: { value: 0 } }, [0]],
  ["dnd5e", "weapon", { quantity: 1, type: { value: "natural" } }, []],
  ["dnd5e", "loot", { quantity: 0 }, []],
  ["other", "thing", { quantity: { value: 3, max: 6 }, weight: 10 }, [1]],
  ["pf2e", "equipment", { quantity: 1, bulk: { value: 0 } }, [0]],
  ["pf2e", "equipment", { quantity: 3, bulk: { value: 0.1 } }, [0.3]],
  ["pf2e", "armor", { quantity: 1, bulk: { value: 4 } }, [4]],
  ["pf2e", "ammo", { quantity: 25, bulk: { value: 0.1 }, price: { per: 10 } }, [0.2]],
  ["pf2e", "treasure", { quantity: 60, bulk: { value: 1 }, category: "coin" }, [0]],
  ["pf2e", "treasure", { quantity: 2500, bulk: { value: 1, per: 1000 } }, [2]],
  ["pf2e", "weapon", { quantity: 1, bulk: { value: 1 }, equipped: { carryType: "dropped" } }, []],
  ["ose", "armor", { quantity: { value: 0 }, itemslots: 2 }, [2]],
  ["ose", "item", { quantity: { value: 4 }, itemslots: 0.33 }, [2]],
  ["ose", "item", { quantity: { value: 0 }, itemslots: 1 }, []],
  ["ose", "item", { quantity: { value: 250 }, itemslots: 0, isCoinsOrGems: true }, [2.5]],
  ["shadowdark", "Basic", { quantity: 4, slots: slots(3) }, [2]],
  ["shadowdark", "Basic", { quantity: 1, slots: slots(1, 1) }, [0]],
  ["shadowdark", "Basic", { quantity: 1, stashed: true }, []],
  ["cairn", "weapon", { quantity: 2, bulky: true }, [4]],
  ["cairn", "item", { quantity: 1, bulky: false, weightless: true }, [0]],
  ["morkborg", "misc", { quantity: 2, carryWeight: 0.5, carried: true }, [1]],
  ["morkborg", "misc", { quantity: 1, carryWeight: 1, carried: false }, []],
  ["dragonbane", "item", { quantity: 4, weight: 0.25 }, [1]],
  ["dragonbane", "skill", {}, []],
  ["wwn", "armor", { quantity: 1, weight: 2 }, [2]],
  ["mausritter", "armor", { size: { width: 1, height: 2 } }, [2]],
])("in %s, a %s of %j takes %j slots", (id, type, system, taken) => {
  expect(gearOf(id, { items: [{ id: "a", name: "A", type, system }] }).map((item) => item.slots)).toEqual(taken);
});
