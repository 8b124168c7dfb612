// What a chain has come to, as results on the board.
import type { Phrase } from "../../sdk";
import type { Person } from "../../sdk/people";
import type { Roll } from "../definition/schema";
import { hasSecrets } from "../definition/secrecy";
import { allOf, dropAll, resultsIn, type Entry } from "./board";
import { Chain, type Frame, type Hands } from "./chain";
import { makeRoll } from "./resolve";
import { isUnseen, type Sitting } from "./sitting";

const RESULTS_KEPT = 12;

/** What an action has done, for its host to log and show. */
export interface Done {
  chain?: Chain;
  /** Those who have rolled. */
  rollers?: Person[];
  line?: Phrase;
  isSecret?: boolean;
}

export const chainFor = (sitting: Sitting, hands: Hands, serial = (resultsIn(sitting.board).at(-1)?.serial ?? 0) + 1) =>
  new Chain(sitting, hands, serial);

export function frameFor({ world, seats, company }: Sitting, rollers: readonly Person[]): Frame {
  const unseen = seats ? [] : rollers.filter((who) => isUnseen(world, who));
  const isSecret =
    unseen.length > 0 &&
    (unseen.length === rollers.length || unseen.some(({ uuid }) => world.actor(uuid ?? "")?.isHidden));
  return { rollers: company ?? seats ?? rollers, subjects: rollers, words: {}, isSecret };
}

/** Adds a chain's parts to its result. Where anything could be secret, the GM's copy is always written, so that it tells nothing. */
export function written(chain: Chain, frame: Frame, rollers: readonly Person[]): Done {
  const { sitting, parts, serial } = chain;
  const { board, definition } = sitting;
  const open = parts.filter(({ isSecret }) => !isSecret);
  const earlier = allOf(board, "result").filter((each) => each.serial === serial);
  for (const isSecret of [true, false]) {
    const isWanted = isSecret
      ? hasSecrets(definition) || open.length < parts.length
      : open.length > 0 || !frame.isSecret;
    let result = earlier.find((each) => each.isSecret === isSecret);
    if (!result && !isWanted) continue;
    if (!result)
      chain.keep(
        board,
        (result = {
          kind: "result",
          serial,
          rollers: [...rollers],
          parts: isSecret ? [...(earlier[0]?.parts ?? [])] : [],
          answer: "",
          isSecret,
        }),
      );
    result.parts.push(...(isSecret ? parts : open));
  }
  const isOld = (each: Entry) =>
    (each.kind === "result" ? each.serial : each.kind === "choice" ? each.result : Infinity) <=
    serial - Math.max(RESULTS_KEPT, sitting.seats?.length ?? 0);
  dropAll(board, isOld);
  return { chain };
}

export async function rolled(
  sitting: Sitting,
  hands: Hands,
  roll: Roll,
  rollers: Person[],
  isSecret = false,
): Promise<Done> {
  const [chain, usual] = [chainFor(sitting, hands), frameFor(sitting, rollers)];
  // Players are not told that the GM has rolled what they cannot roll.
  const frame = {
    ...usual,
    isSecret: usual.isSecret || isSecret || (roll.isSecret && !(sitting.definition.isForPlayers && roll.hasButton)),
  };
  await makeRoll(chain, frame, roll, rollers);
  return { ...written(chain, frame, rollers), rollers };
}
