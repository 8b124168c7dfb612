// Turns what a move has changed in its outcomes into events and consequences.
import { same, type Change } from "../engine/change";
import { address } from "../engine/definition/procedure";
import { hashOf } from "../engine/hash";
import { stageOf, type Stage, type Witness } from "../engine/moves/witness";
import { attempt, phrase, type Word } from "../engine/phrase";
import { isGmsAlone, TABLE } from "../engine/secrets/audience";
import { reaches } from "../engine/storage/copies";
import { eventPath, storedEvents } from "../engine/storage/events";
import { CAMPAIGN, type World } from "../engine/world";
import { someone } from "../parts/people/falls";
import { playedParty } from "../parts/people/party";
import { todayIn } from "../parts/time/calendar";
import { ANYONE, eventText, lastTold, UNDATED, withoutOldMinor, type Place, type StoredEvent } from "./events";
import { follow } from "./lasting";
import { newsIn, STORY, type News } from "./news";

/** One piece of news on both sides of a move. */
interface Turnover {
  stage: Stage;
  key: string;
  was?: News;
  is?: News;
}

function turnoversOf(world: World, before: Stage | undefined, after: Stage): Turnover[] {
  const [earlier, now] = [before ? newsIn(world, before) : new Map<string, News>(), newsIn(world, after)];
  return [...new Set([...now.keys(), ...earlier.keys()])]
    .map((key) => ({ stage: after, key, was: earlier.get(key), is: now.get(key) }))
    .filter(({ was, is }) => !same(was, is));
}

const toldOf = (news: News | undefined) => news && [news.sentences, news.audience];

/** What the timeline must now say of it, if anything. No sentences withdraw it. */
function eventOf({ was, is }: Turnover): News | undefined {
  if (!is) return was?.keeping === "fact" ? { ...was, sentences: [], people: [] } : undefined;
  if (is.keeping === "untold") return undefined;
  if (!was) return is;
  const hasChanged = !same(toldOf(was), toldOf(is)) || !same(was.people, is.people);
  return hasChanged && (is.keeping === "fact" || is.keeping === "report") ? is : undefined;
}

const titleOf = (world: World, { procedure, target, state }: Stage) =>
  attempt(() => procedure.title({ world, user: ANYONE, target, state })).value;

/** What a turnover corrects. That is on the record's own document, or on that of the move which has reached into it. */
function earlierOf(world: World, home: Stage, { stage, key: about, was }: Turnover) {
  const keyOn = ({ target }: Stage) =>
    hashOf(`${target === stage.target ? "" : stage.target.uuid} ${about}`).slice(0, 10);
  for (const each of was ? [stage, home] : []) {
    const earlier = lastTold(world.flags(each.target.uuid), keyOn(each));
    // A duplicated actor has brought along the original's, which are not for it to correct.
    const isOriginals =
      was?.people[0]?.uuid === stage.target.uuid &&
      ![undefined, stage.target.uuid].includes(earlier?.people?.[0]?.uuid ?? undefined);
    if (earlier && !isOriginals) return { key: keyOn(each), earlier };
  }
  return { key: keyOn(home), earlier: undefined };
}

function written(
  world: World,
  home: Stage,
  move: string,
  turnovers: readonly Turnover[],
  now: Place,
  date: Word,
): Change[] {
  const { procedure, target } = home;
  const where = procedure.lifetime === "play" ? titleOf(world, home) : undefined;
  // No box on an actor or a user is opened. What is told there comes of flags that are plain anyway.
  const canHide = procedure.lifetime !== "record" || target.uuid === CAMPAIGN;
  return turnovers.flatMap((turnover, index) => {
    const news = eventOf(turnover);
    if (!news) return [];
    const { stage, was } = turnover;
    const { key, earlier } = earlierOf(world, home, turnover);
    if (!earlier && (news.sentences.length === 0 || same(toldOf(was), toldOf(news)))) return [];
    const { sentences, audience, keeping } = news;
    const isPartys = turnover.key === STORY && news.people.length === 0;
    const event: StoredEvent = {
      key,
      from: stage.procedure.subsystem,
      date: earlier?.date ?? date,
      sentences,
      people: isPartys && now.at !== UNDATED ? (earlier?.people ?? playedParty(world).map(someone)) : news.people,
      where,
      to: audience === TABLE ? undefined : audience,
      isMinor: keeping === "minor" || undefined,
    };
    const place = { ...now, order: now.order + index / 1000, ...(earlier && { at: earlier.at, order: earlier.order }) };
    return { path: eventPath(canHide && isGmsAlone(audience), move, index), after: eventText(place, event) };
  });
}

/** A play that is abandoned before anything has come of it did not happen. */
function unhappened(world: World, stage: Stage): Turnover[] {
  const story = newsIn(world, stage).get(STORY);
  const isBare = Object.keys(storedEvents(world.flags(stage.target.uuid))).length <= 1;
  return story && isBare ? [{ stage, key: STORY, was: { ...story, keeping: "fact" } }] : [];
}

export const witness: Witness = (transaction, { id, move, before, after }) => {
  const { world } = transaction;
  const others = transaction.edited.filter(({ loaded }) => address(loaded.target) !== address(after.target));
  const own = turnoversOf(world, before, after);
  const isVoid = move === "abandon" && own.every(({ key }) => key === STORY) ? unhappened(world, after) : [];
  const turnovers = [
    ...(isVoid.length > 0 ? isVoid : own),
    ...others.flatMap(({ loaded, state }) => turnoversOf(world, stageOf(loaded), { ...stageOf(loaded), state })),
  ];
  for (const { stage, key, was, is } of turnovers) {
    const source = () => titleOf(world, stage) ?? "";
    if (reaches(after, { uuid: (is ?? was)?.outcome?.who.uuid ?? "" }))
      follow(transaction, stage, source, key, was, is);
  }
  const time = world.realTime();
  const events = written(
    world,
    after,
    id,
    turnovers,
    { at: world.clock().now, order: time, written: time },
    todayIn(world),
  );
  const isRecord = after.procedure.lifetime === "record";
  return isRecord && events.length > 0 ? [...events, ...withoutOldMinor(world.flags(after.target.uuid))] : events;
};

/** For a play from before there was a timeline. It is news to no recap, and leaves no consequence. */
export function undatedEvents(world: World, stage: Stage, order: number, day: string): Change[] {
  const date = phrase("campaign.timeline.playedOn", { day });
  return written(world, stage, "past", turnoversOf(world, undefined, stage), { at: UNDATED, order, written: 0 }, date);
}
