// Renames each case's fields for the code that ships, and scripts its dice and cards. It holds no rules.
import path from "node:path";
import * as v from "valibot";
import { checked } from "../../src/builder/definition/file";
import { fromPaste } from "../../src/builder/editor/edits";
import { targetAt } from "../../src/engine/definition/procedure";
import { ABILITIES } from "../../src/engine/facts";
import { attempt } from "../../src/engine/phrase";
import { look } from "../../src/engine/view/scope";
import { probability } from "../../src/parts/dice/odds";
import { factor } from "../../src/parts/forms/tally";
import { decoded, textFile } from "../../src/parts/forms/text-file";
import { rowFor } from "../../src/parts/tables/table";
import { bloodiedOn, fromHitDice, fromHitPoints } from "../../src/subsystems/bloodied/rules";
import { fortunesOf } from "../../src/subsystems/carousing/morning-moves";
import { contextThreshold, nextCardOdds, totalOf } from "../../src/subsystems/carousing/rules";
import { venueForm } from "../../src/subsystems/carousing/state";
import * as domain from "../../src/subsystems/domain/rules";
import { weeks } from "../../src/subsystems/downtime/party";
import { postView } from "../../src/subsystems/downtime/post-view";
import * as downtime from "../../src/subsystems/downtime/rules";
import { kindOf, readingOf } from "../../src/subsystems/dreams/rules";
import { rankOf } from "../../src/subsystems/duel/rules";
import { SURRENDER } from "../../src/subsystems/duel/state";
import { injuriesOf } from "../../src/subsystems/duel/story";
import { mirror } from "../../src/subsystems/legacy/rules";
import { clockSeconds, pawnsFor } from "../../src/subsystems/mass-combat/army";
import { after, legalMoves } from "../../src/subsystems/mass-combat/chess";
import { boardOf } from "../../src/subsystems/mass-combat/rules";
import { bagOf } from "../../src/subsystems/melee/bag";
import { EDGES, IMPAIRMENTS } from "../../src/subsystems/melee/state";
import { decide, fateOdds } from "../../src/subsystems/quick-combat/rules";
import { resultsOf } from "../../src/subsystems/quicker-combat/skirmish";
import { capacities, hasLapsed } from "../../src/subsystems/relationships/rules";
import { oddsAt } from "../../src/subsystems/success-safety/rules";
import { failChance, worth } from "../../src/subsystems/true-love/rules";
import { bonusOf, lowestOfThree, monsterBonus } from "../../src/subsystems/turbo-tag/checks";
import { called } from "../../src/subsystems/turbo-tag/countdown";
import { moraleDc } from "../../src/subsystems/two-torches/morale";
import { reactions } from "../../src/subsystems/two-torches/reaction";
import { hauntOf } from "../../src/subsystems/undead/exorcism";
import * as undead from "../../src/subsystems/undead/rules";
import { placeSchema } from "../../src/subsystems/undead/state";
import * as vigor from "../../src/subsystems/vigor/rules";
import { readVillagers } from "../../src/subsystems/village/csv";
import { othersAwaited } from "../../src/subsystems/worldbuilding/rules";
import { readFacts } from "../../src/systems";
import { readJSON } from "../host/server/json-file.js";
import { clientAt } from "../support/client.js";
import { piecesIn } from "../support/fen.js";
import { gm, refusal, Table } from "../support/table.js";
import { say } from "../support/words.js";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
const ticks = (facts) => Object.fromEntries(facts.map((fact) => [fact, true]));

async function reply({ name, week, text }, { expect }) {
  const table = new Table();
  const at = await table.start(gm, "weeks", { members: [table.addActor(name)], week });
  const [client, seat] = [clientAt(table), Object.keys(table.state(at).members)[0]];
  const post = { texts: { [seat]: text }, kept: [] };
  const { rows, needsCheck } = postView(client, look(client, weeks, targetAt(at).uuid), post).paste.reply;
  const drafted = Object.fromEntries(rows.map(({ week, plan }) => [week, plan.actions.map(({ kind }) => kind)]));
  return mapValues(expect, (_, key) => ({ weeks: drafted, needsCheck })[key]);
}

