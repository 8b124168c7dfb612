import {
  actsFor,
  entryAt,
  loadTarget,
  movesOf,
  phrase,
  refuse,
  v,
  type Scope,
  type Turn,
  type ViewScope,
} from "../../sdk";
import {
  BOND_ICONS,
  bonds,
  currentName,
  isSameText,
  onePerson,
  personNamed,
  whoEntries,
  type Occasioned,
  type Person,
} from "../../sdk/people";
import type { NightMove } from "./night";
import { revellerAt } from "./party-moves";
import { nightSchema, type Night } from "./state";
import { nameIn } from "./suggestions";

/*
 * A boon or trouble that is about someone can be written straight into the reveller's relationships.
 */

const MATCHES: Record<string, Exclude<Occasioned["kind"], "bullied" | "favour">> = {
  "boon cups": "friend",
  "trouble cups": "obligation",
  "trouble pentacles": "debt",
  "trouble swords": "enemy",
};

function matchFor({ world, target, state }: Scope<Night>, id: string) {
  const [keeper, fortune] = [bonds.in(world), entryAt(state.fortunes, id)];
  if (!keeper || !fortune || state.turn !== null) return undefined;
  const [kind, uuid] = [MATCHES[`${fortune.kind} ${fortune.suit}`], revellerAt(state, fortune.seat)?.uuid];
  if (!kind || !uuid) return undefined;
  const bond = { kind, uuid, origin: `${target.uuid} ${id}`, key: `${kind}-${id}-${target.uuid.split(".")[1]}` };
  const made = keeper.find(world, bond);
  return made === undefined ? undefined : { ...bond, keeper, made };
}

function recordBond(turn: Turn<Night>, id: string, who: Person): void {
  const match = matchFor(turn, id) ?? refuse("core.refused.notNow");
  match.keeper.record(turn, match, personNamed(turn, who, match.uuid), turn.state.tales[id]?.meaning ?? "");
}

export function recordNamed(turn: Turn<Night>, id: string): void {
  const [match, name] = [matchFor(turn, id), nameIn(turn.state.tales[id])];
  if (match && !match.made && name) recordBond(turn, id, { name, uuid: null });
}

/** A bond goes by its boon or trouble: it takes its new words, and goes if that is no longer about it. */
export function followFortunes(turn: Turn<Night>): void {
  const before = v.parse(nightSchema, loadTarget(turn.world, turn.target).state);
  for (const id of Object.keys(before.fortunes)) {
    const match = matchFor({ ...turn, state: before }, id);
    if (!match?.made) continue;
    const [was, now] = [before.tales[id], turn.state.tales[id]];
    const named = nameIn(was);
    const isWrittenOut = named && isSameText(named, match.made.name) && !now?.meaning.includes(named);
    const stands = matchFor(turn, id)?.kind === match.kind && !isWrittenOut;
    if (!stands || was?.meaning !== now?.meaning)
      match.keeper.retell(turn, match, was?.meaning ?? "", stands ? (now?.meaning ?? "") : null);
  }
}

export const bond = movesOf<Night>()({
  payload: v.object(whoEntries),
  subject: "fortune",
  may(scope, id) {
    const match = matchFor(scope, id);
    return match !== undefined && !match.made && actsFor(scope.world, scope.user, match.uuid);
  },
  make(turn, who) {
    const isFriend = matchFor(turn, turn.subject)?.kind === "friend";
    const suggested = { name: nameIn(turn.state.tales[turn.subject]) ?? "", uuid: null };
    recordBond(turn, turn.subject, isFriend ? onePerson(turn, who, [suggested]) : who);
  },
});

export function bondView(scope: ViewScope<Night, NightMove>, id: string) {
  const [match, offer] = [matchFor(scope, id), scope.offer("bond", id)];
  if (!match || !(match.made || offer)) return undefined;
  const { kind, made } = match;
  const name = nameIn(scope.state.tales[id]);
  return {
    offer,
    named: name && { send: scope.offer("bond", id, { name }), label: phrase(`carousing.bond.named.${kind}`, { name }) },
    icon: BOND_ICONS[kind],
    label: phrase(`carousing.bond.offer.${kind}`),
    made: made && phrase(`carousing.bond.made.${kind}`, { name: currentName(scope.world, made) }),
  };
}
