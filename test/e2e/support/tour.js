// Something under way in every subsystem, and a walk through every page of every window.
import { api, fillCampaign, prepareCrypt, startDuel, startMorning, uuidOf } from "./play.js";
import { showTab, userIdOf } from "./table.js";

/** `text` stands wherever a user types. Gives the addresses of the running plays. */
export async function playEverything(gm, text = "Odile") {
  const [brannoc, isolde, wight, odile] = ["Brannoc", "Isolde", "Wight", "Odile"].map(uuidOf);
  const [move, start] = ["move", "start"].map((method) => api.bind(null, gm, method));
  const player = userIdOf("player1");
  const stranger = { name: text };
  await fillCampaign(gm, text);
  await move(`circle@${brannoc}`, "add", { kind: "friend", name: text, note: text });
  await move(`marks@${brannoc}`, "mark", { name: text });
  await move(`body@${brannoc}`, "set", { vigor: 6 });
  await move(`purse@${brannoc}`, "earn", { gold: 120 });
  if ((await api(gm, "facts", wight)).maxHp) await move("bloodied-rules@world", "split", { uuids: [wight] });
  await move("legacy@world", "depart", { uuid: odile, fates: ["slain"], player });
  await move("village@world", "begin", { players: [player], name: text });
  await move("village@world", "roll");
  await move(`sketch@User.${player}`, "choose", { name: text });
  await start("reaction", { who: text });
  await start("recruit", { name: text });
  await start("morale", { monsters: [wight, stranger] });
  await start("attempt", { uuid: brannoc, deed: text });
  await start("downtime", { name: text, members: [brannoc, isolde] });
  await move(`routine@${isolde}`, "add", { week: 1, kind: "other", note: text });
  await start("undead", { place: await prepareCrypt(gm, text), exorcists: [brannoc] });
  for (const id of ["melee", "vigor", "turbo-tag", "quicker-combat"])
    await start(id, { fighters: [brannoc, isolde, wight, stranger] });
  await start("quick-combat", { combatants: [{ uuid: brannoc, side: "attackers" }, stranger] });
  const army = { name: text, weaklings: 800, champions: 2 };
  await start("mass-combat", { white: { ...army, commander: player }, black: { ...army, unready: true } });
  await startDuel(gm);
  await startMorning(gm, { place: text });
  return api(gm, "plays");
}

/** Takes each of those plays into its next stage, where its card has most to show. */
export async function playOn(gm, plays) {
  const move = (id, name, options) =>
    api(
      gm,
      "move",
      plays.find((at) => at.startsWith(`${id}@`)),
      name,
      options,
    );
  await move("weeks", "close");
  await move("encounter", "exorcise", { subject: "seat0" });
  for (const id of ["tag", "skirmish"]) await move(id, "roll");
  await move("brawl", "setStatus", { subject: "f4", status: "down" });
  await move("strife", "take", { subject: "f1" });
  await move("strife", "declare", { targets: ["f3"] });
  for (const [subject, card] of Object.entries({ A: 5, B: 3 })) await move("duel", "seal", { subject, card });
  await move("fight", "seal", { seats: ["seat0", "seat1"], morale: 6 });
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).applyDamage(30)), uuidOf("Wight"));
  for (const id of ["circle", "habits", "domain", "pack", "marks", "body", "purse", "routine", "veteran", "sacrament"])
    await api(gm, "move", `${id}@${uuidOf("Brannoc")}`, "show");
}

/** Opens each window that this user has, and calls `look` with the name of each of its pages. */
export async function tour(page, look, only) {
  const isGM = await page.evaluate(() => game.user.isGM);
  const ids = await page.evaluate(() => game.modules.get("tesserae").api.subsystems);
  const menus = isGM ? ["system", "secrets", "backup", "selfTest"] : [];
  const window = page.locator(".application.tes-window");
  await showTab(page, "settings");
  await showTab(page, "chat");
  for (const id of only ?? ["launcher", ...ids, "campaign", "character", ...menus]) {
    if (menus.includes(id)) await page.locator(`[data-menu="tesserae.${id}"]`).dispatchEvent("click");
    else if (id === "character") await api(page, "character");
    else await api(page, "open", id === "launcher" ? undefined : id);
    await window.waitFor();
    const tabs = window.locator('[data-tes-act="tab"]');
    const count = await tabs.count();
    for (let tab = 0; tab < Math.max(count, 1); tab++) {
      if (count > 0) await tabs.nth(tab).dispatchEvent("click");
      await look(`${id} ${tab + 1}`, window);
    }
    const rules = window.locator('[data-tes-act="rules"]');
    if ((await rules.count()) > 0) {
      await rules.dispatchEvent("click");
      await look(`${id} rules`, window);
    }
    await window.locator('[data-action="close"]').dispatchEvent("click");
    await window.waitFor({ state: "detached" });
  }
}
