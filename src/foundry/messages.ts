import { valueAt, type Tree } from "../engine/change";
import { refuse, type Word } from "../engine/phrase";
import { targetAt, type Target } from "../engine/procedure";
import { flagsOf } from "./documents";
import { MODULE } from "./module";
import { isByGm } from "./trust";
import { inert, say } from "./words";
import { world } from "./world";

export const WELCOME = "welcome";

/** What a message says that it is a card of. Anyone can write this. */
export function pointerOf(message: ChatMessage.Implementation): string | undefined {
  const card = valueAt(flagsOf(message), ["card"]);
  return typeof card === "string" ? card : undefined;
}

/** The pointer, if its author had the right: a GM, a record's owner, or anyone for a check on that very message. */
export function rightfulCard(message: ChatMessage.Implementation): Target | undefined {
  const pointer = pointerOf(message);
  const { author } = message;
  if (pointer === undefined) return undefined;
  const target = targetAt(pointer);
  const procedure = world.catalog.procedures.find(({ id }) => id === target.procedure);
  if (isByGm(message)) return target;
  if (procedure?.lifetime === "check") return target.uuid === message.uuid ? target : undefined;
  const isOwn =
    procedure?.lifetime === "record" &&
    !procedure.private &&
    world.actor(target.uuid)?.players.includes(author?.id ?? "");
  return isOwn ? target : undefined;
}

interface Message {
  id: string;
  summary: Word;
  alias?: string;
  secret: boolean;
  flags: Tree;
  rolls?: Roll[];
}

export async function createMessage({ id, summary, alias, secret, flags, rolls = [] }: Message): Promise<void> {
  const data = {
    _id: id,
    content: `<p>${inert(summary)}</p>`,
    speaker: { alias: alias ?? say({ key: "core.title" }) },
    whisper: secret ? game.users.filter(({ isGM }) => isGM).map((user) => user.id) : [],
    // Everyone is shown that a whisper with rolls exists.
    rolls: secret ? [] : rolls,
    flags: { [MODULE]: flags },
  };
  if (!(await ChatMessage.create(data, { keepId: true }))) refuse("core.refused.vetoed");
}
