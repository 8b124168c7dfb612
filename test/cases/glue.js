// Renames each case's fields for the code that ships, and scripts its dice and cards. It holds no rules.
import path from "node:path";
import * as v from "valibot";
import { probability } from "../../src/parts/odds";
import { rowFor } from "../../src/parts/table";
import { factor } from "../../src/parts/tally";
import { fortunesOf } from "../../src/subsystems/carousing/morning-moves";
import { contextThreshold, nextCardOdds, totalOf } from "../../src/subsystems/carousing/rules";
import { venueForm } from "../../src/subsystems/carousing/state";
import * as domain from "../../src/subsystems/domain/rules";
import * as downtime from "../../src/subsystems/downtime/rules";
import { kindOf, readingOf } from "../../src/subsystems/dreams/rules";
import { rankOf } from "../../src/subsystems/duel/rules";
import { SURRENDER } from "../../src/subsystems/duel/state";
import { injuriesOf } from "../../src/subsystems/duel/story";
import { clockSeconds, pawnsFor } from "../../src/subsystems/mass-combat/army";
import { after, legalMoves } from "../../src/subsystems/mass-combat/chess";
import { boardOf } from "../../src/subsystems/mass-combat/rules";
import { decide, fateOdds } from "../../src/subsystems/quick-combat/rules";
import { capacities, hasLapsed } from "../../src/subsystems/relationships/rules";
import { failChance, worth } from "../../src/subsystems/true-love/rules";
import { reactions } from "../../src/subsystems/two-torches/reaction";
import * as undead from "../../src/subsystems/undead/rules";
import { hauntOf } from "../../src/subsystems/undead/exorcism";
import { placeSchema } from "../../src/subsystems/undead/state";
import { othersAwaited } from "../../src/subsystems/worldbuilding/rules";
import { readFacts } from "../../src/systems";
import { readJSON } from "../host/server/json-file.js";
import { piecesIn } from "../support/fen.js";
import { gm, Table } from "../support/table.js";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
const ticks = (facts) => Object.fromEntries(facts.map((fact) => [fact, true]));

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

  "downtime.actions": ({ extraAttacks, cunningAction }) =>
    downtime.actionsAWeek(factor("", extraAttacks), factor("", Number(cunningAction))).total,
  "downtime.mayLevel": ({ level, trainedByWeek }) =>
    downtime.weeksToGo(trainedByWeek.reduce(downtime.afterWeek, downtime.UNTRAINED), level) === 0,
  "downtime.highestSpellLevelRenewed": ({ devotedByWeek }) =>
    downtime.spellsRenewed(devotedByWeek.reduce(downtime.streakAfter, 0)),

  "domain.surplus": ({ holdings }) => domain.surplusOf(holdings.map((holding) => ({ ...holding, toll: 0 }))),
  "domain.intermediariesNeeded": ({ people, rulerAway }) => domain.intermediariesNeeded(people, rulerAway),
  "domain.intermediary": ({ surplus: reported, elected, oppressed, d6 }) => {
    const report = { office: elected ? "elected" : "appointed", reported, squeezed: oppressed ? reported : 0 };
    return { reported, ...domain.truthOf(report, { die: d6, ruling: null }) };
  },

  "dreams.kind": ({ total, intrusion }) => kindOf(total, intrusion),
  "dreams.interpret": ({ total, kind }) => readingOf(total, kind),

  "worldbuilding.mayPostOnline": ({ players, posts, who }) => othersAwaited(players, posts, who) === 0,

  "trueLove.struckChance": ({ saveTarget }) => probability(failChance(saveTarget, 2)),
  "trueLove.worth": ({ goodYears }) => worth(goodYears),

  "actors.read": async ({ system, file }, { folder, expect }) => {
    const facts = readFacts(system, readJSON(path.resolve(folder, file)));
    return mapValues(expect, (_, key) => facts[key]);
  },
};
