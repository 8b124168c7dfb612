import { address, THE_GM, type Awaited, type Procedure } from "../definition/procedure";
import { describe } from "../moves/effects";
import { attempt, phrase, type Phrase, type Word } from "../phrase";
import { audienceOf, isAmong, TABLE } from "../secrets/audience";
import { isAllIn, isIn, sealedSeats } from "../secrets/seals";
import { keepsSecrets, keyProblem } from "../secrets/secret";
import { newestEntry, wordsOf } from "../storage/ledger";
import { begunPlays, load, type Loaded } from "../storage/load";
import { usersFor } from "../world";
import { followUpsOn, type ShownFollowUp } from "./follow-ups";
import { viewScopeOf, type Fragment, type Offer, type Viewer, type ViewScope } from "./scope";

const MOVES_SHOWN = 12;

export interface Waiting {
  names: Word[];
  /** Who is to act: an awaited character's players if any is online, otherwise the GMs. */
  userIds: string[];
  isMine: boolean;
  step: string;
}

/** A procedure's own view, inside what they all share: who is awaited, the log, undo and effects in doubt. */
export interface Panel extends Partial<Fragment> {
  at: string;
  subsystem: string;
  problem?: Phrase;
  title?: Phrase;
  ended?: boolean;
  /** What to do now, and the rules in a few lines. */
  teaching?: { advice: Word; rules: Phrase };
  waiting?: Waiting;
  /** Every sealed choice is in, and the referee is fetching them. */
  isOpening?: boolean;
  canNudge?: boolean;
  followUps?: ShownFollowUp[];
  log?: (Phrase & { isAside: boolean })[];
  undo?: { offer?: Offer; what: Phrase };
  /** Who sees it, where that is not the whole table or has been shared. */
  seenBy?: { text: Phrase; isHidden: boolean; hasSecrets: boolean; unshare?: Offer };
  keyProblem?: Phrase;
  show?: Offer;
  abandon?: Offer;
  doubts?: { what: Phrase; apply?: Offer; leave?: Offer }[];
}

export function waitingFor({ world, user }: Viewer, loaded: Loaded): Waiting | undefined {
  const { procedure, target, state, head } = loaded;
  if (procedure.lifetime === "check" || head.ended) return undefined;
  const choosing = sealedSeats(loaded).filter(({ seal }) => !isIn(seal));
  const all: Awaited[] = [...choosing, ...(procedure.awaited?.({ world, user, target, state }) ?? [])];
  if (all.length === 0) return undefined;
  // Nobody is called to what they may not see, so then it is for the GM.
  const audience = audienceOf(world, loaded);
  const able = all.filter((each) => usersFor(world, each).every((actor) => isAmong(actor, audience)));
  const awaited = able.length > 0 ? able : [THE_GM];
  const userIds = awaited.flatMap((each) => usersFor(world, each).map(({ id }) => id));
  const step = [head.step, ...awaited.flatMap(({ occasion }) => occasion ?? [])].join();
  return { names: awaited.map(({ name }) => name), userIds, isMine: userIds.includes(user.id), step };
}

function seenBy({ world, user, offer }: ViewScope<object>, loaded: Loaded): Panel["seenBy"] {
  const { procedure } = loaded;
  if (procedure.lifetime === "record" && procedure.private) return undefined;
  const [audience, unshare] = [audienceOf(world, loaded), offer("unshare")];
  const hasSecrets = user.isGM && keepsSecrets(procedure);
  if (audience === TABLE)
    return unshare && { text: phrase("core.audience.shared"), isHidden: false, hasSecrets, unshare };
  const players = world.users().flatMap(({ id, name }) => (audience.includes(id) ? name : []));
  const text = phrase("core.audience.only", { names: [...players, phrase("core.audience.gms")] });
  return { text, isHidden: true, hasSecrets };
}

function frame(scope: ViewScope<object, string>, loaded: Loaded): Partial<Panel> {
  const { procedure, flags, head } = loaded;
  const { world, user } = scope;
  const newest = user.isGM ? newestEntry(flags, procedure.id, head) : undefined;
  const waiting = waitingFor(scope, loaded);
  return {
    title: procedure.title(scope),
    ended: head.ended,
    teaching: {
      advice: head.ended ? phrase("core.teach.over") : (procedure.advice?.(scope) ?? phrase("core.teach.rules")),
      rules: phrase(`${procedure.subsystem}.inBrief.${procedure.id}`, { or: phrase(`${procedure.subsystem}.help`) }),
    },
    waiting,
    isOpening: isAllIn(loaded),
    canNudge: user.isGM && waiting?.userIds.some((id) => id !== user.id),
    followUps: followUpsOn(scope, loaded),
    log: scope
      .recent(MOVES_SHOWN)
      .map(({ to, ...line }) => ({ ...line, isAside: to !== undefined }))
      .reverse(),
    undo: newest && { offer: scope.offer("undo", newest.id), what: wordsOf(flags, procedure.id, newest) },
    seenBy: seenBy(scope, loaded),
    keyProblem: keyProblem(scope, loaded),
    show: scope.offer("show"),
    abandon: scope.offer("abandon"),
    doubts: (user.isGM ? head.doubts : []).map(({ id, uuid, changes }) => ({
      what: describe(world, uuid, changes),
      apply: scope.offer("settle", id, { apply: true }),
      leave: scope.offer("settle", id, { apply: false }),
    })),
  };
}

/** Never throws for bad data: the panel names the problem instead. A window may bring its own `fragment`. */
export function panel<State extends object, Name extends string>(
  viewer: Viewer,
  procedure: Procedure<State, Name>,
  uuid: string,
  fragment?: (scope: ViewScope<State, NoInfer<Name>>) => Fragment,
): Panel {
  const { id, subsystem } = procedure;
  const { value, problem } = attempt(() => {
    const loaded = load(viewer.world, procedure, uuid);
    const scope = viewScopeOf(viewer, loaded);
    return {
      ...frame(scope, loaded),
      ...(fragment?.(scope) ?? { template: `${subsystem}/${id}`, view: procedure.view?.(scope) }),
    };
  });
  return { at: address({ procedure: id, uuid }), subsystem, problem, ...value };
}

/** As much of a panel as a list or a prompt shows, for a fraction of the work. */
export function glance(viewer: Viewer, procedure: Procedure, uuid: string): Panel {
  const { id, subsystem } = procedure;
  const { value, problem } = attempt(() => {
    const loaded = load(viewer.world, procedure, uuid);
    const scope = viewScopeOf(viewer, loaded);
    return { title: procedure.title(scope), waiting: waitingFor(viewer, loaded), show: scope.offer("show") };
  });
  return { at: address({ procedure: id, uuid }), subsystem, problem, ...value };
}

/** A panel for each listed play of one procedure, newest first, unreadable ones included. */
export function livePanels(viewer: Viewer, procedure: Procedure): Panel[] {
  return begunPlays(viewer.world)
    .filter((target) => target.procedure === procedure.id)
    .map(({ uuid }) => panel(viewer, procedure, uuid))
    .reverse();
}
