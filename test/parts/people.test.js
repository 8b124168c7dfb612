import { beforeEach, describe, expect, test } from "vitest";
import { readInput } from "../../src/engine/input";
import { STATUS } from "../../src/engine/moves/effect-kinds";
import { partyOf } from "../../src/parts/people/party";
import { personView } from "../../src/parts/people/person";
import { pickingView } from "../../src/parts/people/picking";
import { catalog } from "../../src/registry";
import { depthOf, membersOf, originalIdOf } from "../../src/systems/people";
import { clientWith } from "../support/client.js";
import { contentsOf } from "../support/offers.js";
import { ann, bob, gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const WITCH = "Compendium.world.bestiary.Actor.HedgeWitch000000";
const LEGACY = "legacy@world";
const subsystem = (id) => catalog.subsystems.find((each) => each.id === id);
const sheet = (value = 9) => ({ system: { attributes: { hp: { value, max: 9 } } } });
let table, asa, bram, cora, ogre, imp, lurker, band, bear;

beforeEach(() => {
  table = new Table();
  [asa, bram, cora] = [
    ["Asa", ann],
    ["Bram", bob],
    ["Cora", bob],
  ].map(([name, owner]) => table.addActor(name, { owner, sheet: sheet() }));
  [ogre, imp] = ["Ogre", "Imp"].map((name) => table.addActor(name, { isCharacter: false, sheet: sheet() }));
  lurker = table.addActor("Lurker", { isCharacter: false, isHidden: true, sheet: sheet() });
  band = table.addActor("Band", { owner: ann, isCharacter: false, members: [asa, bram, "Actor.deleted"] });
  bear = table.addActor("Bear", { owner: ann, original: asa });
  table.compendium.set(WITCH, { name: "Hedge Witch", img: "witch.webp" });
});

/** What a macro would begin with, and whom it would say that it left out. */
function pressed(id, tokens, procedure) {
  const leftOut = [];
  const client = { ...clientWith(table, tokens), onLeftOut: (each) => leftOut.push(...each) };
  const { defaults, acts } = subsystem(id);
  const given = acts?.[procedure] ? acts[procedure](client)[0]?.payload : defaults(client, procedure);
  const list = Object.values(given ?? {}).find(Array.isArray) ?? [];
  return {
    given,
    uuids: list.map((each) => each.uuid ?? each),
    leftOut: leftOut.map(({ name, why }) => `${name} ${why}`),
  };
}

function opened(id, tokens, options = {}, user = gm) {
  const [{ screen }, client] = [subsystem(id), clientWith(table, tokens, user)];
  const draft = screen.open(client, readInput(screen.options, options, id));
  const act = async (name, payload) => screen.acts[name].run(draft, payload, client, "");
  return { draft, act, view: () => screen.view(client, draft) };
}

const FIGHTS = ["quick-combat", "quicker-combat", "melee", "turbo-tag", "vigor", "duel"];
const WITH_ROSTERS = [...FIGHTS, "carousing", "downtime", "mass-combat"];
const defeat = (uuid) => table.write(STATUS + uuid, [{ path: ["isDefeated"], after: true }]);
const depart = (uuid) => table.move(gm, LEGACY, "depart", { uuid, fates: ["slain"] });

async function succeed(uuid, name) {
  await depart(uuid);
  const subject = Object.keys(table.state(LEGACY).departures).at(-1);
  for (const ability of ["str", "dex", "con", "int", "wis", "cha"])
    await table.move(gm, LEGACY, "override", { subject, ability, score: 10 });
  await table.move(gm, LEGACY, "create", { subject, name });
  return table.state(LEGACY).departures[subject].heir.uuid;
}

describe("a selection never falls back, and names whom it leaves out", () => {
  const tracked = () => [ogre, imp, asa];

  test("a hidden token alone is split, and the tracker's are not", () => {
    expect(pressed("bloodied", { selected: [lurker], tracked: tracked() }, "split").uuids).toEqual([lurker]);
    expect(pressed("bloodied", { tracked: tracked() }, "split")).toMatchObject({ uuids: [ogre, imp], leftOut: [] });
  });

  test("a hidden token of an actor who is in plain sight elsewhere is named", () => {
    const tokens = { selected: [{ uuid: ogre, isHidden: true }], tracked: tracked() };
    expect(pressed("bloodied", tokens, "split")).toMatchObject({ uuids: [], leftOut: ["Ogre hidden"] });
  });

  test.each([
    ["bloodied", "split"],
    ["two-torches", "morale"],
  ])("%s with only a character selected", (id, act) => {
    expect(pressed(id, { selected: [asa], tracked: tracked() }, act)).toMatchObject({
      uuids: [],
      leftOut: ["Asa character"],
    });
  });

  test.each(WITH_ROSTERS)("%s with only a hidden token selected", (id) => {
    const tokens = { selected: [lurker], tracked: tracked() };
    expect(pressed(id, tokens)).toMatchObject({ uuids: [], leftOut: ["Lurker hidden"] });
    expect(contentsOf(opened(id, tokens).view()).phrases.map(say)).toContain("Left out: Lurker (hidden).");
  });

  test.each(FIGHTS)("%s leaves out the defeated, and those at no hit points", async (id) => {
    await defeat(ogre);
    const husk = table.addActor("Husk", { isCharacter: false, sheet: sheet(0) });
    const tokens = { selected: [asa, ogre, husk, imp] };
    expect(pressed(id, tokens)).toMatchObject({ uuids: [asa, imp], leftOut: ["Ogre fallen", "Husk fallen"] });
    const { draft, act } = opened(id, tokens);
    await act("rosterFrom", { source: "selected" });
    expect(draft.roster.members.map(({ uuid }) => uuid)).toEqual([asa, imp]);
  });

  test("a player is not told who is hidden in the tracker", () => {
    expect(clientWith(table, { tracked: [lurker] }, ann).leftOut("tracked")).toEqual([]);
  });
});

describe("a group is its members", () => {
  test("of whom the players' are on the party's side, though its token is hostile", () => {
    const uuid = table.addActor("Escort", { isCharacter: false, members: [asa, ogre] });
    const picks = clientWith(table, { selected: [{ uuid, side: "hostile" }] }).selected();
    expect(picks.map(({ name, side }) => `${name} ${side}`)).toEqual(["Asa friendly", "Ogre hostile"]);
  });

  test.each(WITH_ROSTERS)("selected for %s, or dropped on it", async (id) => {
    expect(pressed(id, { selected: [band] }).uuids).toEqual([asa, bram]);
    const { draft, act } = opened(id, { selected: [lurker] });
    await act("rosterDrop", { uuid: band });
    expect(draft.roster.members.map(({ name }) => name)).toEqual(["Asa", "Bram"]);
  });

  test("when a macro names it", async () => {
    const night = await table.start(gm, "night", { revellers: [band, bram] });
    expect(table.state(night).revellers.map(({ name }) => name)).toEqual(["Asa", "Bram"]);
    await table.move(gm, "gold-levels@world", "share", { gold: 10, among: [band] });
    expect([asa, bram, band].map((uuid) => table.flags(uuid).earnedGold)).toEqual([5, 5, undefined]);
  });

  test("befriended, but for oneself; and where only one will do it is refused by name", async () => {
    await table.move(ann, `circle@${asa}`, "add", { uuid: band });
    expect(Object.values(table.flags(asa).relationships).map(({ name }) => name)).toEqual(["Bram"]);
    expect(await refusal(table.move(gm, `heart@${cora}`, "meet", { uuid: band }))).toBe("core.refused.group");
  });

  test("each once, beside another group or a member's present shape", async () => {
    const pair = table.addActor("Pair", { isCharacter: false, members: [bram, cora] });
    const night = await table.start(gm, "night", { revellers: [band, pair, bear] });
    expect(table.state(night).revellers.map(({ name }) => name)).toEqual(["Bram", "Cora", "Asa"]);
  });

  test("but for the dead and retired, who are named", async () => {
    await depart(bram);
    expect(pressed("carousing", { selected: [band] })).toMatchObject({ uuids: [asa], leftOut: ["Bram departed"] });
  });

  test("and to a player, only those whom they know of", async () => {
    table.actor(band).members.push(lurker);
    await table.move(ann, `circle@${asa}`, "add", { uuid: band });
    expect(Object.values(table.flags(asa).relationships).map(({ name }) => name)).toEqual(["Bram"]);
  });

  test("when a macro splits and restores it, and so is a transformed copy its original", async () => {
    const uuids = [
      table.addActor("Pack", { isCharacter: false, members: [ogre] }),
      table.addActor("Toad", { isCharacter: false, original: imp, sheet: sheet() }),
    ];
    const areSplit = () => [ogre, imp].map((uuid) => !!table.flags(uuid).bloodied);
    await table.move(gm, "bloodied-rules@world", "split", { uuids });
    expect(areSplit()).toEqual([true, true]);
    await table.move(gm, "bloodied-rules@world", "restore", { uuids });
    expect(areSplit()).toEqual([false, false]);
  });

  test("one with no members is named, and nobody stands in for it", async () => {
    const empty = table.addActor("Guild", { isCharacter: false, members: [] });
    expect(pressed("carousing", { selected: [empty] })).toMatchObject({ uuids: [], leftOut: ["Guild empty"] });
    expect(await refusal(table.start(gm, "night", { revellers: [empty, asa] }))).toBe("core.refused.noMembers");
  });

  test("as dnd5e and pf2e store them", () => {
    expect(membersOf("dnd5e", { type: "group", system: { members: [{ actor: "a" }, { actor: null }] } })).toEqual([
      "Actor.a",
    ]);
    expect(membersOf("dnd5e", { type: "encounter", system: { members: [{ uuid: WITCH }] } })).toEqual([WITCH]);
    expect(membersOf("pf2e", { type: "party", system: { details: { members: [{ uuid: "Actor.b" }] } } })).toEqual([
      "Actor.b",
    ]);
    expect(membersOf("dnd5e", { type: "npc", system: {} })).toBeUndefined();
  });
});

describe("a transformed actor keeps its records on the original", () => {
  test("selected, named by a macro, or opened", async () => {
    expect(pressed("carousing", { selected: [bear] }).given.revellers).toEqual([{ name: "Asa", uuid: asa }]);
    await table.start(gm, "night", { revellers: [{ uuid: bear, threshold: 15 }] });
    expect([table.flags(asa).funThreshold, table.flags(bear)]).toEqual([15, {}]);
    expect(opened("relationships", {}, { actor: bear }, ann).draft.actor).toBe(asa);
  });

  test("and is no second person to link a bond or a soul to", async () => {
    for (const uuid of [asa, cora]) await table.move(gm, `circle@${uuid}`, "add", { name: "Tam" });
    const link = (uuid) => {
      const [subject] = Object.keys(table.flags(uuid).relationships);
      return refusal(table.move(gm, `circle@${uuid}`, "link", { subject, uuid: bear }));
    };
    await table.move(gm, `circle@${cora}`, "add", { uuid: asa });
    await table.move(gm, "graveyard@world", "addSouls", { names: "Tam", uuid: asa, living: true });
    const [subject] = Object.keys(table.state("graveyard@world").souls);
    expect([
      await link(asa),
      await link(cora),
      await refusal(table.move(gm, "graveyard@world", "linkSoul", { subject, uuid: bear })),
    ]).toEqual(["relationships.refused.oneself", "relationships.refused.twin", "undead.refused.known"]);
  });

  test("and the copy is in no party", () => {
    expect(partyOf(table).map(({ uuid }) => uuid)).toEqual([asa, bram, cora]);
  });

  test("as dnd5e marks it, also after a player has changed back", () => {
    const worn = { flags: { dnd5e: { originalActor: "a", isPolymorphed: true, previousActorIds: ["a", "b"] } } };
    const left = { flags: { dnd5e: { originalActor: "a" } } };
    expect([worn, left].map((copy) => [originalIdOf(copy), depthOf(copy)])).toEqual([
      ["a", 2],
      ["a", 0],
    ]);
  });
});

describe("an actor in a compendium is a name and a portrait", () => {
  test("in a bond, a player's too", async () => {
    await table.move(ann, `circle@${asa}`, "add", { uuid: WITCH });
    const [bond] = Object.values(table.flags(asa).relationships);
    expect(personView(table, bond)).toMatchObject({ name: "Hedge Witch", img: "witch.webp", isMissing: false });
  });

  test.each([...FIGHTS, "carousing"])("twice in %s, with nothing said to be missing", async (id) => {
    table.random = () => 0;
    const { act, view } = opened(id, { selected: id === "duel" ? [lurker] : [asa] });
    for (const uuid of [WITCH, WITCH]) await act("rosterDrop", { uuid });
    const { at, payload } = contentsOf(view()).offers.find(({ move }) => move === "start");
    const shown = JSON.stringify([view(), table.panel(gm, await table.move(gm, at, "start", payload))]);
    expect(shown).toContain("Hedge Witch 2");
    expect(shown).not.toMatch(/"isMissing":true|"problem":/);
  });

  test("two of its kind with names of their own are two friends, and two intermediaries", async () => {
    for (const name of ["Agnes", "Mab", "Agnes"]) {
      await table.move(gm, `circle@${asa}`, "add", { name, uuid: WITCH });
      await table.move(gm, `domain@${asa}`, "appoint", { name, uuid: WITCH });
    }
    const { relationships, intermediaries } = table.flags(asa);
    for (const list of [relationships, intermediaries])
      expect(Object.values(list).map(({ name }) => name)).toEqual(["Agnes", "Mab"]);
    const web = JSON.stringify(opened("relationships", {}, { actor: asa, tab: "web" }).view().web);
    expect(web).toMatch(/"name":"Agnes".*"name":"Mab"/);
  });

  test("one that is down in a fight keeps no other of its kind out", async () => {
    const fight = await table.start(gm, "skirmish", { fighters: [asa, WITCH, ogre] });
    await table.move(gm, fight, "setStatus", { subject: "f2", status: "down" });
    const coven = table.addActor("Coven", { isCharacter: false, members: [WITCH] });
    expect(pressed("melee", { selected: [coven] }).uuids).toEqual([WITCH]);
  });

  test("where records must be kept, it is refused by name", async () => {
    expect(await refusal(table.start(gm, "weeks", { members: [WITCH] }))).toBe("core.refused.inCompendium");
    expect(await refusal(opened("dreams", {}).act("cast", { uuid: WITCH }))).toBe("core.refused.inCompendium");
  });
});

describe("the dead and retired are in no default party", () => {
  const ways = {
    "a departure": () => depart(cora),
    "the graveyard": () => table.move(gm, "graveyard@world", "addSouls", { uuid: cora }),
    "Foundry's mark": () => defeat(cora),
  };

  test.each(Object.keys(ways))("by %s", async (way) => {
    await ways[way]();
    await table.move(gm, "gold-levels@world", "share", { gold: 300 });
    expect([asa, bram, cora].map((uuid) => table.flags(uuid).earnedGold)).toEqual([150, 150, undefined]);
    expect(pressed("carousing", {})).toMatchObject({ uuids: [asa, bram], leftOut: ["Cora departed"] });
  });

  test("the heir takes their place in a saved party, and is who their player rolls for", async () => {
    await table.move(gm, "party@world", "save", { uuids: [asa, bram] });
    const heir = await succeed(await succeed(asa, "Ash"), "Aspen");
    expect(partyOf(table).map(({ name }) => name)).toEqual(["Aspen", "Bram"]);
    const client = clientWith(table, {}, { ...ann, character: asa });
    expect(subsystem("success-safety").defaults(client)).toEqual({ uuid: heir });
    expect(subsystem("dreams").screen.open(client, {}, { actor: asa }).actor).toBe(heir);
  });

  test("downtime names them to the GM, and offers to remove them and to add the heir", async () => {
    const at = await table.start(gm, "weeks", pressed("downtime", { selected: [asa, bram] }).given);
    const departed = (user = gm) => opened("downtime", {}, {}, user).view().party.view.departed;
    expect(departed()).toEqual([]);
    const heir = await succeed(asa, "Ash");
    expect(departed(ann)).toEqual([]);
    const [{ name, leave, heir: next }] = departed();
    expect([name, next.name]).toEqual(["Asa", "Ash"]);
    const { send } = clientWith(table, {});
    await send(next.join);
    expect(departed()[0].heir).toBeUndefined();
    await send(leave);
    expect(Object.values(table.state(at).members).map(({ uuid }) => uuid)).toEqual([bram, heir]);
  });

  test("a running downtime party waits for no plan of theirs", async () => {
    const weeks = await table.start(gm, "weeks", { members: [asa, cora] });
    await depart(cora);
    expect(table.panel(gm, weeks).waiting.userIds).toEqual([ann.id]);
  });

  test("until the GM brings them back", async () => {
    await depart(cora);
    await table.move(gm, LEGACY, "recall", { subject: Object.keys(table.state(LEGACY).departures)[0] });
    expect(partyOf(table)).toHaveLength(3);
  });
});

describe("where all players own all characters", () => {
  let users;
  beforeEach(() => {
    for (const uuid of [asa, bram, cora]) table.actor(uuid).players = [ann.id, bob.id];
    users = [gm, { ...ann, character: asa }, { ...bob, character: bram }];
    table.users = () => users;
  });

  test("the assigned player is awaited, and another owner may still act", async () => {
    const at = await table.start(gm, "night", { revellers: [bram, asa], first: 0 });
    expect([ann, bob].map((user) => table.panel(user, at).waiting.isMine)).toEqual([false, true]);
    users[2].online = false;
    expect(table.panel(gm, at).waiting.userIds).toEqual([gm.id]);
    table.script = ["cups-1"];
    expect(await refusal(table.move(ann, at, "draw", { subject: "seat0" }))).toBe("accepted");
  });

  test("one that is assigned to nobody is everybody's", async () => {
    const at = await table.start(gm, "night", { revellers: [cora] });
    expect(table.panel(gm, at).waiting.userIds).toEqual([ann.id, bob.id]);
  });

  test("a villager is said to be played by the assigned player", async () => {
    table.random = () => 0;
    const at = "village@world";
    await table.move(gm, at, "begin", { players: [gm.id] });
    await table.move(gm, at, "roll");
    await table.move(gm, at, "describe", { name: "Tam", occupation: "miller", want: "rain" });
    const [subject] = Object.keys(table.state(at).villagers);
    await table.move(gm, at, "play", { subject, player: bob.id });
    const { actor } = table.state(at).villagers[subject];
    [table.actor(actor).players, users[2].character] = [[ann.id, bob.id], actor];
    expect(JSON.stringify(opened("village", {}).view())).toContain('"playedBy":{"name":"bob"}');
  });

  test("a departure's card goes to the assigned player", async () => {
    await depart(bram);
    expect(Object.values(table.state(LEGACY).legacyCards).map(({ player }) => player)).toEqual([bob.id]);
  });
});

describe("the list to pick from", () => {
  const list = (user, wanted, search = "") => {
    const places = { scene: [bear, ogre, lurker], compendiums: [{ uuid: WITCH, from: "Bestiary" }] };
    const { groups } = pickingView({ world: table.browserOf(user), user }, wanted, places, search);
    return groups.map(({ id, rows }) => `${id}: ${rows.map(({ person }) => person.name).join(" ")}`);
  };

  test("has everyone once, and groups only where several will do", () => {
    expect(list(gm, { isMany: true })).toEqual(["party: Asa Bram Cora", "scene: Ogre Lurker", "sidebar: Band Imp"]);
    expect(list(gm, {}).at(-1)).toBe("sidebar: Imp");
    expect(list(gm, {}, "WÍTCH")).toEqual(["compendiums: Hedge Witch"]);
  });

  test("numbers namesakes", () => {
    table.actor(cora).name = "Asa";
    expect(list(gm, {})[0]).toBe("party: Asa Bram Asa 2");
  });

  test("does not tell a player what a hidden token is called", () => {
    table.documents.get(lurker).seenBy = [ann];
    table.actor(lurker).name = "Old Beggar";
    expect([list(ann, {}, "beggar"), list(gm, {}, "beggar")]).toEqual([[], ["scene: Old Beggar"]]);
  });

  test("shows a player nobody whom they cannot see, and finds nobody by a true name", () => {
    table.documents.get(ogre).seenBy = table.documents.get(lurker).seenBy = [];
    table.documents.get(imp).seenBy = [ann];
    table.actor(imp).trueName = "Archfiend";
    expect(list(ann, {})).toEqual(["party: Asa Bram Cora", "sidebar: Imp"]);
    expect([list(ann, {}, "arch"), list(gm, {}, "arch")]).toEqual([[], ["sidebar: Imp"]]);
    expect(list(ann, { isOwn: true }, "a")).toEqual(["party: Asa"]);
  });
});
