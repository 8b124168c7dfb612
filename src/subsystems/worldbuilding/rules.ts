const OTHERS_BETWEEN = 2;

/** How many more people must post before `who` may again. `posts` are their authors, oldest first. */
export function othersAwaited(players: readonly string[], posts: readonly string[], who: string): number {
  if (!posts.includes(who)) return 0;
  const since = new Set(posts.slice(posts.lastIndexOf(who) + 1));
  return Math.max(0, Math.min(OTHERS_BETWEEN, players.length - 1) - since.size);
}

/** Around the table: whoever sits after the last of these players to have spoken or passed. */
export function nextAround(players: readonly string[], turns: readonly string[]): string | undefined {
  const last = turns.findLast((who) => players.includes(who));
  return players[last === undefined ? 0 : (players.indexOf(last) + 1) % players.length];
}
