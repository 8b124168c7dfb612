// Who is who, among all the names that the campaign has met.
import * as v from "valibot";
import { valueAt } from "../engine/change";
import type { Someone } from "../engine/definition/outcomes";
import { keyed } from "../engine/input";
import type { Viewer } from "../engine/view/scope";
import { CAMPAIGN, LIKENESS } from "../engine/world";
import { isSameText, isUnique, personSchema, plainText, unnumbered } from "../parts/people/person";

export const aliasesSchema = v.object({
  aliases: keyed(v.object({ from: personSchema, to: personSchema, isSecret: v.boolean() })),
});
export type Aliases = v.InferOutput<typeof aliasesSchema>;

/** To a player, an NPC under two names is two people, since one may be a disguise. */
function keyFor({ world, user }: Viewer, { name, uuid }: Someone): string {
  const plain = plainText(unnumbered(name));
  // A token or a likeness is its sidebar actor, unless it goes by a name of its own.
  const base = /\.(Actor\.\w+)$/.exec(uuid?.startsWith("Scene.") || uuid?.startsWith(LIKENESS) ? uuid : "")?.[1];
  const own = base ? isSameText(world.nameOf(base) ?? "", unnumbered(name)) && base : isUnique(uuid) && uuid;
  if (!own) return `name ${plain}`;
  return user.isGM || world.actor(own)?.players.length ? own : `${own} ${plain}`;
}

/** Gives the one person behind each name, with a key that is the same for all of their names. */
export function identifying(viewer: Viewer): (person: Someone) => { key: string; person: Someone } {
  const stored = v.safeParse(aliasesSchema, { aliases: valueAt(viewer.world.flags(CAMPAIGN), ["aliases"]) });
  const known = Object.values(stored.success ? stored.output.aliases : {}).filter(
    ({ isSecret }) => viewer.user.isGM || !isSecret,
  );
  const next = new Map(known.map(({ from, to }) => [keyFor(viewer, from), to]));
  const answers = new Map<string, { key: string; person: Someone }>();

  function behind(person: Someone, steps: number): { key: string; person: Someone } {
    const key = keyFor(viewer, person);
    const to = steps > 0 && next.get(key);
    return to ? behind(to, steps - 1) : { key, person };
  }
  return (person) => {
    const asked = `${person.uuid} ${person.name}`;
    const answer = answers.get(asked) ?? behind(person, next.size);
    answers.set(asked, answer);
    return answer;
  };
}
