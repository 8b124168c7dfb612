const OTHERS_BETWEEN = 2;

/** How many more people must post before `who` may again. `posts` are their authors, oldest first. */
export function othersAwaited(players: readonly string[], posts: readonly string[], who: string): number {
  if (!posts.includes(who)) return 0;
  const since = new Set(posts.slice(posts.lastIndexOf(who) + 1));
  return Math.max(0, Math.min(OTHERS_BETWEEN, players.length - 1) - since.size);
}
