import {
  isGM,
  keySchema,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  uuidSchema,
  v,
  type Scope,
  type Tools,
  type Turn,
  type Viewer,
  type World,
} from "../../sdk";
import { entryMoves, name, note, whole } from "../../sdk/forms";
import {
  currentName,
  factOf,
  isKnownTo,
  isOwner,
  isSamePerson,
  isSameText,
  onePerson,
  ownName,
  personNamed,
  personNamedByPlayer,
  spread,
  whoEntries,
  type Person,
} from "../../sdk/people";
import { nightsAgo } from "../../sdk/time";
import { capacities, holding, isOwed, needsTending, renew, standingOf } from "./rules";
import { bondForm, capacitiesForm, kindField, type Bond, type Circle, type Kind } from "./state";

const move = movesOf<Circle>();

export const NEEDED_FACTS = ["strMod", "chaMod", "intimidationBonus"] as const;

export const addForm = v.object({ kind: kindField(), ...whoEntries, note: note() });
export const protectorForm = v.object({ protector: name() });
export const backdateForm = v.object({ weeksAgo: whole(0, 10_000, 0) });

export function capacitiesOf(world: World, uuid: string, circle: Circle) {
  const presence = {
    strMod: factOf(world, uuid, "strMod"),
    chaMod: factOf(world, uuid, "chaMod"),
    intimidationBonus: factOf(world, uuid, "intimidationBonus"),
  };
  return capacities(presence, circle.capacities);
}

function mustHaveRoomToBully(world: World, uuid: string, circle: Circle): void {
  const limit = capacitiesOf(world, uuid, circle).bullied.total;
  if (holding(circle, "bullied", world.clock()).length >= limit) {
    refuse("relationships.refused.tooManyBullied", { name: world.nameOf(uuid) ?? "", limit });
  }
}

/** The bond that is already on record for this person. What is owed can be owed several times over. */
function twinOf(world: World, circle: Circle, kind: Kind, { name, uuid }: Person): Bond | undefined {
  const bonds = Object.values(circle.relationships).filter((bond) => bond.kind === kind && !isOwed(kind));
  return (
    bonds.find((bond) => uuid !== null && bond.uuid === uuid && isSamePerson(bond, { name, uuid })) ??
    bonds.find((bond) => (uuid === null || bond.uuid === null) && isSameText(currentName(world, bond), name))
  );
}

/** A player befriends those of a group whom they know of. With none, the first is refused as any stranger is. */
function knownAmong(viewer: Viewer, people: Person[]): Person[] {
  const known = people.filter(({ uuid }) => uuid !== null && isKnownTo(viewer, uuid));
  return known.length > 0 ? known : people;
}

/** Adds a bond to the circle of the actor `uuid`, or builds the one that is already on record again. */
export function addBond(
  { world, user, newId, log }: Pick<Tools, "world" | "user" | "newId" | "log">,
  uuid: string,
  circle: Circle,
  bond: Person & Pick<Bond, "kind" | "note" | "origins">,
  twin = twinOf(world, circle, bond.kind, bond) ?? null,
): void {
  const clock = world.clock();
  if (bond.uuid === uuid) refuse("relationships.refused.oneself");

  if (bond.kind === "bullied" && !(twin && standingOf(twin, clock) === "holds"))
    mustHaveRoomToBully(world, uuid, circle);
  if (twin) {
    if (twin.protector && !user.isGM) refuse("relationships.refused.protected", { name: twin.name });
    renew(twin, clock);
    twin.uuid ??= bond.uuid;
    twin.settled = false;
    twin.note = [twin.note, bond.note].filter(Boolean).join("\n");
    if (twin.note.length > LIMITS.note) refuse("relationships.refused.noteFull", { name: twin.name });
    twin.origins = [...twin.origins, ...bond.origins];
  } else {
    if (Object.keys(circle.relationships).length >= LIMITS.bonds)
      refuse("relationships.refused.full", { limit: LIMITS.bonds });
    circle.relationships[newId()] = {
      ...bond,
      tendedAt: clock.now,
      byGm: false,
      protector: "",
      theyOwe: false,
      settled: false,
    };
  }
  log(`relationships.log.added.${bond.kind}`, { name: world.nameOf(uuid) ?? "", other: bond.name });
}

const onEntry = entryMoves("bond", (circle: Circle) => circle.relationships);

/** A move on one bond, whose id is the subject. It is logged as `relationships.log.<key>`. */
function onBond<Payload>(
  key: string,
  payload: v.GenericSchema<unknown, Payload>,
  may: (scope: Scope<Circle>, bond: Bond) => boolean,
  make: (bond: Bond, payload: Payload, turn: Turn<Circle>) => void,
) {
  return onEntry(payload, may, (bond, given, turn) => {
    make(bond, given, turn);
    turn.log(`relationships.log.${key}`, { name: ownName(turn), other: bond.name });
  });
}

