import { same, type Tree } from "../change";
import { ofKind, outcomesOf, type Outcome, type OutcomeKind } from "../definition/outcomes";
import { address } from "../definition/procedure";
import type { Subsystem } from "../definition/subsystem";
import { isTaken } from "../moves/causes";
import { attempt, type Word } from "../phrase";
import type { Loaded } from "../storage/load";
import type { World } from "../world";
import type { Offer, Viewer, ViewScope } from "./scope";

/** What a card offers because of an outcome. It is taken once, unless that is undone. */
export interface FollowUp {
  /** Unique among what its subsystem offers on that card. It names the occasion too, where there are several in turn. */
  id: string;
  label: Word;
  /** Its subsystem's own moves, through their own gates. With none allowed, nothing is shown. Several on one document each need a `cause`. */
  offers?: (Offer | undefined)[];
  /** In place of making the moves: the options with which its window opens. Those get the `cause` of its one offer, for the set-up to send. */
  opens?: Tree;
  /** Names a question that several offers answer, on any card. Once one of them is taken, none is shown. */
  settles?: string;
  /** A line above its button. Several in a row that have the same one share it. */
  hint?: Word;
  /** It comes before those of other subsystems, as the step that is usually taken first. */
  isFirst?: boolean;
  /** A control for what only the user can say. It needs a single offer. */
  field?: object;
}

/** What a subsystem offers on each kind of outcome, given all of that kind on one card, and its address. */
export type FollowUps = {
  [Kind in OutcomeKind]?: (viewer: Viewer, outcomes: Outcome<Kind>[], source: string) => FollowUp[];
};

export interface ShownFollowUp extends Omit<FollowUp, "offers"> {
  /** The subsystem. */
  to: string;
  offers: Offer[];
  /** A single move goes straight from the button. */
  offer: Offer | undefined;
}

/** `source` is the address of the card, and `from` tells who offers it there. Both are stored with what is taken. */
function shown(
  world: World,
  followUps: readonly FollowUp[],
  to: string,
  from: string,
  source: string,
): ShownFollowUp[] {
  return followUps.flatMap(({ opens, ...followUp }): ShownFollowUp | [] => {
    const id = `${from} ${followUp.id}`;
    const offers = (followUp.offers ?? [])
      .flatMap((offer) =>
        offer ? { ...offer, cause: followUp.settles ?? [source, from, offer.cause ?? followUp.id].join(" ") } : [],
      )
      .filter((offer) => !isTaken(world, offer));
    const [first, second] = offers;
    if (followUp.offers && !first) return [];
    if (opens)
      return {
        ...followUp,
        id,
        to,
        offers: [],
        offer: undefined,
        opens: { ...opens, ...(first && { cause: first.cause }) },
      };
    return { ...followUp, id, to, offers, offer: second ? undefined : first };
  });
}

function offeredBy<Kind extends OutcomeKind>(
  viewer: Viewer,
  { followUps }: Subsystem,
  kind: Kind,
  outcomes: Outcome[],
  source: string,
) {
  const offer: FollowUps[Kind] = followUps?.[kind];
  // Damage in the one that offers is named there, and must not take this card down too.
  return attempt(() => offer?.(viewer, ofKind(outcomes, kind), source)).value ?? [];
}

/** What every subsystem that is on offers after these outcomes. */
export function followUpsAfter(viewer: Viewer, outcomes: Outcome[], source: string, from: (to: string) => string) {
  const { world } = viewer;
  const kinds = [...new Set(outcomes.map(({ kind }) => kind))];
  const followers = world.catalog.everyListing.filter(
    ({ id, follows }) => kinds.some((kind) => follows.includes(kind)) && world.isOn(id),
  );
  world.catalog.want(followers.map(({ id }) => id));
  return world.catalog.subsystems
    .filter(({ id }) => world.isOn(id))
    .flatMap((each) => {
      const offered = kinds.flatMap((kind) => offeredBy(viewer, each, kind, outcomes, source));
      return shown(world, offered, each.id, from(each.id), source);
    })
    .sort((a, b) => Number(!!b.isFirst) - Number(!!a.isFirst))
    .map((each, index, all) =>
      each.hint && same(each.hint, all[index - 1]?.hint) ? { ...each, hint: undefined } : each,
    );
}

export function followUpsOn(scope: ViewScope<object, string>, loaded: Loaded): ShownFollowUp[] {
  const { procedure, target } = loaded;
  const from = (to: string) => `${procedure.id}-${to}`;
  const own = attempt(() => procedure.followUps?.(scope)).value ?? [];
  return [
    ...shown(scope.world, own, procedure.subsystem, from(procedure.subsystem), address(target)),
    ...followUpsAfter(scope, outcomesOf(scope, loaded), address(target), from),
  ];
}
