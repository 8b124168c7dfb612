import { phrase, type ViewScope, type World } from "../../sdk";
import { combatView, opponentsOf, sideName, sidesIn, standing, type Dressing } from "../../sdk/combat";
import { oddsView } from "../../sdk/dice";
import { inOrder, listControl, numberControl, sum } from "../../sdk/forms";
import { personView, playersOf } from "../../sdk/people";
import { bagOf, inBag } from "./bag";
import { armourLeft, brawlerAt, pastDefence, undecided } from "./blows";
import { kit } from "./kit";
import type { MeleeMove } from "./moves";
import { candidates, eventName, eventOf, EVENTS } from "./omens";
import { ID, type Brawler, type Interruption, type Melee } from "./state";
import { isAsked } from "./turns";

const TOKENS_SHOWN = 60;
const STANCE_ICONS = { fleeing: "person-running", hiding: "eye-low-vision", casting: "wand-sparkles" };
const EVENT_ICONS = {
  bystander: "bullhorn",
  beast: "dragon",
  trip: "person-falling",
  weather: "cloud-bolt",
  fire: "fire",
  rage: "face-angry",
  turncoat: "shuffle",
  authority: "gavel",
  reinforcements: "people-group",
  fatigue: "battery-quarter",
  scavengers: "crow",
  wonder: "meteor",
};

/** A token wears the colour of whoever plays its fighter. */
function tokenOf(world: World, brawler: Brawler) {
  const [player] = playersOf(world, brawler);
  const colour = world.users().find(({ id, isGM }) => (player ? id === player : isGM))?.colour;
  return { colour, name: brawler.name, mark: brawler.isPc ? [...brawler.name][0] : "" };
}

function dress({ state, offer }: ViewScope<Melee, MeleeMove>, seat: string, brawler: Brawler): Dressing {
  const actor = state.turn && brawlerAt(state, state.turn.seat);
  const { defence, isBanked } = brawler.thisRound;
  const armour = armourLeft(brawler);
  const isQuarry = actor && actor.side !== brawler.side && brawler.status === "up";
  const mark = (icon: string, key: string, count = 1) => ({ icon, label: phrase(`melee.mark.${key}`, { count }) });
  return {
    figure: inBag(brawler),
    isActive: !state.ending && (state.blow?.by ?? state.turn?.seat) === seat,
    isAtRisk: !state.ending && state.blow?.on === seat,
    pick: !!isQuarry && {
      send: offer("attack", "", { target: seat }),
      label: phrase("melee.attack", { name: brawler.name }),
    },
    marks: [
      defence && { ...mark("hand", "defending"), isOnMap: true },
      isBanked && mark("shield", "banked"),
      armour > 0 && { icon: "shirt", text: armour, label: phrase("melee.mark.armour") },
      brawler.stance && { ...mark(STANCE_ICONS[brawler.stance], brawler.stance), isOnMap: true },
      !!brawler.skips && mark("hourglass", "skips", brawler.skips),
    ],
    tools: [
      { send: offer("skip", seat), icon: "hourglass", label: phrase("melee.skip") },
      { send: offer("regain", seat), icon: "plus", label: phrase("melee.regain") },
    ],
  };
}

function turnView({ world, state, offer }: ViewScope<Melee, MeleeMove>) {
  if (!state.turn) return undefined;
  const { seat, isSudden } = state.turn;
  const brawler = brawlerAt(state, seat);
  const foes = opponentsOf(state, brawler);
  const own = inBag(brawler);
  const outOf = own + sum(foes.map(([, each]) => inBag(each))) + 1;
  const others = standing(state).filter(([other, { status }]) => other !== seat && status === "up");
  const guarding = (list: typeof others) =>
    list.map(([ward, each]) => ({ person: personView(world, each), send: offer("defend", "", { ward }) }));
  return {
    person: personView(world, brawler),
    token: tokenOf(world, brawler),
    isSudden,
    isMine: offer("pass") !== undefined,
    hasQuarry: foes.length > 0,
    isHidden: brawler.status === "hidden",
    isSpellReady: brawler.stance === "casting",
    isDefending: brawler.thisRound.defence !== undefined,
    isAsked: isAsked(state, brawler),
    squares: state.options.squares,
    odds: oddsView(phrase("melee.nextIsOwn"), { ways: own, outOf }, "good", "person-running"),
    defend: offer("defend", "", { ward: seat }),
    defendAnyone: offer("defend"),
    wards: guarding(others.filter(([, { side }]) => side === brawler.side)),
    flee: offer("flee"),
    hide: offer("hide"),
    cast: offer("cast"),
    parley: offer("parley"),
    pass: offer("pass"),
  };
}

