// What a check, record or play has to tell, from its outcomes.
import { same } from "../engine/change";
import type { Outcome, OutcomeKind, Someone } from "../engine/definition/outcomes";
import { LIMITS } from "../engine/limits";
import type { Stage } from "../engine/moves/witness";
import { attempt, phrase, type Word } from "../engine/phrase";
import { audienceOf, GMS, narrowed, TABLE, type Audience } from "../engine/secrets/audience";
import { withoutSecrets } from "../engine/secrets/secret-flags";
import type { World } from "../engine/world";
import { crowdWords } from "../parts/people/crowd";
import { isPcActor, unnumbered } from "../parts/people/person";
import { ANYONE } from "./events";

/**
 * How each kind is kept. A `fact` is corrected as it changes, and withdrawn when it is no longer reported. A `report` is
 * only corrected, since its source forgets it in time. The others are told once, and what is `minor` is in no recap.
 */
const KEEPING: Partial<Record<OutcomeKind, Keeping>> = {
  downed: "fact",
  died: "fact",
  wounded: "fact",
  gainedBoon: "fact",
  gotIntoTrouble: "fact",
  failed: "fact",
  happened: "report",
  tied: "once",
  drunk: "untold",
  camped: "untold",
  levied: "untold",
  encountered: "untold",
  parted: "untold",
  wavering: "untold",
  broke: "untold",
};
type Keeping = "fact" | "report" | "once" | "minor" | "untold";

export interface News {
  keeping: Keeping;
  sentences: Word[];
  people: Someone[];
  audience: Audience;
  outcome?: Outcome;
}

export const STORY = "story";

function sentenceOf(outcome: Outcome): Word {
  const { name } = outcome.who;
  switch (outcome.kind) {
    case "happened":
    case "tied":
      return outcome.text;
    case "downed":
    case "died":
      return outcome.by.length === 1
        ? phrase(`campaign.told.${outcome.kind}By`, { name, other: outcome.by[0]?.name ?? "" })
        : phrase(`campaign.told.${outcome.kind}`, { names: [name], count: 1 });
    case "wounded":
      return phrase("campaign.told.wounded", { name, what: outcome.wound });
    case "afflicted":
    case "gainedBoon":
    case "gotIntoTrouble":
      return phrase(`campaign.told.${outcome.kind}`, { name, what: outcome.what });
    case "failed":
      return phrase(outcome.deed ? "campaign.told.failedAt" : "campaign.told.failed", { name, what: outcome.deed });
    case "met":
      return phrase("campaign.told.met", { name, other: outcome.other.name });
    default:
      // Another module's own kind has no words of ours.
      return phrase(`campaign.told.${outcome.kind}`, {
        name,
        or: phrase("campaign.told.other", { name, what: outcome.kind }),
      });
  }
}

/** A crowd of one kind is one person, which keeps an event small. */
function distinct(people: readonly Someone[]): Someone[] {
  const keyOf = ({ name, uuid }: Someone) => (uuid?.startsWith("Actor.") ? uuid : unnumbered(name));
  const firsts = people.filter((each, index) => people.findIndex((other) => keyOf(other) === keyOf(each)) === index);
  return firsts
    .filter(({ name }) => name)
    .map(({ name, uuid }) => ({ name: name.slice(0, LIMITS.name), uuid: uuid ?? null }));
}

function othersIn(outcome: Outcome): Someone[] {
  if ("other" in outcome) return [outcome.other];
  if ("by" in outcome) return outcome.by.length === 1 ? outcome.by : [];
  return outcome.kind === "happened" ? (outcome.others ?? []) : [];
}

/** Asked as a player, so that no secret is peeked at. What follows only from the state's secrets is the GMs'. */
function outcomesIn(world: World, { procedure, target, state, ended }: Stage): Outcome[] {
  const of = (seen: object) => procedure.outcomes?.({ world, user: ANYONE, target, state: seen, ended }) ?? [];
  if (!procedure.outcomes || !procedure.secrets) return of(state);
  const open = attempt(() => of(withoutSecrets(procedure, state))).value ?? [];
  return of(state).map((each) => (open.some((other) => same(other, each)) ? each : { ...each, audience: GMS }));
}

function storyOf(world: World, { procedure, target, state, ended }: Stage): News | undefined {
  if (procedure.lifetime !== "play") return undefined;
  const scope = {
    world,
    user: ANYONE,
    target,
    ended,
    state: procedure.secrets ? withoutSecrets(procedure, state) : state,
  };
  const named = procedure.participants(scope.state).filter(({ userId }) => userId === undefined);
  const usual = () => {
    const title = procedure.title(scope);
    return [named.length > 0 ? phrase("campaign.told.tookPart", { names: crowdWords(named), title }) : title];
  };
  const sentences = attempt(() => procedure.story?.(scope) ?? usual()).value;
  return sentences && { keeping: "report", sentences, people: distinct(named), audience: TABLE };
}

/** By a key that holds no id, since an import may change those. */
export function newsIn(world: World, stage: Stage): Map<string, News> {
  const { procedure, target, head } = stage;
  const all = new Map<string, News>();
  const story = storyOf(world, stage);
  if (story) all.set(STORY, story);
  if (!procedure.outcomes) return all;

  // A record is shared only as it stands, and its history is not shared with it.
  const seenBy = audienceOf(world, { ...stage, head: procedure.lifetime === "record" ? {} : head });
  const crowds = { downed: Array<Someone>(), died: Array<Someone>() };
  for (const outcome of outcomesIn(world, stage)) {
    const { kind, who, occasion } = outcome;
    const audience = narrowed(seenBy, outcome.audience ?? TABLE);
    if (
      (kind === "downed" || kind === "died") &&
      audience === TABLE &&
      !outcome.told &&
      !isPcActor(world, who.uuid) &&
      who.uuid !== target.uuid
    ) {
      crowds[kind].push(who);
      continue;
    }
    let key = [procedure.id, kind, who.uuid === target.uuid ? "" : who.name, occasion].join(" ");
    while (all.has(key)) key += "+";
    const people = distinct([who, ...othersIn(outcome)]);
    const keeping = "isFact" in outcome && outcome.isFact ? "fact" : (KEEPING[kind] ?? "minor");
    all.set(key, {
      keeping,
      sentences: [outcome.told ?? sentenceOf(outcome)].filter(Boolean),
      people,
      audience,
      outcome,
    });
  }
  for (const kind of ["downed", "died"] as const) {
    const crowd = crowds[kind];
    const sentences = [phrase(`campaign.told.${kind}`, { names: crowdWords(crowd), count: crowd.length })];
    if (crowd.length > 0) all.set(kind, { keeping: "fact", sentences, people: distinct(crowd), audience: TABLE });
  }
  return all;
}
