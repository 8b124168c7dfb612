import { attempt, look, phrase, type ViewScope } from "../../sdk";
import { oddsView } from "../../sdk/dice";
import { tallyView } from "../../sdk/forms";
import { currentName, heirOf, isPerson, personView } from "../../sdk/people";
import type { EncounterMove } from "./encounter";
import { exorcismBonus, hauntOf, isHaunted, isVeiled, type Encounter } from "./exorcism";
import { hauntView, noticedSpirits, spiritsOf, veiledView, type Spirit } from "./haunt-view";
import { exorcismChance, isKept } from "./rules";
import { NO_SACRAMENT, powerAgainst, powerView, sacrament } from "./sacrament";

function exorcistView(
  scope: ViewScope<Encounter, EncounterMove>,
  exorcist: Encounter["exorcists"][number],
  walkers: readonly Spirit[],
) {
  const { world, offer } = scope;
  const { seat, uuid } = exorcist;
  const levels = walkers.map(({ level }) => level);
  const record = uuid !== null && world.actor(uuid) ? attempt(() => look(scope, sacrament, uuid)) : undefined;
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
    hasPassed: exorcist.hasPassed,
    odds,
    exorcise: offer("exorcise", seat),
    pass: offer("pass", seat),
  };
}

function attemptView({ world, user, state, offer }: ViewScope<Encounter, EncounterMove>) {
  const { attempt: tried } = state;
  const exorcist = state.exorcists.find(({ seat }) => seat === tried?.seat);
  if (!tried || !exorcist) return undefined;
  const { power, override, turned, unturned, dice } = tried;
  // The power, and so which dice are kept, would tell whether this rating has been turned before.
  const working =
    user.isGM || !isVeiled(state) ? { power, bonus: exorcismBonus(state), byGm: override !== null } : undefined;
  return {
    working,
    turned,
    unturned,
    person: personView(world, exorcist),
    dice: dice.map((face) => ({ face, isDropped: working && !isKept(face, power) })),
    overriding: user.isGM && { override, send: offer("override") },
  };
}

/** A GM looks into the graveyard, and a player at what the encounter has copied from it. */
function hauntFor({ world, user, state }: ViewScope<Encounter, EncounterMove>) {
  if (user.isGM) {
    const haunt = hauntOf(world, state);
    return haunt && { holy: haunt.holy, dead: spiritsOf(haunt.dead) };
  }
  const holy = state.perceived?.sanctity;
  return state.perceived && holy ? { holy, dead: noticedSpirits(state.perceived, holy.total) } : undefined;
}

/** Goes only by what the table has perceived, so that it gives none of the dead away. */
export function encounterAdvice({ user, state, offer }: ViewScope<Encounter, EncounterMove>) {
  if (state.attempt) {
    const { turned, unturned } = state.attempt;
    if (turned.length === 0) return phrase("undead.advice.failed");
    return phrase(unturned.length > 0 ? "undead.advice.partly" : "undead.advice.turned");
  }
  if (!isHaunted(state)) return phrase("undead.advice.quiet");
  if (user.isGM) return phrase("undead.advice.lead");
  const mine = state.exorcists.filter(({ seat }) => offer("exorcise", seat));
  if (mine.length === 0) return phrase("undead.advice.watch");
  return phrase(mine.every(({ hasPassed }) => hasPassed) ? "undead.advice.passed" : "undead.advice.try");
}

export function encounterView(scope: ViewScope<Encounter, EncounterMove>) {
  const { world, user, state, offer } = scope;
  const common = { attempt: attemptView(scope), end: offer("end") };
  if (scope.ended) return { ...common, isOver: true };
  const { value: haunt, problem } = attempt(() => hauntFor(scope));
  if (!haunt && user.isGM) return { ...common, problem: problem ?? phrase("undead.refused.noPlace") };
  const walkers = haunt?.dead.filter((each) => each.state === "walks") ?? [];
  const mine = state.exorcists.filter(({ seat }) => offer("exorcise", seat));
  const isSeated = (uuid: string) => state.exorcists.some((each) => each.uuid === uuid);
  const absent = (user.isGM ? [] : world.actors().filter(isPerson)).filter(
    ({ uuid, isCharacter, players }) =>
      isCharacter && players.includes(user.id) && !isSeated(uuid) && heirOf(world, uuid) === uuid,
  );
  return {
    ...common,
    // An empty stage says that nobody lies here, which a player cannot know.
    haunt: haunt && (user.isGM || haunt.dead.length > 0) && hauntView(world, haunt.dead, haunt.holy.total),
    sanctity: haunt && tallyView(phrase("undead.sanctity"), haunt.holy),
    veiled: !user.isGM && !haunt?.dead.length && { dead: state.perceived ? veiledView(world, state.perceived) : [] },
    isHiddenFromPlayers: user.isGM && isVeiled(state),
    hasUnseen: haunt?.dead.some(({ id }) => !state.perceived?.dead[id]),
    // Sorted so that a GM acting for the table meets the best hope first.
    exorcists: mine.map((each) => exorcistView(scope, each, walkers)).sort((a, b) => b.power.total - a.power.total),
    joiners: absent.map(({ uuid, name }) => ({ name, send: offer("join", "", { uuid }) })),
    join: user.isGM ? offer("join") : undefined,
  };
}
