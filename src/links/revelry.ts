import * as v from "valibot";
import { isTaken } from "../engine/causes";
import { LIMITS } from "../engine/limits";
import { recordOf, running } from "../engine/load";
import { phrase } from "../engine/phrase";
import { address } from "../engine/procedure";
import { offerOn, offerToStart, type Sight } from "../engine/sight";
import { BOOK, type World } from "../engine/world";
import { todayIn } from "../parts/calendar";
import { amount, controls } from "../parts/field";
import { marks } from "../subsystems/advancement/marks";
import { night } from "../subsystems/carousing/night";
import type { Night } from "../subsystems/carousing/state";
import { weeks } from "../subsystems/downtime/party";
import { encounter } from "../subsystems/undead/encounter";
import { graveyard } from "../subsystems/undead/graveyard";
import { body } from "../subsystems/vigor/body";
import { isUnder } from "../subsystems/vigor/state";
import { bingeToday } from "../subsystems/vigor/vices";
import { leading } from "./link";

const spendForm = v.object({ amount: amount(0, 1e12, 0) });

function isOut(world: World, uuid: string): boolean {
  const nights = world.isOn(night.subsystem) ? running(world, night) : [];
  return nights.some(({ state }) => state.revellers.some((each) => each.uuid === uuid));
}

function isDrunk(world: World, uuid: string): boolean {
  const own = world.isOn(body.subsystem) ? recordOf(world, body, uuid) : undefined;
  return isOut(world, uuid) || (own !== undefined && isUnder(own, "alcohol", world.clock()));
}

/** Those with an actor, once it is morning. */
function hungOver({ state, ended }: Sight<Night>) {
  return state.turn === null && !ended ? state.revellers.flatMap(({ name, uuid }) => (uuid ? { name, uuid } : [])) : [];
}

export const revelryLinks = [
  leading(weeks, "carousing", (sight) => {
    const revellers = Object.values(sight.ended ? {} : sight.state.reports)
      .filter(({ uuid, actions }) => actions.some(({ kind }) => kind === "carouse") && !isOut(sight.world, uuid))
      .filter(({ uuid }) => sight.world.actor(uuid));
    const [id, start] = [`week ${sight.state.week}`, offerToStart(sight, night)];
    // As for a lead that makes its own move, but the set-up carries it to the start of the night.
    const cause = `${address(sight.target)} ${weeks.id}-${night.subsystem} ${id}`;
    if (revellers.length === 0 || !start || isTaken(sight.world, { ...start, cause })) return [];
    const label = phrase("links.lead.night", { names: revellers.map(({ name }) => name) });
    return [{ id, label, opens: { actors: revellers.map(({ uuid }) => uuid), cause } }];
  }),

  // Only for someone with marks: without any, spending would just raise the record to beat.
  leading(night, "advancement", (sight) =>
    hungOver(sight).flatMap(({ name, uuid }) => {
      const own = recordOf(sight.world, marks, uuid);
      if (!own || !Object.values(own.marks).some(({ isMarked }) => isMarked)) return [];
      const on = sight.world.say(phrase("links.lead.spree", { night: night.title(sight), date: todayIn(sight.world) }));
      return {
        id: uuid,
        label: phrase("links.lead.spent", { name }),
        offers: [offerOn(sight, marks, uuid, "spend", "", { on: on.slice(0, LIMITS.name) })],
        field: controls(marks.subsystem, spendForm, { amount: Math.floor(own.spendingRecord) + 1 }).amount,
      };
    }),
  ),

  leading(night, "vigor", (sight) =>
    hungOver(sight).flatMap(({ name, uuid }) => {
      const own = recordOf(sight.world, body, uuid);
      if (!own || bingeToday(own, sight.world.clock()).includes("alcohol")) return [];
      const offers = [offerOn(sight, body, uuid, "indulge", "", { vice: "alcohol" })];
      return { id: uuid, label: phrase("links.lead.alcohol", { name }), offers };
    }),
  ),

  leading(encounter, "undead", (sight) => {
    const { world, state, ended } = sight;
    const drunk = ended ? [] : state.exorcists.filter(({ uuid }) => uuid && isDrunk(world, uuid));
    if (drunk.length === 0 || recordOf(world, graveyard, BOOK)?.places[state.place]?.drunkOrPanicked !== false)
      return [];
    const offers = [offerOn(sight, graveyard, BOOK, "editPlace", state.place, { drunkOrPanicked: true })];
    return [{ id: "drunk", label: phrase("links.lead.drunk", { names: drunk.map(({ name }) => name) }), offers }];
  }),
];
