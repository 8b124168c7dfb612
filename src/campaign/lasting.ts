// The consequences that follow from outcomes.
import { diff, same, valueAt } from "../engine/change";
import type { Outcome } from "../engine/definition/outcomes";
import type { Tools } from "../engine/definition/procedure";
import { hashOf } from "../engine/hash";
import { LIMITS } from "../engine/limits";
import type { Stage } from "../engine/moves/witness";
import { clipped, phrase, type Word } from "../engine/phrase";
import { isGmsAlone, TABLE, type Audience } from "../engine/secrets/audience";
import { originOf } from "../engine/storage/copies";
import type { World } from "../engine/world";
import { isOver, LONGEST_CONSEQUENCE, type Consequence } from "../parts/people/consequences";
import { isPcActor } from "../parts/people/person";
import { addConsequence, dated, type Reported } from "./consequence-terms";
import { consequences } from "./consequences";
import type { News } from "./news";

export function reportedBy(
  world: World,
  outcome: Outcome | undefined,
  audience: Audience = TABLE,
): Reported | undefined {
  const of = (kind: Consequence["kind"], what: Word, more: Partial<Reported>): Reported => ({
    kind,
    text: clipped(world.say(what), LONGEST_CONSEQUENCE),
    isPrivate: audience !== TABLE || undefined,
    ...more,
  });
  switch (outcome?.kind) {
    case "downed": {
      const { aftermath } = outcome;
      if (aftermath)
        return of("wound", aftermath.what, {
          marks: aftermath.marks,
          lostTo: outcome.foe || undefined,
          ...aftermath.term,
        });
      // Of a crowd of foes nobody wants a list.
      if (!isPcActor(world, outcome.who.uuid)) return undefined;
      const what = phrase(outcome.foe ? "campaign.consequences.downedBy" : "campaign.consequences.downed", {
        foe: outcome.foe,
      });
      return of("wound", what, {
        marks: ["injured"],
        lostTo: outcome.foe || undefined,
        end: "heals",
        days: world.clock().daysPerWeek,
      });
    }
    case "wounded":
      return of("wound", outcome.wound, { marks: outcome.marks ?? ["injured"], ...outcome.term });
    case "afflicted":
    case "gainedBoon":
    case "gotIntoTrouble": {
      const kind = ({ afflicted: "condition", gainedBoon: "boon", gotIntoTrouble: "trouble" } as const)[outcome.kind];
      return of(kind, outcome.what, { marks: outcome.marks, ...outcome.term });
    }
    default:
      return undefined;
  }
}

/** Keeps a person's list in step with one outcome. What the GM has changed or removed there stays so. */
export function follow(
  { world, edit }: Tools,
  { procedure, target }: Stage,
  title: () => Word,
  key: string,
  was?: News,
  is?: News,
): void {
  const [before, after] = [was, is].map((news) => reportedBy(world, news?.outcome, news?.audience));
  const uuid = (is ?? was)?.outcome?.who.uuid;
  const own = uuid && !same(before, after) && world.actor(uuid) && edit(consequences, uuid);
  // It would stand on an actor, where nothing is encrypted.
  const isSecret = is && isGmsAlone(is.audience) && target.uuid !== uuid;
  if (!own || isSecret) return;
  const origin = procedure.lifetime === "play" ? originOf(world.flags(target.uuid), target.uuid) : "";
  const id = hashOf(`${origin} ${key}`).slice(0, 16);
  const entry = own.consequences[id];
  const isCondition = (after ?? before)?.kind === "condition";

  if (!after) {
    if (entry && isCondition) entry.endedAt ??= world.clock().now;
    else if (entry && entry.text === before?.text) delete own.consequences[id];
  } else if (!before || (isCondition && (!entry || isOver(entry, world.clock())))) {
    const keptBy = isCondition && target.uuid === uuid ? procedure.id : undefined;
    const source = clipped(world.say(title()), LIMITS.name);
    addConsequence(world, own, id, { ...after, source, from: procedure.subsystem, keptBy });
  } else if (entry) {
    const changes = diff(dated(before, entry.at, world.clock()), dated(after, entry.at, world.clock()));
    for (const change of changes)
      if (same(valueAt(entry, change.path), change.before))
        Object.assign(entry, { [String(change.path[0])]: change.after });
  }
}
