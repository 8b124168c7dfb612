import type { Lead } from "../engine/catalog";
import { valueAt } from "../engine/change";
import { recordOf } from "../engine/load";
import { phrase } from "../engine/phrase";
import type { Procedure } from "../engine/procedure";
import { offerOn, type Viewer } from "../engine/sight";
import { BOOK, isPerson } from "../engine/world";
import { isPcActor, isSameText, isUnique, type Person } from "../parts/person";
import { duel } from "../subsystems/duel/duel";
import { lineage } from "../subsystems/legacy";
import { battle } from "../subsystems/mass-combat/battle";
import { brawl } from "../subsystems/melee";
import { fight } from "../subsystems/quick-combat/fight";
import { veteran } from "../subsystems/quick-combat/veteran";
import { skirmish } from "../subsystems/quicker-combat";
import { heart } from "../subsystems/true-love/heart";
import { tag } from "../subsystems/turbo-tag";
import { graveyard } from "../subsystems/undead/graveyard";
import { sacrament } from "../subsystems/undead/sacrament";
import { strife } from "../subsystems/vigor/fight";
import { deathsInBattle, deathsInDuel, deathsInFight, deathsInFray, type Death } from "./fallen";
import { leading } from "./link";

type Mourning = (viewer: Viewer, deaths: readonly Death[]) => Lead[];

const isSame = (a: Person, b: Person) => a.uuid === b.uuid && (isUnique(a.uuid) || isSameText(a.name, b.name));

/** The player characters among these, each once. */
function charactersIn({ world }: Viewer, people: readonly Person[]): { name: string; uuid: string }[] {
  const found = people.flatMap(({ name, uuid }) =>
    uuid && isPcActor(world, uuid) ? [[uuid, { name, uuid }] as const] : [],
  );
  return [...new Map(found).values()];
}

const departures: Mourning = (viewer, deaths) => {
  const gone = Object.values(recordOf(viewer.world, lineage, BOOK)?.departures ?? {}).map(({ uuid }) => uuid);
  return charactersIn(viewer, deaths)
    .filter(({ uuid }) => !gone.includes(uuid))
    .map(({ name, uuid }) => ({
      id: uuid,
      label: phrase("links.lead.died", { name }),
      offers: [offerOn(viewer, lineage, BOOK, "depart", "", { uuid, fates: ["slain"] })],
    }));
};

/** Characters one by one, since each may have lived; the others together. */
const souls: Mourning = (viewer, deaths) => {
  const known = Object.entries(recordOf(viewer.world, graveyard, BOOK)?.souls ?? {});
  const offerFor = (dead: Death) => {
    // One who is only a name and already dead is a namesake from another fight.
    const [id, soul] = known.find(([, each]) => isSame(each, dead) && (each.living || dead.uuid)) ?? [];
    if (soul) return offerOn(viewer, graveyard, BOOK, "die", id);
    const who =
      dead.uuid && viewer.world.actor(dead.uuid)
        ? { uuid: dead.uuid }
        : { names: `"${dead.name.replace(/["“”]/g, "'")}"` };
    return offerOn(viewer, graveyard, BOOK, "addSouls", "", who);
  };
  const due = deaths.flatMap((dead) => {
    const offer = offerFor(dead);
    return offer ? { ...dead, offer: { ...offer, cause: dead.name } } : [];
  });
  const others = due.filter(({ uuid }) => !isPcActor(viewer.world, uuid));
  return [...due.flatMap((each) => (others.includes(each) ? [] : [[each]])), others].map((group) => ({
    id: `soul ${group[0]?.name}`,
    label: phrase("links.lead.souls", { name: group[0]?.name ?? "", count: group.length }),
    offers: group.map(({ offer }) => offer),
  }));
};

const kills: Mourning = (viewer, deaths) =>
  charactersIn(
    viewer,
    deaths.flatMap(({ killers }) => killers),
  )
    .filter(({ uuid }) => recordOf(viewer.world, sacrament, uuid)?.sacrament.neverKilled)
    .map(({ name, uuid }) => ({
      id: `kill ${uuid}`,
      label: phrase("links.lead.killed", { name }),
      offers: [offerOn(viewer, sacrament, uuid, "tick", "", { neverKilled: false })],
    }));

/** A second death to the same kind of foe would teach nothing new. */
const lessons: Mourning = (viewer, deaths) =>
  deaths.flatMap(({ name, comrades, foe }) => {
    const pupils = charactersIn(viewer, comrades).filter(({ uuid }) =>
      Object.values(recordOf(viewer.world, veteran, uuid)?.battles ?? {}).every(
        (each) => !each.comradeFell || each.foe !== foe,
      ),
    );
    return {
      id: name,
      label: phrase("links.lead.comrades", { name }),
      offers: pupils.map(({ uuid }) => offerOn(viewer, veteran, uuid, "add", "", { foe, comradeFell: true })),
    };
  });

const griefs: Mourning = (viewer, deaths) =>
  viewer.world
    .actors()
    .filter(isPerson)
    .flatMap(({ name, uuid }) => {
      const love = valueAt(viewer.world.flags(uuid), ["trueLove"])
        ? recordOf(viewer.world, heart, uuid)?.trueLove
        : null;
      if (!love?.isAlive || !deaths.some((dead) => isSame(dead, love))) return [];
      const offers = [offerOn(viewer, heart, uuid, "setConditions", "", { isAlive: false })];
      return { id: uuid, label: phrase("links.lead.grief", { name, other: love.name }), offers };
    });

const MOURNING: Record<string, Mourning[]> = {
  legacy: [departures],
  undead: [souls, kills],
  "quick-combat": [lessons],
  "true-love": [griefs],
};

function after<State extends object>(play: Procedure<State>, deathsIn: (state: State) => Death[]) {
  return Object.entries(MOURNING).map(([to, ways]) =>
    leading(play, to, (sight) => {
      const deaths = deathsIn(sight.state);
      return deaths.length > 0 ? ways.flatMap((way) => way(sight, deaths)) : [];
    }),
  );
}

export const deathLinks = [
  ...after(duel, deathsInDuel),
  ...after(fight, deathsInFight),
  ...after(battle, deathsInBattle),
  ...after(brawl, deathsInFray),
  ...after(strife, deathsInFray),
  ...after(tag, deathsInFray),
  ...after(skirmish, deathsInFray),
];
