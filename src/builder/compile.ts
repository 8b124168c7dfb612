// Makes a subsystem of each of the GM's own procedures.
import type { Brought } from "../engine/definition/subsystem";
import {
  attempt,
  CAMPAIGN,
  defineSubsystem,
  offerOn,
  offerToStart,
  phrase,
  type FollowUps,
  type Viewer,
  type World,
} from "../sdk";
import type { Person } from "../sdk/people";
import { someone } from "../sdk/people";
import { slugOf } from "./definition/file";
import { OCCASIONS, type Definition, type Roll } from "./definition/schema";
import { isOnEach, lifetimeOf } from "./definition/walk";
import { idOf, ownProcedures, type Own } from "./library";
import { allOf } from "./play/board";
import { cardFor } from "./play/card";
import { barTo } from "./play/rollers";
import { sceneFor } from "./play/scene";
import { mayRoll, trackState } from "./play/sitting";
import { tracksFor } from "./play/tracks-record";
import { rollersIn, windowFor, type Hosts } from "./play/window";
import { titled, trackText } from "./play/words";

const ICONS = {
  die: "dice",
  table: "table-list",
  clock: "chart-pie",
  ladder: "stairs",
  bag: "sack-xmark",
  contest: "flag-checkered",
  secret: "eye-slash",
};

/** After ours. */
const FIRST_PLACE = 100_000;

/**
 * Each has all three, whatever it is now, so that its old cards and scenes outlast any edit. They read the definition
 * when they are used, and so are made once.
 */
function hostsOf(slug: string) {
  const tracks = tracksFor(slug);
  const hosts: Hosts = { ...tracks, card: cardFor(slug), scene: sceneFor(slug, tracks) };
  return { ...hosts, screen: windowFor(slug, hosts) };
}

/** The first keeps its macro when it is renamed. */
function buttonsOf(id: string, { rolls }: Definition): [string, Roll][] {
  const taken = ["roll", "card", "scene", "tracks"];
  return rolls
    .filter(({ hasButton }) => hasButton)
    .map((roll, index) => [
      `${id}--${index === 0 ? "roll" : taken[taken.push(slugOf(roll.name, taken, "roll")) - 1]}`,
      roll,
    ]);
}

/** What goes on the hotbar: its first roll, or the window of one that has none to make in a click. */
export function macroOf(definition: Definition): string {
  const id = idOf(definition.id);
  return (lifetimeOf(definition) !== "play" && buttonsOf(id, definition)[0]?.[0]) || id;
}

function compiled(world: World, own: Own, hosts: ReturnType<typeof hostsOf>): Brought {
  const { slug, lifetime, open, whole = open, status, serial } = own;
  const { card, scene, record, screen, sittingOf } = hosts;
  const id = idOf(slug);
  const buttons = lifetime === "play" || status !== "on" ? [] : buttonsOf(id, whole);

  function offerFor(viewer: Viewer, roll: Roll, rollers: Person[]) {
    if (!mayRoll(sittingOf(viewer), roll, rollers)) return undefined;
    const payload = { roll: roll.name, rollers };
    return lifetime === "check"
      ? offerToStart(viewer, card, payload)
      : offerOn(viewer, record, CAMPAIGN, "roll", "", payload);
  }

  const followUps: FollowUps = {};
  for (const kind of OCCASIONS) {
    const rolls = buttons.filter(([, { offeredAfter }]) => offeredAfter === kind);
    if (!kind || rolls.length === 0) continue;
    followUps[kind] = (viewer: Viewer, outcomes: { who: Person; occasion?: string | number }[]) =>
      rolls.flatMap(([name, roll]) =>
        outcomes
          .filter(({ who }) => !barTo(sittingOf(viewer), roll, [who]))
          .map(({ who, occasion = "" }) => ({
            id: `${name} ${who.name} ${occasion}`,
            label: titled(who.name, roll.name || open.title),
            offers: [offerFor(viewer, roll, [someone(who)])],
          })),
      );
  }

  const subsystem = defineSubsystem({
    id,
    order: FIRST_PLACE + serial,
    icon: ICONS[open.picture],
    isUnlisted: status !== "on" || !(world.self().isGM || open.isForPlayers || open.tracks.length > 0),
    procedures: { check: [card, record, scene], record: [record, card, scene], play: [scene, record, card] }[lifetime],
    screen,
    acts: Object.fromEntries(
      buttons.map(([name, roll]) => [name, (client) => [offerFor(client, roll, rollersIn(client, own).map(someone))]]),
    ),
    defaults: (client) => ({ rollers: rollersIn(client, own).map(someone) }),
    followUps,
    about(viewer, uuid) {
      const sitting = status === "on" ? attempt(() => sittingOf(viewer)).value : undefined;
      if (!sitting) return [];
      return allOf(sitting.board, "held").flatMap(({ id: trackId, who, party }) => {
        const track = sitting.definition.tracks.find((each) => each.id === trackId && isOnEach(each));
        const state = track && who?.uuid === uuid && attempt(() => trackState(sitting, track, { who, party })).value;
        if (!state) return [];
        const text =
          track.kind === "clock"
            ? phrase("builder.play.outOf", { value: state.value, max: state.ends.max })
            : trackText(track, state.value);
        return titled(open.title, titled(track.name, text));
      });
    },
  });

  const usual = world.say(phrase("builder.play.usualSummary"));
  const labels = buttons.flatMap(([name, roll]): [string, string][] => [
    [`shortcut.${name}`, roll.name || world.say(phrase("builder.play.rollOn", { name: open.title }))],
    [`needs.${name}`, world.say(phrase("builder.play.needsOwn"))],
  ]);
  return {
    subsystem,
    picture: `icons/own-${open.picture}`,
    words: {
      title: open.title,
      when: whole.summary || usual,
      help: whole.help || whole.summary || usual,
      [`flag.${id}`]: open.title,
      ...Object.fromEntries(labels),
    },
    templates: {
      window: "builder/own",
      [card.id]: "builder/sitting",
      [record.id]: "builder/sitting",
      [scene.id]: "builder/sitting",
    },
  };
}

const known = new Map<string, { hosts: ReturnType<typeof hostsOf>; from?: unknown[]; brought?: Brought }>();

/** The same object for as long as a procedure is unchanged. */
export function compileAll(world: World): Brought[] {
  const user = world.self();
  return ownProcedures({ world, user }).map((own) => {
    const kept = known.get(own.slug) ?? { hosts: hostsOf(own.slug) };
    const from = [own.open, own.whole, own.status, own.serial, user.isGM];
    const brought =
      kept.brought && from.every((each, index) => each === kept.from?.[index])
        ? kept.brought
        : compiled(world, own, kept.hosts);
    known.set(own.slug, { ...kept, from, brought });
    return brought;
  });
}
