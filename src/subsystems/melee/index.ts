import { THE_GM, type Awaited, type Scope } from "../../sdk";
import { combatPlay, combatSubsystem, standing } from "../../sdk/combat";
import { usersFor } from "../../sdk/people";
import { meleeAdvice } from "./advice";
import { brawlerAt, undecided } from "./blows";
import { kit } from "./kit";
import { moves } from "./moves";
import { eventOf, interruptions } from "./omens";
import { meleeSchema, type Melee } from "./state";
import { meleeView } from "./view";

function awaited({ world, state }: Scope<Melee>): Awaited[] {
  const { blow, turn, interruption } = state;
  if (blow) return blow.isPastDefence ? [brawlerAt(state, blow.on)] : undecided(state).map(([, brawler]) => brawler);
  if (turn) return [brawlerAt(state, turn.seat)];
  const asked = interruption && eventOf(interruption) === "authority" ? standing(state) : [];
  const silent = asked.filter(
    ([seat, each]) => interruption?.complies[seat] === undefined && usersFor(world, each).some(({ isGM }) => !isGM),
  );
  return silent.length > 0 ? silent.map(([, brawler]) => brawler) : [THE_GM];
}

export const brawl = combatPlay(kit, {
  id: "brawl",
  schema: meleeSchema,
  begin: (combat) => ({
    ...combat,
    turn: null,
    blow: null,
    interruption: null,
    parley: null,
    scene: { isBurning: false, hasWeather: false, isAwed: false, scavengers: 0 },
  }),
  moves,
  awaited,
  advice: meleeAdvice,
  view: meleeView,
});

export const melee = combatSubsystem(kit, brawl, { icon: "hand-fist", order: 160 }, [interruptions.record]);
