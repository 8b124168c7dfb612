import { hashOf, type Scope } from "../../sdk";
import { SUITS } from "../../sdk/dice";
import { fortuneLists } from "./house-rules";
import type { Fortune, Night, Tale } from "./state";

/*
 * Each night goes through each list in an order of its own. A boon or trouble stores only its place in that order:
 * the words are looked up in the GM's view, and reach the state when they are told.
 */

/** Single square brackets, so neither Foundry's `[[1d6]]` nor its `@UUID[…]`. */
const NAME = /(?<![\w[])\[([^[\]]+)\](?!\])/;

/** A row of a list as the table reads it, and the name that it has in square brackets. */
export function readRow(row: string): { text: string; name: string | undefined } {
  return { text: row.replace(NAME, "$1"), name: NAME.exec(row)?.[1]?.trim() };
}

export function listFor(fortune: Fortune): string | undefined {
  const { kind } = fortune;
  const suit = fortune.suit ?? fortune.suggestedSuit;
  return suit ? `${kind}-${suit}` : undefined;
}

/** Whether the GM wrote or reworded it, so that no suggestion may replace it. */
export function isOwnWords(tale: Tale | undefined): boolean {
  return Boolean(tale?.meaning) && tale?.meaning !== readRow(tale?.row ?? "").text;
}

/** Whom a told suggestion was about, unless the GM has written them out of it. */
export function nameIn(tale: Tale | undefined): string | undefined {
  const { name } = readRow(tale?.row ?? "");
  return name && tale?.meaning.includes(name) ? name : undefined;
}

/** For one view or one move, in which each list is put in order only once. */
export function suggestionsOf({ world, target, state }: Scope<Night>) {
  const orders = new Map<string, string[]>();

  function inOrder<Item>(items: readonly Item[], name: string): Item[] {
    return items
      .map((item, index) => ({ item, lot: hashOf(`${target.uuid} ${name} ${index}`) }))
      .sort((a, b) => (a.lot < b.lot ? -1 : 1))
      .map(({ item }) => item);
  }

  function rowsOf(list: string): string[] {
    const rows = orders.get(list) ?? inOrder(fortuneLists.rows(world, list), list);
    orders.set(list, rows);
    return rows;
  }

  /** A RollTable cannot be looked at beforehand: it is rolled by the click that tells it. */
  function isRolled(fortune: Fortune): boolean {
    const list = listFor(fortune);
    return list !== undefined && fortuneLists.hasTable(world, list);
  }

  function rowFor(fortune: Fortune): string | undefined {
    const list = listFor(fortune);
    if (!list || fortune.suggestion === undefined || isRolled(fortune)) return undefined;
    const row = rowsOf(list)[fortune.suggestion];
    return row === undefined || state.toldRows.includes(row) ? undefined : row;
  }

  /** Gives it the next that is neither told nor on offer. Those passed over return only when the list has run out. */
  function dealInSuit(fortune: Fortune): boolean {
    const list = listFor(fortune);
    if (!list || isRolled(fortune)) return false;
    const held = Object.values(state.fortunes).flatMap((each) => (listFor(each) === list ? [each.suggestion] : []));
    const free = rowsOf(list).flatMap((row, place) =>
      held.includes(place) || state.toldRows.includes(row) ? [] : place,
    );
    const next = free.find((place) => place > (state.lastSuggested[list] ?? -1)) ?? free[0];
    if (next !== undefined) state.lastSuggested[list] = fortune.suggestion = next;
    return next !== undefined;
  }

  /** One with no suit is dealt from any list that has something left, and failing that is offered a RollTable. */
  function deal(fortune: Fortune): boolean {
    if (dealInSuit(fortune)) return true;
    if (fortune.suit) return false;
    const trials = inOrder(SUITS, `${fortune.seat} ${fortune.kind} ${fortune.card}`).map((suggestedSuit) => ({
      ...fortune,
      suggestedSuit,
    }));
    const found = trials.find(dealInSuit) ?? trials.find(isRolled);
    Object.assign(fortune, found);
    return found !== undefined;
  }

  /** The boons and troubles that have a suggestion, and nothing told yet. */
  function untold() {
    return Object.entries(state.fortunes).flatMap(([id, fortune]) => {
      const row = state.tales[id]?.meaning ? undefined : rowFor(fortune);
      return row === undefined ? [] : { id, fortune, row };
    });
  }

  return { isRolled, rowFor, deal, untold };
}
export type Suggestions = ReturnType<typeof suggestionsOf>;

/** After any move, since many can bring the morning, or a boon or trouble. */
export function suggestForUntold(scope: Scope<Night>): void {
  const { turn, fortunes, tales } = scope.state;
  if (turn !== null) return;
  const { rowFor, deal } = suggestionsOf(scope);
  for (const [id, fortune] of Object.entries(fortunes)) {
    if (!tales[id]?.meaning && rowFor(fortune) === undefined) deal(fortune);
  }
}
