import path from "node:path";
import { expect, test } from "vitest";
import { api, button, card, scriptDice, shows, showTab, tableFor, windowOf } from "./support/tesserae.js";

const RULES = "bloodied-rules@world";
const tableOf = (system, users) =>
  tableFor(users, { system, actors: path.join(import.meta.dirname, "../systems/actors", system) });

/** Calls a method of the actor of that name, as its sheet would. */
const onActor = (page, name, method, ...args) =>
  page.evaluate(
    async ([name, method, args]) => void (await game.actors.getName(name)[method](...args)),
    [name, method, args],
  );
const uuidsOf = (host, ...names) =>
  names.map((name) => `Actor.${host.world.actors.find((each) => each.name === name)._id}`);
const hitPointsOf = async (page, uuid) => {
  const { hp, maxHp } = await api(page, "facts", uuid);
  return [hp, maxHp];
};

test("pf2e's elite and weak creatures get their tracks and their hit points back, past its clamp", async () => {
  const { gm, host } = await tableOf("pf2e", ["gm"]);
  const uuids = uuidsOf(host, "Elite bruiser", "Weak bruiser", "Elite rat");
  const all = () => Promise.all(uuids.map((uuid) => hitPointsOf(gm, uuid)));
  const whole = (...maxima) => maxima.map((max) => [max, max]);
  expect([await all(), (await api(gm, "facts", uuids[0])).intimidationBonus]).toEqual([whole(65, 35, 16), 0]);
  await api(gm, "move", RULES, "split", { uuids });
  expect(await all()).toEqual(whole(32, 17, 8));
  await api(gm, "undo", RULES);
  expect(await all()).toEqual(whole(65, 35, 16));

  await api(gm, "move", RULES, "split", { uuids });
  await onActor(gm, "Elite bruiser", "applyDamage", { damage: 35 });
  await scriptDice(gm, [[43, 65]]);
  await button(card(gm, "tracks"), /^Roll d65/).click();
  await expect.poll(() => hitPointsOf(gm, uuids[0])).toEqual([40, 75]);

  // A drain that comes in mid-fight must not be made good in the stored maximum.
  const drained = { name: "Drained", type: "condition", system: { slug: "drained", value: { value: 1 } } };
  await onActor(gm, "Weak bruiser", "createEmbeddedDocuments", "Item", [drained]);
  await api(gm, "move", RULES, "restore", { uuids });
  const stored = uuids.map((uuid) => host.world.actors.find(({ _id }) => uuid.endsWith(_id)).system.attributes.hp.max);
  expect([await all(), stored]).toEqual([whole(65, 32, 16), [50, 50, 6]]);

  await onActor(gm, "Elite rat", "update", { "system.attributes.hp": { value: 40, max: 40 } });
  expect(await hitPointsOf(gm, uuids[2])).toEqual([16, 50]);
});

test("Shadowdark's mark of the defeated goes when a player rolls the second track", async () => {
  const { gm, player1, host } = await tableOf("shadowdark", ["gm", "player1"]);
  const [uuid] = uuidsOf(host, "Raider");
  await gm.evaluate(async (actorId) => {
    const combat = await Combat.create({ active: true });
    await combat.createEmbeddedDocuments("Combatant", [{ actorId }]);
  }, uuid.split(".")[1]);
  const marks = () =>
    gm.evaluate((uuid) => [fromUuidSync(uuid).statuses.has("dead"), game.combats.contents[0].turns[0].defeated], uuid);
  await api(gm, "move", RULES, "split", { uuids: [uuid] });
  await onActor(gm, "Raider", "applyDamage", 9);
  expect(await marks()).toEqual([true, true]);
  await scriptDice(gm, [[7, 12]]);
  await button(card(player1, "tracks"), /^Roll d12/).click();
  await expect.poll(marks).toEqual([false, false]);
  expect(await hitPointsOf(gm, uuid)).toEqual([7, 13]);
});

test("a shipped mapping is shown in the form, where the GM's own path takes its place", async () => {
  const { gm } = await tableOf("dcc", ["gm"]);
  await showTab(gm, "settings");
  await gm.locator('[data-menu="tesserae.system"]').dispatchEvent("click");
  const form = windowOf(gm, "system");
  const [field, reads] = [form.getByLabel("Wisdom score"), (fact) => form.locator(`[data-tes-fact="${fact}"]`)];
  await shows(reads("dex"), /13\s+from the system/);
  expect(await form.getByLabel("Dexterity score").getAttribute("placeholder")).toBe("abilities.agl.max");
  await field.fill("abilities.lck");
  await field.press("Enter");
  await shows(form, "Undo: The path for “Wisdom score”");
  await shows(reads("wis"), /^6\s*$/);
});
