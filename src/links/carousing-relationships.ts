import * as v from "valibot";
import type { Link } from "../engine/catalog";
import { entryAt } from "../engine/change";
import { LIMITS } from "../engine/limits";
import { load, recordOf } from "../engine/load";
import { phrase, refuse } from "../engine/phrase";
import { movesOf, type Scope, type Turn } from "../engine/procedure";
import { actsFor } from "../engine/world";
import { onePerson } from "../parts/names";
import { currentName, isSameText, personNamed, whoEntries, type Person } from "../parts/person";
import { toldWithAll } from "../subsystems/carousing/morning-moves";
import { afterEachMove, night } from "../subsystems/carousing/night";
import { revellerAt } from "../subsystems/carousing/party-moves";
import type { Night } from "../subsystems/carousing/state";
import { nameIn } from "../subsystems/carousing/suggestions";
import { circle } from "../subsystems/relationships/circle";
import { addBond } from "../subsystems/relationships/moves";
import { ID, type Kind } from "../subsystems/relationships/state";
import { KIND_ICONS } from "../subsystems/relationships/view";

const MATCHES: Record<string, Kind> = {
  "boon cups": "friend",
  "trouble cups": "obligation",
  "trouble pentacles": "debt",
  "trouble swords": "enemy",
};

function matchFor({ world, target, state }: Scope<Night>, id: string) {
  const fortune = entryAt(state.fortunes, id);
  if (!fortune || state.turn !== null) return undefined;
  const kind = MATCHES[`${fortune.kind} ${fortune.suit}`];
  const uuid = revellerAt(state, fortune.seat)?.uuid;
  const bonds = kind && uuid ? recordOf(world, circle, uuid)?.relationships : undefined;
  if (!kind || !uuid || !bonds) return undefined;
  const origin = `${target.uuid} ${id}`;
  return {
    kind,
    uuid,
    origin,
    made: Object.values(bonds).find((bond) => bond.kind === kind && bond.origins.includes(origin)),
  };
}

function recordBond(turn: Turn<Night>, id: string, who: Person): void {
  const { kind, uuid, origin } = matchFor(turn, id) ?? refuse("core.refused.notNow");
  const note = turn.state.tales[id]?.meaning ?? "";
  const record = turn.edit(circle, uuid) ?? refuse("core.refused.gone");
  const key = keyFor(turn, id, kind);
  const newId = () => (record.relationships[key] ? turn.newId() : key);
  addBond({ ...turn, newId }, uuid, record, { ...personNamed(turn, who, uuid), kind, note, origins: [origin] });
}

/** Its key tells a bond that a boon or trouble made from one that it only renewed. */
function keyFor({ target }: Scope<Night>, id: string, kind: Kind): string {
  return `${kind}-${id}-${target.uuid.split(".")[1]}`;
}

/** A note with the lines that were told replaced. One that has been rewritten since is left alone. */
function retold(note: string, was: string, now: string): string {
  const lines = `\n${note}\n`;
  if (!was) return !now || lines.includes(`\n${now}\n`) ? note : `${note}\n${now}`.trim();
  return lines.replace(`\n${was}\n`, () => (now ? `\n${now}\n` : "\n")).trim();
}

/** A bond goes by its boon or trouble: it takes its new words, and goes if that is no longer about it. */
function followFortune(turn: Turn<Night>, before: Night, id: string): void {
  const { world, state } = turn;
  const match = matchFor({ ...turn, state: before }, id);
  if (!match?.made) return;
  const { kind, uuid, origin } = match;
  const relationships = turn.edit(circle, uuid)?.relationships ?? {};
  const [key, bond] =
    Object.entries(relationships).find(([, each]) => each.kind === kind && each.origins.includes(origin)) ?? [];
  if (!key || !bond) return;

  const [was, now] = [before.tales[id], state.tales[id]];
  const named = nameIn(was);
  const isWrittenOut = named && isSameText(named, bond.name) && !now?.meaning.includes(named);
  const stands = matchFor(turn, id)?.kind === kind && !isWrittenOut;
  if (stands && was?.meaning === now?.meaning) return;
  const note = retold(bond.note, was?.meaning ?? "", stands ? (now?.meaning ?? "") : "");
  if (note.length <= LIMITS.note) bond.note = note;
  if (stands) return;

  bond.origins = bond.origins.filter((each) => each !== origin);
  const isGone = key === keyFor(turn, id, kind) && !bond.note && bond.origins.length === 0;
  if (isGone) delete relationships[key];
  const names = { name: world.nameOf(uuid) ?? "", other: bond.name };
  turn.log(isGone ? "links.bond.withdrawn" : "links.bond.kept", names);
}

function followFortunes(turn: Turn<Night>): void {
  const before = load(turn.world, night, turn.target.uuid).state;
  for (const id of Object.keys(before.fortunes)) followFortune(turn, before, id);
}

function recordNamed(turn: Turn<Night>, id: string): void {
  const [match, name] = [matchFor(turn, id), nameIn(turn.state.tales[id])];
  if (match && !match.made && name) recordBond(turn, id, { name, uuid: null });
}

const link: Link<Night> = {
  id: "carousing-relationships",
  from: night,
  to: ID,
  moves: {
    bond: movesOf<Night>()({
      payload: v.object(whoEntries),
      may(scope, id) {
        const match = matchFor(scope, id);
        return match !== undefined && !match.made && actsFor(scope.world, scope.user, match.uuid);
      },
      make(turn, who) {
        const isFriend = matchFor(turn, turn.subject)?.kind === "friend";
        const suggested = { name: nameIn(turn.state.tales[turn.subject]) ?? "", uuid: null };
        recordBond(turn, turn.subject, isFriend ? onePerson(turn, who, [suggested]) : who);
      },
    }),
  },
  view(sight, id) {
    const match = matchFor(sight, id);
    const offer = sight.offer("bond", id);
    if (!match || !(match.made || offer)) return undefined;
    const { kind, made } = match;
    const name = nameIn(sight.state.tales[id]);
    return {
      id,
      offer,
      named: name && { send: sight.offer("bond", id, { name }), label: phrase(`links.bond.named.${kind}`, { name }) },
      icon: KIND_ICONS[kind],
      label: phrase(`links.bond.offer.${kind}`),
      made: made && phrase(`links.bond.made.${kind}`, { name: currentName(sight.world, made) }),
    };
  },
};

/** A boon or trouble that is about someone can be written straight into the reveller's relationships. */
export const carousingRelationships = afterEachMove.fit(toldWithAll.fit(link, recordNamed), followFortunes);
