import * as v from "valibot";
import type { Link } from "../engine/catalog";
import { entryAt } from "../engine/change";
import { recordOf } from "../engine/load";
import { phrase, refuse } from "../engine/phrase";
import { movesOf, type Scope, type Turn } from "../engine/procedure";
import { actsFor } from "../engine/world";
import { currentName, personNamed, whoEntries, type Person } from "../parts/person";
import { toldWithAll } from "../subsystems/carousing/morning-moves";
import { night } from "../subsystems/carousing/night";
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
  addBond(turn, uuid, record, { ...personNamed(turn, who, uuid), kind, note, origins: [origin] });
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
      make: (turn, who) => recordBond(turn, turn.subject, who),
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
export const carousingRelationships = toldWithAll.fit(link, recordNamed);
