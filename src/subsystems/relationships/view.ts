import { actsFor, phrase, valueAt, type Phrase, type ViewScope } from "../../sdk";
import { controls, tallyView } from "../../sdk/forms";
import { actorView, BOND_ICONS, factsView, isOwner, knownView, ownName } from "../../sdk/people";
import { deadlineView, weekOf, type Clock } from "../../sdk/time";
import type { CircleMove } from "./circle";
import { addForm, backdateForm, capacitiesOf, NEEDED_FACTS, protectorForm } from "./moves";
import { holding, isAboutToLapse, isOwed, needsTending, standingOf, weeksLeft } from "./rules";
import { bondForm, ID, KINDS, type Bond, type Circle, type Kind } from "./state";

export function timeLeft(bond: Bond, clock: Clock): Phrase {
  const count = weeksLeft(bond, clock);
  return count === 0 ? phrase("relationships.lastWeek") : phrase("relationships.weeksLeft", { count });
}

function bondView({ world, target, offer }: ViewScope<Circle, CircleMove>, id: string, bond: Bond) {
  const clock = world.clock();
  const standing = standingOf(bond, clock);
  const isCounting = needsTending(bond.kind) && standing === "holds";

  const edit = offer("edit", id);
  const backdate = offer("backdate", id);
  const fields = edit && controls(ID, bondForm, bond, edit);
  const weeksAgo = Math.max(0, weekOf(clock) - weekOf(clock, bond.tendedAt));
  return {
    id,
    person: knownView(world, bond),
    note: bond.note,
    byGm: bond.byGm,
    isFaded: standing !== "holds",
    status:
      standing === "holds"
        ? isOwed(bond.kind) &&
          phrase(bond.theyOwe ? "relationships.owes.them" : "relationships.owes.us", {
            name: ownName({ world, target }),
          })
        : phrase(`relationships.standing.${standing}`, { protector: bond.protector }),
    deadline:
      isCounting &&
      deadlineView(
        timeLeft(bond, clock),
        weeksLeft(bond, clock) + 1,
        clock.weeksPerMoon + 1,
        isAboutToLapse(bond, clock),
      ),
    fields: fields && [
      ...(bond.uuid === null ? [fields.name] : []),
      fields.note,
      ...(isOwed(bond.kind) ? [fields.theyOwe] : []),
      ...(needsTending(bond.kind) ? [] : [fields.settled]),
      ...(backdate ? [controls(ID, backdateForm, { weeksAgo }, backdate).weeksAgo] : []),
    ],
    link: offer("link", id),
    unlink: bond.uuid === null ? undefined : offer("link", id, { uuid: null }),
    namesake: !isOwed(bond.kind) && offer("add", "", { kind: bond.kind, name: bond.name, isNamesake: true }),
    rebuild: offer("rebuild", id),
    protect: offer("protect", id),
    protector: controls(ID, protectorForm).protector,
    remove: offer("remove", id),
  };
}

function groupView(scope: ViewScope<Circle, CircleMove>, kind: Kind, capacity: number) {
  const { world, state, offer } = scope;
  const clock = world.clock();
  const held = holding(state, kind, clock);
  const faded = Object.entries(state.relationships).filter(
    ([, bond]) => bond.kind === kind && standingOf(bond, clock) !== "holds",
  );
  const tend = needsTending(kind) ? offer(kind === "friend" ? "maintain" : "bully") : undefined;
  const isDue = (bond: Bond) => weeksLeft(bond, clock) < clock.weeksPerMoon;
  return {
    kind,
    icon: BOND_ICONS[kind],
    count: held.length,
    tend,
    capacity,
    bonds: [
      // The most neglected are ticked, as many as one action covers.
      ...held.map(([id, bond], index) => ({
        ...bondView(scope, id, bond),
        tick: tend && { isOn: index < capacity && isDue(bond) },
      })),
      ...faded.map(([id, bond]) => bondView(scope, id, bond)),
    ],
  };
}

/** The bonds that others have to this person. An NPC's are the GM's to know. */
function knownTo({ world, user, target }: ViewScope<Circle, CircleMove>) {
  const isShown = (uuid: string) => actsFor(world, user, uuid) || !!world.actor(uuid)?.players.length;
  return world.holders().flatMap((uuid) => {
    const stored = valueAt(world.flags(uuid), ["relationships"]);
    const bonds = Object.values<unknown>({ ...(stored ?? {}) }).filter(
      (bond) => valueAt(bond, ["uuid"]) === target.uuid,
    );
    return (bonds.length > 0 && isShown(uuid) && !world.actor(uuid)?.original ? bonds : []).map((bond) => ({
      person: actorView(world, uuid),
      kind: phrase(`relationships.option.kind.${String(valueAt(bond, ["kind"]))}`),
    }));
  });
}

export function circleAdvice(scope: ViewScope<Circle, CircleMove>): Phrase {
  if (!isOwner(scope)) return phrase("relationships.advice.watch");
  const [bonds, clock] = [Object.values(scope.state.relationships), scope.world.clock()];
  if (bonds.some((bond) => isAboutToLapse(bond, clock))) return phrase("relationships.advice.tend");
  const hasLapsed = bonds.some((bond) => standingOf(bond, clock) === "lapsed");
  return phrase(hasLapsed ? "relationships.advice.rebuild" : "relationships.advice.add");
}

export function circleView(scope: ViewScope<Circle, CircleMove>) {
  const { world, target, state, offer } = scope;
  const { friends, bullied } = capacitiesOf(world, target.uuid, state);
  return {
    person: actorView(world, target.uuid),
    facts: factsView(scope, target.uuid, NEEDED_FACTS),
    capacities: [
      tallyView(phrase("relationships.field.friends"), friends, offer("override"), "friends"),
      tallyView(phrase("relationships.field.bullied"), bullied, offer("override"), "bullied"),
    ],
    groups: KINDS.map((kind) => groupView(scope, kind, (kind === "friend" ? friends : bullied).total)).filter(
      ({ bonds }) => bonds.length > 0,
    ),
    knownTo: knownTo(scope),
    add: offer("add", "", { isNamesake: false }),
    addFields: controls(ID, addForm),
  };
}
