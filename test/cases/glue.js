// Renames each case's fields for the code that ships, and scripts its dice and cards. It holds no rules.
import path from "node:path";
import * as v from "valibot";
import { probability } from "../../src/parts/odds";
import { rowFor } from "../../src/parts/table";
import { factor } from "../../src/parts/tally";
import { fortunesOf } from "../../src/subsystems/carousing/morning-moves";
import { contextThreshold, nextCardOdds, totalOf } from "../../src/subsystems/carousing/rules";
import { venueForm } from "../../src/subsystems/carousing/state";
import { capacities, hasLapsed } from "../../src/subsystems/relationships/rules";
import { reactions } from "../../src/subsystems/two-torches/reaction";
import * as undead from "../../src/subsystems/undead/rules";
import { hauntOf } from "../../src/subsystems/undead/exorcism";
import { placeSchema } from "../../src/subsystems/undead/state";
import { readFacts } from "../../src/systems";
import { readJSON } from "../host/server/json-file.js";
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

  "twoTorches.reaction": ({ total }) => rowFor(reactions.standard, total).id,

  "actors.read": async ({ system, file }, { folder, expect }) => {
    const facts = readFacts(system, readJSON(path.resolve(folder, file)));
    return mapValues(expect, (_, key) => facts[key]);
  },
};
