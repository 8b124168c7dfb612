import { phrase, type ViewScope } from "../../sdk";
import { oddsView } from "../../sdk/dice";
import { controls, tallyView } from "../../sdk/forms";
import { actorView, factsView, isOwner, knownView } from "../../sdk/people";
import { deadlineView, moonOf, nightsSince } from "../../sdk/time";
import type { HeartMove } from "./heart";
import { awardForm } from "./marriage-moves";
import { targetOf } from "./moves";
import { aged, daysToDespair, failChance, isLost, isThriving, moonSavesDue, worth, xpDue } from "./rules";
import { conditionsForm, criteriaForm, debtForm, ID, marriageForm, type Heart, type Love } from "./state";

const DICE_SHOWN = 13;

function saveView(scope: ViewScope<Heart, HeartMove>, save: "saveSpell" | "savePoison", dice: number) {
  const counted = targetOf(scope, save);
  const isKnown = counted.total > 0;
  const isRead = scope.world.facts(scope.target.uuid)[save] !== undefined;
  return {
    facts: !isRead && counted.override === null && factsView(scope, scope.target.uuid, [save]),
    target: isRead && tallyView(phrase(`core.field.${save}`), counted, scope.offer("override"), save),
    odds:
      isKnown &&
      oddsView(
        phrase(`true-love.odds.${save}`, { target: counted.total }),
        failChance(counted.total, dice),
        "bad",
        "heart",
      ),
  };
}

function marriageView({ world, target, state, offer }: ViewScope<Heart, HeartMove>, love: Love) {
  if (!love.marriage) return undefined;
  const clock = world.clock();
  const marriage = aged(love.marriage, love, clock);
  const due = xpDue(marriage, world.facts(target.uuid).xpPerGold);
  const left = clock.daysPerYear - nightsSince(clock, marriage.yearBegan);
  const label = phrase(marriage.isYearMarred ? "true-love.marred" : "true-love.doubles", { count: left });
  const [setYears, award] = [offer("setYears"), offer("award")];
  return {
    worth: worth(marriage.goodYears),
    goodYears: marriage.goodYears,
    year: love.isAlive && deadlineView(label, left, clock.daysPerYear, marriage.isYearMarred),
    years: setYears && controls(ID, marriageForm, marriage, setYears).goodYears,
    due: due > 0 && { xp: due, award, field: award && controls(ID, awardForm, { xp: due }).xp },
    lastAward: due <= 0 && state.heart.lastAward,
  };
}

function standingOf(love: Love) {
  if (love.marriage && !love.isAlive) return "widowed";
  if (isLost(love)) return "heartbroken";
  return love.marriage ? "married" : "lovestruck";
}

function loveView(scope: ViewScope<Heart, HeartMove>, love: Love) {
  const { world, state, offer } = scope;
  const moon = moonOf(world);
  const send = offer("setConditions");
  return {
    ...love,
    person: knownView(world, love),
    standing: standingOf(love),
    isLost: isLost(love),
    isThriving: isThriving(love),
    fields: send && controls(ID, conditionsForm, love, send),
    marriage: marriageView(scope, love),
    marry: offer("marry"),
    grief: love.grief &&
      !state.lovesickness && {
        ...saveView(scope, "savePoison", 1),
        phase: moon?.phase,
        due: moonSavesDue(state, world.clock(), moon),
        roll: offer("moonSave"),
        waive: offer("ruleMoon"),
        sicken: offer("ruleMoon", "", { isSick: true }),
      },
    offerCure: offer("offerCure", "", { isCureOffered: !love.isCureOffered }),
    consent: offer("consent"),
    refuse: offer("consent", "", { consents: false }),
  };
}

function sicknessView({ world, state: { lovesickness }, offer }: ViewScope<Heart, HeartMove>) {
  if (!lovesickness) return undefined;
  const left = daysToDespair(lovesickness, world.clock());
  return {
    ...lovesickness,
    isDespair: left === 0,
    deadline: deadlineView(phrase("true-love.toDespair", { count: left }), left, lovesickness.days || 1, true),
    medicine: left > 0 && offer("heal", "", { by: "medicine" }),
    kiss: offer("heal", "", { by: "kiss" }),
    abate: offer("abate"),
  };
}

export function heartView(scope: ViewScope<Heart, HeartMove>) {
  const { world, target, state, offer } = scope;
  const { heart, trueLove, xpDebt } = state;
  const { meeting, lastSave } = heart;
  const [setCriteria, setDebt] = [offer("setCriteria"), offer("setDebt")];
  const best = Math.max(...(lastSave?.dice ?? []));
  return {
    person: actorView(world, target.uuid),
    criteria: isOwner(scope) && {
      text: heart.criteria,
      send: setCriteria,
      field: controls(ID, criteriaForm, heart).criteria,
    },
    fairest: heart.fairest,
    meet: !meeting && offer("meet"),
    strike: offer("strike"),
    meeting: meeting && {
      ...saveView(scope, "saveSpell", 2),
      person: knownView(world, meeting),
      save: offer("save"),
      spare: offer("spare"),
    },
    lastSave: lastSave && {
      ...lastSave,
      dice: lastSave.dice
        .slice(-DICE_SHOWN)
        .map((face) => ({ face, isDropped: lastSave.against === "love" && face < best })),
    },
    // With no dice to show, the card must still say what has happened.
    isFated: trueLove !== null && !lastSave && standingOf(trueLove) === "lovestruck",
    love: trueLove && loveView(scope, trueLove),
    sickness: sicknessView(scope),
    xpDebt,
    debt: setDebt && (trueLove?.marriage || xpDebt > 0) && controls(ID, debtForm, state, setDebt).xpDebt,
  };
}
