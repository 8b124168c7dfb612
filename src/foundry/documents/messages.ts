import { valueAt, type Tree } from "../../engine/change";
import { targetAt, type Target } from "../../engine/definition/procedure";
import { refuse, type Word } from "../../engine/phrase";
import { isAmong, isGmsAlone, TABLE, type Audience } from "../../engine/secrets/audience";
import { asStored, FOR_GMS, NOTICE } from "../../engine/secrets/secret-flags";
import type { Store } from "../../engine/world";
import { MODULE } from "../module";
import { inert, say, textOf } from "../words";
import { world } from "../world";
import { flagsOf, homeAt } from "./homes";
import { isByGm, wasGm } from "./trust";
import { uuidOf } from "./uuid";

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
  const procedure = world.catalog.listed(target.procedure);
  if (isByGm(message)) return target;
  // One that is not listed yet may prove to be a check.
  if (!procedure || procedure.lifetime === "check") return target.uuid === message.uuid ? target : undefined;
  const isOwn =
    procedure.lifetime === "record" &&
    !procedure.private &&
    world.actor(target.uuid)?.players.includes(author?.id ?? "");
  return isOwn ? target : undefined;
}

interface Message {
  id: string;
  summary: Word;
  alias?: string;
  audience: Audience;
  flags: Tree;
  rolls?: Roll[];
}

const paragraph = (words: Word) => `<p>${inert(words)}</p>`;

/** Who can read it in chat. */
export function readersOf({ whisper }: ChatMessage.Implementation): Audience {
  return whisper.length === 0 ? TABLE : whisper.flatMap((id) => (id && game.users.has(id) && !wasGm(id) ? id : []));
}

/** Every browser receives a whisper, so the words of one to the GMs are a secret flag, and its content says nothing. */
export async function createMessage({ id, summary, alias, audience, flags, rolls = [] }: Message): Promise<void> {
  const isSecret = isGmsAlone(audience);
  const data = {
    _id: id,
    content: paragraph(isSecret ? FOR_GMS : summary),
    speaker: { alias: alias ?? say({ key: "core.title" }) },
    whisper: world.users().flatMap((user) => (audience !== TABLE && isAmong(user, audience) ? user.id : [])),
    // Everyone is shown that a whisper with rolls exists.
    rolls: audience === TABLE ? rolls : [],
    flags: { [MODULE]: asStored(world, { ...flags, ...(isSecret && { [NOTICE]: say(summary) }) }) },
  };
  if (!(await ChatMessage.create(data, { keepId: true }))) refuse("core.refused.vetoed");
}

/** Its words, as far as this browser can read them. */
export function summaryOf(message: ChatMessage.Implementation): string {
  const notice = valueAt(world.flags(uuidOf(message)), [NOTICE]);
  return typeof notice === "string" ? notice : textOf(message.content).trim();
}

export function isOurWhisper(message: ChatMessage.Implementation): boolean {
  return MODULE in message.flags && isByGm(message) && isGmsAlone(readersOf(message));
}

/** Brings it under the current key, and with it the words that an earlier release wrote in the open. */
export async function sweepWhisper(store: Store, message: ChatMessage.Implementation): Promise<void> {
  await store.write(uuidOf(message), [{ path: [NOTICE], after: summaryOf(message) }]);
  if (textOf(message.content) !== say(FOR_GMS)) await message.update({ content: paragraph(FOR_GMS) });
}

export async function makePublic(uuid: string, summary: Word): Promise<void> {
  const message = homeAt(uuid);
  if (!(message instanceof ChatMessage)) refuse("core.refused.gone");
  await message.update({ content: paragraph(summary), whisper: [], blind: false });
}