async function night({ context, revellers, turns }) {
  const table = new Table();
  const uuids = revellers.map(({ id, threshold }) => table.addActor(id, { flags: { funThreshold: threshold } }));
  const at = await table.start(gm, "night", { override: context, revellers: uuids, first: 0 });
  const seatOf = (id) => table.state(at).revellers.find(({ name }) => name === id).seat;
  for (const { by, boast, card } of turns) {
    if (boast) await table.move(gm, at, "boast", { subject: seatOf(by) });
    if (card) table.script.push(card);
    await table.move(gm, at, card ? "draw" : "leave", { subject: seatOf(by) });
  }
  const state = table.state(at);
  const fortunes = (seat, wanted) =>
    fortunesOf(state, seat).flatMap(([, { kind, card, suit }]) => (kind === wanted ? [{ card, suit }] : []));
  const outcomes = state.revellers.map(({ name, uuid, seat }) => [
    name,
    {
      threshold: table.flags(uuid).funThreshold,
      boons: fortunes(seat, "boon"),
      trouble: fortunes(seat, "trouble")[0] ?? null,
    },
  ]);
  return { total: totalOf(state.pile), revellers: Object.fromEntries(outcomes) };
}

async function exorcism({ spookiness, sanctity, power, dice }) {
  const table = new Table();
  const graves = "graveyard@world";
  await table.move(gm, `sacrament@${table.addActor("Exorcist", { owner: { id: "ann" } })}`, "override", {
    override: power,
  });
  await table.move(gm, graves, "addPlace", { name: "Place", override: sanctity });
  const [place] = Object.keys(table.state(graves).places);
  await table.move(gm, graves, "addSouls", { names: "Dead", place });
  await table.move(gm, graves, "editSoul", {
    subject: Object.keys(table.state(graves).souls)[0],
    override: spookiness,
  });
  const at = await table.start(gm, "encounter", { place });
  table.script.push(...dice);
  await table.move(gm, at, "exorcise", { subject: table.state(at).exorcists[0].seat });
  const { holy, dead } = hauntOf(table, table.state(at));
  return { sanctity: holy.total, state: dead[0].state };
}

async function duel({ lethal, rounds }) {
  const table = new Table();
  await table.move(gm, "stakes@world", "add", { name: "Stakes" });
  const [stakes] = Object.keys(table.state("stakes@world").stakes);
  const rows = Array.from({ length: 10 }, (_, index) => ({ lethal: lethal.includes(index + 1) }));
  await table.move(gm, "stakes@world", "edit", { subject: stakes, name: "Stakes", rows });

  let at;
  for (const { prizes, ...bids } of rounds) {
    table.script = [...prizes];
    if (at) await table.move(gm, at, "turnPrize");
    else at = await table.start(gm, "duel", { duellists: [{ name: "A" }, { name: "B" }], stakes });
    await table.choose(
      at,
      mapValues(bids, (bid) => ({ card: bid === "surrender" ? SURRENDER : bid })),
    );
    if (table.script.length > 0) throw new Error(`${table.script} was never turned over.`);
  }
  const state = table.state(at);
  const each = (read) => ({ A: read("A"), B: read("B") });
  return {
    injuries: each((seat) => injuriesOf(state, seat).map(([, { prize }]) => rankOf(prize))),
    hands: each((seat) => state[seat].hand),
    ended: state.ending,
  };
}

async function bagSize({ pcs, npcs }) {
  const table = new Table();
  // The interruption, which takes nobody's token out.
  table.script = ["interruption", 1];
  const fighters = [
    ...pcs.map(({ edges, impairments }) => ({
      name: "PC",
      isPc: true,
      armed: false,
      ...ticks([...EDGES.slice(0, edges), ...IMPAIRMENTS.slice(0, impairments)]),
    })),
    ...npcs.map(({ training, armed }) => ({ name: "NPC", grade: training, armed })),
  ];
  return bagOf(table.state(await table.start(gm, "brawl", { fighters }))).length;
}

