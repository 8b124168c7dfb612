import { phrase } from "../../sdk";
import { combatPlay, GRADES, PARTY_SIDE, traitsIn, type Kit } from "../../sdk/combat";
import { factor, sum, tally } from "../../sdk/forms";
import { strifeAdvice } from "./advice";
import { moves } from "./fight-moves";
import { bodyOf, optionsForm, strifeSchema, traitsForm, type Combatant, type Strife } from "./fight-state";
import { isDazed, strifeView } from "./fight-view";
import { combatantAt, nominees, responders, settle } from "./intents";
import { ID, WEAPONS } from "./rules";

export const kit: Kit<Strife> = {
  subsystem: ID,
  traitsForm,
  optionsForm,
  suggest: ({ weapon = 2, shield, isWarrior }, { isPc, grade }) => ({
    weapon: weapon < 2 && (isPc || grade === "untrained") ? "d4" : isWarrior && !shield ? "d8" : "d6",
    bonus: isPc ? 0 : GRADES.indexOf(grade),
  }),
  fields: ({ isPc }) => ["weapon", "bonus", "range", ...(isPc ? [] : ["startingVigor"])],
  figure(who) {
    const { weapon, bonus } = traitsIn(traitsForm, who);
    return tally([factor(`vigor.option.weapon.${weapon}`, WEAPONS[weapon][1]), factor("vigor.field.bonus", bonus)]);
  },
  caption(world, who) {
    const { weapon, bonus, startingVigor } = traitsIn(traitsForm, who);
    const vigor = bodyOf({ world }, who)?.vigor ?? (who.isPc ? null : startingVigor) ?? "3d6";
    return phrase("vigor.caption", { vigor, weapon, bonus: bonus > 0 ? `+${bonus}` : bonus || "" });
  },
  async enter(tools, fighter, orders) {
    const combatant: Combatant = { ...fighter, vigor: 0 };
    const own = bodyOf(tools, combatant);
    const given = fighter.isPc ? null : traitsIn(traitsForm, fighter).startingVigor;
    // A number that is only remembered must not heal the wounded.
    combatant.vigor =
      (orders.startingVigor === given ? given : null) ?? own?.vigor ?? given ?? sum(await tools.dice.roll(3, 6));
    if (own) Object.assign(own, { vigor: combatant.vigor, cleanliness: { ...own.cleanliness, isUnwashed: true } });
    return own?.vices.isInStupor ? { ...combatant, status: "down" } : combatant;
  },
  settle,
};

export const strife = combatPlay(kit, {
  id: "strife",
  schema: strifeSchema,
  begin(combat) {
    const order = combat.options.first === "party" ? [PARTY_SIDE, 1] : [1, PARTY_SIDE];
    return { ...combat, order, side: order[0] ?? PARTY_SIDE, lastToAct: {}, turn: null };
  },
  moves,
  awaited({ world, state }) {
    if (state.turn && !state.turn.intent) return [combatantAt(state, state.turn.seat)];
    return (state.turn ? responders({ world }, state) : nominees(state)).map(([, combatant]) => combatant);
  },
  conceal(scope) {
    const { turn } = scope.state;
    if (!turn || !isDazed(scope)) return;
    turn.dice = [];
    if (turn.intent) turn.intent.force = 0;
  },
  advice: strifeAdvice,
  view: (scope) => strifeView(kit, scope),
});
