import { LIMITS, USER, v, type World } from "../../sdk";
import { inOrder } from "../../sdk/forms";
import { nextAround } from "../../sdk/people";
import { othersAwaited } from "./rules";
import { NO_GLOSS, voiceSchema, type Belief, type Lore } from "./state";

/** Each user's own posts as they are now, and the record's copy of those whose user is gone or unreadable. */
export function beliefsIn(world: World, lore: Lore): Record<string, Belief> {
  const voices = world.users().flatMap(({ id, name }) => {
    const voice = v.safeParse(voiceSchema, world.flags(USER + id));
    return voice.success ? [{ id, author: name.trim().slice(0, LIMITS.name) || "?", posts: voice.output.posts }] : [];
  });
  const kept = Object.entries(lore.beliefs).filter(([, { by }]) => !voices.some(({ id }) => id === by));
  // Keyed by user too, so that nobody can post under the id of another's belief.
  const live = voices.flatMap(({ id, author, posts }) =>
    Object.entries(posts).map(([key, post]) => [`${id}-${key}`.slice(0, 64), { ...post, by: id, author }] as const),
  );
  return Object.fromEntries([...kept, ...live]);
}

/** What everybody knows, oldest first: no passes, and in the GM's wording. */
export function knowledgeIn(world: World, lore: Lore) {
  return inOrder(beliefsIn(world, lore)).flatMap(([id, belief]) => {
    const gloss = lore.glosses[id] ?? NO_GLOSS;
    return belief.text && !gloss.isStruck ? [{ ...belief, ...gloss, id, text: gloss.wording || belief.text }] : [];
  });
}

/** Those at the table, each with how many others must go before they may. */
export function speakersIn(world: World, lore: Lore) {
  const { players, mode, from } = lore.worldbuilding;
  const users = players.flatMap((id) => world.users().find((user) => user.id === id && !user.isGM) ?? []);
  const ids = users.map(({ id }) => id);
  const turns = inOrder(beliefsIn(world, lore)).flatMap(([, belief]) => (belief.serial >= from ? belief : []));
  const next = ids.indexOf(
    nextAround(
      ids,
      turns.map(({ by }) => by),
    ) ?? "",
  );
  const posts = turns.flatMap(({ by, text }) => (text ? by : []));
  return users.map((user, index) => ({
    user,
    toWait: mode === "online" ? othersAwaited(ids, posts, user.id) : (index - next + ids.length) % ids.length,
  }));
}