async function tagRound({ combatants }) {
  const table = new Table();
  const fighters = combatants.map(({ id, side, check }) => ({
    name: id,
    side: Number(side !== "party"),
    isPc: true,
    bonus: check - 1,
  }));
  const at = await table.start(gm, "tag", { fighters });
  const seatOf = (id) => Object.entries(table.state(at).fighters).find(([, { name }]) => name === id)[0];
  table.script = combatants.map(() => 1);
  await table.move(gm, at, "roll");
  for (;;) {
    const [subject, tagger] = (!table.state(at).ending && called(table.state(at)).find(([, { deed }]) => !deed)) || [];
    if (!subject) break;
    const { target } = combatants.find(({ id }) => id === tagger.name);
    const tried = target ? await refusal(table.move(gm, at, "down", { subject, target: seatOf(target) })) : "none";
    if (tried !== "accepted") await table.move(gm, at, "forgo", { subject, deed: "other" });
  }
  return Object.values(table.state(at).fighters).flatMap(({ name, status }) => (status === "down" ? name : []));
}

async function quickerRound({ party, foes, extraRoll }) {
  const table = new Table();
  const all = [...party, ...foes];
  const at = await table.start(gm, "skirmish", {
    fighters: all.map((each) => ({ name: each.id, side: Number(foes.includes(each)), skill: 0 })),
  });
  for (const [index, { busy }] of party.entries())
    if (busy) await table.move(gm, at, "choose", { subject: `f${index + 1}`, resolve: "busy" });
  table.script = [...all.flatMap(({ rolls }) => rolls), extraRoll];
  await table.move(gm, at, "roll");
  const { fighters, last } = table.state(at);
  const { attacks } = resultsOf(last);
  const down = Object.values(fighters).flatMap(({ name, status }) => (status === "down" ? name : []));
  return { partyAttack: attacks.party, foeAttack: attacks.foes, down };
}

function perft(board, sign, depth) {
  if (depth === 0) return 1;
  const lines = legalMoves(board, sign).map((move) => after(board, move, () => perft(board, -sign, depth - 1)));
  return lines.reduce((total, count) => total + count, 0);
}

