import type { ActorInfo, Face } from "../../engine/world";
import { changed, FACES, noteRead, TOKENS } from "../changes";
import { originalOf } from "./shapes";

const PICTURE = /^data:image\/|^[^*]+\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(\?.*)?$/i;

/** By actor id, and for one who is transformed by the original's. Kept, since every painting asks, and few updates change it. */
let linked: Map<string | null, TokenDocument.Implementation[]> | undefined;

function linkedTo(actor: Actor.Implementation): TokenDocument.Implementation[] {
  linked ??= Map.groupBy(
    game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actorLink }) => actorLink)),
    ({ actor }) => (actor && (originalOf(actor) ?? actor).id) ?? null,
  );
  return linked.get(actor.id) ?? [];
}

/** For a token or a scene. Without `changes`, it has come or gone. */
export function facesChanged(changes?: object): void {
  const matters = ["name", "texture", "hidden", "actorId", "actorLink", "active", "tokens"];
  if (changes && !matters.some((key) => key in changes)) return;
  linked = undefined;
  changed(FACES, TOKENS);
}

/** A video or a wildcard is no picture to show. */
export function pictureAt(path: string | null | undefined): string | null {
  return path && path !== CONST.DEFAULT_TOKEN && PICTURE.test(path) ? path : null;
}

function tokenFace(
  actor: Actor.Implementation,
  token: { name?: string | null; texture: { src?: string | null } },
): Face {
  const name = token.name?.trim() || actor.name;
  return { name, img: pictureAt(token.texture.src) ?? (name === actor.name ? pictureAt(actor.img) : null) };
}

/** What a new token of it would show. */
export const prototypeFace = (actor: Actor.Implementation) => tokenFace(actor, actor.prototypeToken);

/** What the table knows an actor by: its token, unless it is a player's own. A portrait shows only under the true name. */
export function facesOf(actor: Actor.Implementation, isPlayed: boolean): Face & Pick<ActorInfo, "faces" | "isHidden"> {
  noteRead(FACES);
  const own = { name: actor.name, img: pictureAt(actor.img) };
  const faceOf = (token: Parameters<typeof tokenFace>[1]) => tokenFace(actor, token);

  const placed = actor.token ? [actor.token] : linkedTo(actor);
  const here = placed.filter(({ parent }) => parent?.active);
  const tokens = here.length > 0 || (isPlayed && !actor.token) ? here : placed;
  // A disguise first, since it is the safer guess.
  const worn = tokens
    .toSorted(
      (a, b) => Number(a.hidden) - Number(b.hidden) || Number(a.name === own.name) - Number(b.name === own.name),
    )
    .map(faceOf);
  const face = isPlayed && !actor.token ? own : (worn[0] ?? faceOf(actor.prototypeToken));
  return {
    ...face,
    faces: [face, ...placed.map(faceOf), faceOf(actor.prototypeToken), own],
    isHidden: tokens.length > 0 && tokens.every(({ hidden }) => hidden),
  };
}
