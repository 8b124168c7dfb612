import { depthOf, originalIdOf } from "../../systems/people";

/** Whom a transformed copy is of. A token that is transformed stays the same actor. */
export function originalOf(actor: Actor.Implementation): Actor.Implementation | undefined {
  const id = actor.isToken ? undefined : originalIdOf(actor);
  return id === undefined || id === actor.id ? undefined : game.actors.get(id);
}

/** The copy that stands on the map for a transformed actor, or else the actor. */
export function shapeOf(actor: Actor.Implementation): Actor.Implementation {
  const copies = actor.isToken ? [] : game.actors.filter((each) => depthOf(each) > 0 && originalOf(each) === actor);
  return copies.toSorted((a, b) => depthOf(b) - depthOf(a))[0] ?? actor;
}