export const GLUE = {
  "carousing.contextThreshold": (given) => contextThreshold(v.parse(venueForm, given)).total,
  "carousing.nextCardOdds": ({ pile, context, personal }) =>
    mapValues(nextCardOdds(pile, context, personal), probability),
  "carousing.night": night,

  "relationships.capacity": ({ strMod, chaMod, intimidationProficiency: intimidationBonus }) => {
    const presence = mapValues({ strMod, chaMod, intimidationBonus }, (value, key) => factor(key, value));
    return mapValues(capacities(presence), ({ total }) => total);
  },
  "relationships.lapsed": ({ tendedInWeek, weekJustEnded, weeksPerMoon }) =>
    hasLapsed(tendedInWeek, weekJustEnded, weeksPerMoon),

  "undead.spookiness": ({ facts, offerings, ritualD6s }) =>
    undead.spookiness(
      ticks(facts),
      offerings,
      ritualD6s.map((amount) => ({ ritual: "stallion", amount })),
    ).total,
  "undead.sanctity": ({ facts, ...rest }) =>
    undead.sanctity(v.parse(placeSchema, { name: "Place", ...rest, ...ticks(facts) })).total,
  "undead.exorcism": exorcism,
  "undead.exorcismChance": ({ margin, power }) => probability(undead.exorcismChance(margin, power)),

  "duel.play": duel,

  "quickCombat.losers": ({ attackers, defenders, roll, betterPlaced, fortified }) =>
    decide({ attackers, defenders }, roll, { betterPlaced: betterPlaced ?? "neither", fortified }).losers,
  "quickCombat.fateOdds": ({ morale, lost }) => {
    const { dead, injured } = mapValues(fateOdds(morale, lost), probability);
    return { dead, rollsOnInjuryChart: injured };
  },

  "massCombat.pawns": ({ weaklings }) => pawnsFor(weaklings),
  "massCombat.clockSeconds": clockSeconds,
  "massCombat.perft": ({ placement, depth }) => perft(boardOf(piecesIn(placement)), 1, depth),

  "twoTorches.reaction": ({ total }) => rowFor(reactions.standard, total).id,

  "twoTorches.moraleDc": ({ partyLevel, frightened }) => moraleDc(partyLevel, frightened),

  "melee.bagSize": bagSize,

  "vigor.costs": ({ die, bonus, targets, saved }) => ({
    attempt: vigor.attemptCost(targets),
    thwart: vigor.costOfSaving(vigor.forceFrom(die, bonus), saved),
  }),
  "vigor.firearm": ({ die, range, cover }) => vigor.atRange(die, range, cover),
  "vigor.rest": ({ vigor: now, dice, clean: sleeper, placeClean: place }) =>
    vigor.afterRest(now, dice, { sleeper, place }),
  "vigor.viceHours": ({ vices }) => vigor.viceHours(vices),

  "turboTag.bonus5e": ({ ac: armourClass, slotsSpent, ...traits }) =>
    bonusOf("5e", { traits: { ...traits, armourClass }, boost: lowestOfThree(slotsSpent) }).total,
  "turboTag.monsterBonus": ({ cr }) => monsterBonus(cr),
  "turboTag.round": tagRound,

  "quickerCombat.round": quickerRound,

  "bloodied.fromHitDice": ({ hitDice, d4 }) => ({
    unbloodied: fromHitDice(hitDice).unbloodied,
    bloodied: bloodiedOn(fromHitDice(hitDice), d4),
  }),
  "bloodied.fromHitPoints": ({ hp, method }) => fromHitPoints(hp, method),

  "downtime.actions": ({ extraAttacks, cunningAction }) =>
    downtime.actionsAWeek(factor("", extraAttacks), factor("", Number(cunningAction))).total,
  "downtime.mayLevel": ({ level, trainedByWeek }) =>
    downtime.weeksToGo(trainedByWeek.reduce(downtime.afterWeek, downtime.UNTRAINED), level) === 0,
  "downtime.highestSpellLevelRenewed": ({ devotedByWeek }) =>
    downtime.spellsRenewed(devotedByWeek.reduce(downtime.streakAfter, 0)),

  "domain.surplus": ({ holdings }) => domain.surplusOf(holdings.map((holding) => ({ ...holding, toll: 0 }))),
  "domain.intermediariesNeeded": ({ people, rulerAway }) => domain.intermediariesNeeded(people, rulerAway),
  "domain.intermediary": ({ surplus, elected, oppressed, d6 }) => {
    const report = { office: elected ? "elected" : "appointed", ...domain.figuresOf([{ oppressed }], () => surplus) };
    return { reported: report.reported, ...domain.truthOf(report, { die: d6, ruling: null }) };
  },

  "dreams.kind": ({ total, intrusion }) => kindOf(total, intrusion),
  "dreams.interpret": ({ total, kind }) => readingOf(total, kind),

  "worldbuilding.mayPostOnline": ({ players, posts, who }) => othersAwaited(players, posts, who) === 0,

  "trueLove.struckChance": ({ saveTarget }) => probability(failChance(saveTarget, 2)),
  "trueLove.worth": ({ goodYears }) => worth(goodYears),

  "tables.paste"({ text }) {
    const { value: definition } = attempt(() => checked(fromPaste(text, "Table")));
    const [roll] = definition?.rolls ?? [];
    return roll ? { dice: roll.dice, rows: roll.rows.map((row) => [row.from, row.to, row.text]) } : "refused";
  },

  "downtime.reply": reply,

  async "village.import"({ base64 }) {
    const text = decoded(await textFile(Buffer.from(base64, "base64")));
    const { value } = attempt(() => readVillagers(text, say));
    const plain = ({ name, scores, occupation }) => ({
      name,
      scores: ABILITIES.map((each) => scores[each]),
      occupation,
    });
    return value?.map(plain) ?? "refused";
  },
  "legacy.mirror": ({ lastScore }) => mirror(lastScore),
  "successSafety.odds": ({ level }) => oddsAt(level),

  "actors.read": async ({ system, file }, { folder, expect }) => {
    const facts = readFacts(system, readJSON(path.resolve(folder, file)));
    return mapValues(expect, (_, key) => facts[key]);
  },
};