function blowView({ world, state, offer }: ViewScope<Melee, MeleeMove>) {
  const { blow } = state;
  if (!blow) return undefined;
  const target = brawlerAt(state, blow.on);
  return {
    attacker: personView(world, brawlerAt(state, blow.by)),
    target: personView(world, target),
    unblocked: phrase(`melee.unblocked.${pastDefence(state, target)}`, { name: target.name }),
    defenders: undecided(state).flatMap(([seat, { name }]) =>
      offer("block", seat)
        ? [{ name, block: offer("block", seat), hold: offer("block", seat, { blocks: false }) }]
        : [],
    ),
    scrap: offer("scrap", blow.on),
    fall: offer("scrap", blow.on, { scraps: false }),
  };
}

function interruptionView({ world, state, user, offer }: ViewScope<Melee, MeleeMove>, interruption: Interruption) {
  const { face, seat, side, count, complies } = interruption;
  const event = eventOf(interruption);
  const send = offer("setEvent");
  const seats = candidates(state, event).map((value) => ({ value, label: brawlerAt(state, value).name }));
  const events = EVENTS.map((_, index) => ({
    value: String(index + 1),
    label: phrase("melee.numbered", { face: index + 1, name: eventName(world, { face: index + 1 }) }),
  }));
  const sides = sidesIn(state).map((each) => ({ value: String(each), label: sideName(state, each) }));
  const isVain = !seat && (event === "rage" || event === "turncoat");
  const answering = (name: string, subject: string, answer?: boolean) =>
    offer("comply", subject)
      ? [
          {
            name,
            yes: { isActive: answer === true, send: offer("comply", subject) },
            no: { isActive: answer === false, send: offer("comply", subject, { complies: false }) },
          },
        ]
      : [];
  const npcs = standing(state).filter(([, { isPc }]) => !isPc);
  return {
    face: interruption.rolled ?? face,
    event,
    name: eventName(world, interruption),
    drawn: interruption.drawn,
    icon: interruption.drawn ? "bolt" : EVENT_ICONS[event],
    byGm: interruption.byGm,
    text: phrase(`melee.event.${event}.${isVain ? "vain" : "text"}`, {
      name: seat ? brawlerAt(state, seat).name : "",
      side: sideName(state, side ?? 0),
      count,
    }),
    answers: [
      ...standing(state).flatMap(([key, { name, isPc }]) =>
        isPc || !user.isGM ? answering(name, key, complies[key]) : [],
      ),
      ...(npcs.length > 0 ? answering("", "", complies[npcs[0]?.[0] ?? ""]) : []),
    ],
    fields: send && [
      numberControl(ID, "face", events, String(face), send),
      ...(seat ? [listControl(ID, "seat", seats, seat, send)] : []),
      ...(side === null ? [] : [numberControl(ID, "side", sides, String(side), send)]),
    ],
    resume: offer("resume"),
  };
}

export function meleeView(scope: ViewScope<Melee, MeleeMove>) {
  const { world, state, ended, offer } = scope;
  const isOn = !state.ending && !ended;
  const tokens = bagOf(state).slice(0, -1);
  const looks = new Map(standing(state).map(([seat, brawler]) => [seat, tokenOf(world, brawler)]));
  return {
    ...combatView(kit, scope, (seat, brawler: Brawler) => dress(scope, seat, brawler)),
    isOn,
    figureMeans: phrase("melee.figureMeans"),
    bag: {
      count: tokens.length + Number(!state.interruption),
      tokens: tokens.slice(0, TOKENS_SHOWN).map((seat) => looks.get(seat)),
      more: Math.max(0, tokens.length - TOKENS_SHOWN),
    },
    scene: state.scene,
    turn: isOn && turnView(scope),
    blow: isOn && blowView(scope),
    interruption: isOn && state.interruption && interruptionView(scope, state.interruption),
    parley: isOn &&
      state.parley && {
        name: brawlerAt(state, state.parley).name,
        agree: offer("answer"),
        deny: offer("answer", "", { agrees: false }),
      },
    returning: inOrder(state.fighters).flatMap(([seat, { name }]) =>
      offer("return", seat) ? [{ name, send: offer("return", seat) }] : [],
    ),
  };
}
