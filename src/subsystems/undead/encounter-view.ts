import { attempt } from "../../engine/load";
import { phrase } from "../../engine/phrase";
import { look, type Sight } from "../../engine/sight";
import { oddsView } from "../../parts/odds";
import { currentName, personView } from "../../parts/person";
import { tallyView } from "../../parts/tally";
import { exorcismBonus, hauntOf, type Encounter } from "./exorcism";
import { hauntView, veiledView } from "./haunt-view";
import { exorcismChance, isKept } from "./rules";
import { NO_SACRAMENT, powerAgainst, powerView, sacrament } from "./sacrament";
import type { Haunter } from "./souls";

function exorcistView(
  sight: Sight<Encounter>,
  exorcist: Encounter["exorcists"][number],
  walkers: readonly Haunter[],
  isVeiled: boolean,
) {
  const { world, offer } = sight;
  const { seat, uuid } = exorcist;
  // "Has turned this before" would give a hidden rating away; it still counts in the roll.
  const levels = isVeiled ? [] : walkers.map(({ level }) => level);
  const record = uuid !== null && world.actor(uuid) ? attempt(() => look(sight, sacrament, uuid)) : undefined;
  const power = powerAgainst(record?.value?.state ?? NO_SACRAMENT, levels);
  const odds = [...new Set(walkers.map(({ margin }) => margin))].map((margin) => {
    const names = walkers.filter((walker) => walker.margin === margin).map(({ soul }) => currentName(world, soul));
    return oddsView(phrase("undead.odds", { names }), exorcismChance(margin, power.total), "good", "ghost");
  });
  return {
    ...(record?.value ? powerView(record.value, levels) : { power: tallyView(phrase("undead.power"), power) }),
    seat,
    problem: record?.problem,
    person: personView(world, exorcist),
    isPowerless: power.total < 1,
    look: power.total < 1 ? "" : "primary",
    hasPassed: exorcist.hasPassed,
    odds: isVeiled ? [] : odds,
    exorcise: offer("exorcise", seat),
    pass: offer("pass", seat),
  };
}

function attemptView({ world, state, offer }: Sight<Encounter>) {
  const { attempt: tried } = state;
  const exorcist = state.exorcists.find(({ seat }) => seat === tried?.seat);
  if (!tried || !exorcist) return undefined;
  return {
    power: tried.power,
    override: tried.override,
    turned: tried.turned,
    unturned: tried.unturned,
    person: personView(world, exorcist),
    dice: tried.dice.map((face) => ({ face, isDropped: !isKept(face, tried.power) })),
    bonus: exorcismBonus(state),
    byGm: tried.override !== null,
    send: offer("override"),
  };
}

export function encounterView(sight: Sight<Encounter>) {
  const { world, user, state, offer } = sight;
  const common = { attempt: attemptView(sight), end: offer("end") };
  if (sight.ended) return { ...common, isOver: true };
  const { value: haunt, problem } = attempt(() => hauntOf(world, state));
  if (!haunt) return { ...common, problem: problem ?? phrase("undead.refused.noPlace") };

  const isVeiled = haunt.place.hidden && !user.isGM;
  const mine = state.exorcists.filter(({ seat }) => offer("exorcise", seat));
  const absent = user.isGM
    ? []
    : world
        .actors()
        .filter(
          ({ uuid, isCharacter, players }) =>
            isCharacter && players.includes(user.id) && !state.exorcists.some((each) => each.uuid === uuid),
        );
  return {
    ...common,
    ...(isVeiled
      ? { veiled: { dead: veiledView(world, haunt.dead) } }
      : {
          haunt: hauntView(world, haunt.dead, haunt.holy.total),
          sanctity: tallyView(phrase("undead.sanctity"), haunt.holy),
        }),
    isHiddenFromPlayers: haunt.place.hidden && user.isGM,
    // Sorted so that a GM acting for the table meets the best hope first.
    exorcists: mine
      .map((each) => exorcistView(sight, each, haunt.walkers, isVeiled))
      .sort((a, b) => b.power.total - a.power.total),
    joiners: absent.map(({ uuid, name }) => ({ name, send: offer("join", "", { uuid }) })),
    join: user.isGM ? offer("join") : undefined,
  };
}