function tending(kind: "friend" | "bullied", capacity: keyof Circle["capacities"]) {
  return move({
    payload: v.object({ bonds: v.optional(v.array(keySchema), () => []) }),
    may: (scope) => isOwner(scope) && holding(scope.state, kind, scope.world.clock()).length > 0,
    make({ world, target, state, log }, { bonds }) {
      const clock = world.clock();
      const chosen = holding(state, kind, clock).filter(([id]) => bonds.includes(id));
      const limit = capacitiesOf(world, target.uuid, state)[capacity].total;
      if (bonds.length === 0) refuse("relationships.refused.noneTicked");
      if (chosen.length < new Set(bonds).size) refuse("relationships.refused.notHolding");
      if (chosen.length > limit) refuse("relationships.refused.overCapacity", { limit, count: chosen.length });
      for (const [, bond] of chosen) renew(bond, clock);
      log(`relationships.log.tended.${kind}`, {
        name: ownName({ world, target }),
        others: chosen.map(([, bond]) => bond.name),
      });
    },
  });
}

export const moves = {
  add: move({
    payload: v.object({
      ...addForm.entries,
      /** The name is in a player's words, whoever sends it. */
      byPlayer: v.optional(v.boolean(), false),
      /** Someone else of a name that is on the list. Unsaid, that is taken of a name added twice in one moment. */
      isNamesake: v.optional(v.boolean()),
    }),
    may: isOwner,
    make(turn, { kind, note, byPlayer, isNamesake, ...given }) {
      const { world, state } = turn;
      const { uuid } = turn.target;
      const one = needsTending(kind) && !byPlayer ? onePerson(turn, given, Object.values(state.relationships)) : given;
      const people = one.uuid && isKnownTo(turn, one.uuid) ? knownAmong(turn, spread(world, [one])) : [one];
      // Someone may well belong to the group that they befriend.
      for (const who of people.filter((each) => each.uuid !== uuid || people.length === 1)) {
        const person =
          byPlayer && !who.uuid ? personNamedByPlayer(world, who.name, uuid) : personNamed(turn, who, uuid);
        const twin = twinOf(world, state, kind, person) ?? null;
        const isOther = isNamesake ?? (!person.uuid && !twin?.uuid && twin?.tendedAt === world.clock().now);
        const other = { name: person.name, uuid: twin?.uuid === person.uuid ? null : person.uuid };
        addBond(turn, uuid, state, { ...(isOther ? other : person), kind, note, origins: [] }, isOther ? null : twin);
      }
    },
  }),

  maintain: tending("friend", "friends"),
  bully: tending("bullied", "bullied"),

  rebuild: onBond(
    "rebuilt",
    NO_PAYLOAD,
    (scope, bond) =>
      needsTending(bond.kind) &&
      standingOf(bond, scope.world.clock()) !== "holds" &&
      // The GM noted the protector, so only the GM can say that the protection is gone.
      (bond.protector ? isGM(scope) : isOwner(scope)),
    (bond, _, { world, target, state }) => {
      if (bond.kind === "bullied") mustHaveRoomToBully(world, target.uuid, state);
      renew(bond, world.clock());
    },
  ),

  edit: onBond("edited", v.partial(bondForm), isOwner, (bond, changes) => Object.assign(bond, changes)),

  link: onBond(
    "linked",
    v.object({ uuid: v.nullable(uuidSchema) }),
    isOwner,
    (bond, { uuid }, { world, user, target, state }) => {
      if (uuid === null) return void (bond.uuid = null);
      const person = personNamed({ world, user }, { name: "", uuid });
      if (person.uuid === target.uuid) refuse("relationships.refused.oneself");
      const twin = Object.values(state.relationships).find(
        (each) => each !== bond && each.kind === bond.kind && each.uuid !== null && isSamePerson(each, person),
      );
      if (!isOwed(bond.kind) && twin)
        refuse("relationships.refused.twin", { name: twin.name, kind: phrase(`relationships.kinds.${bond.kind}`) });
      Object.assign(bond, person);
    },
  ),

  remove: onBond("removed", NO_PAYLOAD, isOwner, (_, __, { state, subject }) => delete state.relationships[subject]),

  protect: onBond(
    "protected",
    protectorForm,
    (scope, bond) => isGM(scope) && bond.kind === "bullied" && !bond.protector,
    (bond, { protector }) => (bond.protector = protector),
  ),

  backdate: onBond(
    "backdated",
    backdateForm,
    (scope, bond) => isGM(scope) && needsTending(bond.kind),
    (bond, { weeksAgo }, { world }) => {
      const clock = world.clock();
      Object.assign(bond, { tendedAt: nightsAgo(clock, weeksAgo * clock.daysPerWeek), byGm: true });
    },
  ),

  override: move({
    payload: v.partial(capacitiesForm),
    may: isGM,
    make({ state, world, target, log }, overrides) {
      Object.assign(state.capacities, overrides);
      log("relationships.log.overridden", { name: ownName({ world, target }) });
    },
  }),
};
