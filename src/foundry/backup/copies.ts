// The referee's own copies: when one is taken, and what is done when something that it holds has gone.
import pLimit from "p-limit";
import type { Backup } from "../../backup/file";
import { countOf, goneSince, NOTHING, stillGone, together, type Gone } from "../../backup/gone";
import { withLandmark, type Copy } from "../../backup/ring";
import { same, valueAt } from "../../engine/change";
import { targetAt } from "../../engine/definition/procedure";
import { TIME } from "../../engine/moves/effect-kinds";
import { phrase, refuse, type Phrase } from "../../engine/phrase";
import { GMS } from "../../engine/secrets/audience";
import { isLive } from "../../engine/storage/load";
import { CATALOG, changed, noteRead, onChanges, PACKS, PLAYS, SELECTION, TABLES, TARGETS } from "../changes";
import { createMessage, pointerOf } from "../documents/messages";
import { fetched } from "../loading";
import { referee } from "../referee/referee";
import { explain, notify } from "../words";
import { world } from "../world";
import { snapshot } from "./gather";
import { addCopy, openShelf, saveIndex, standingCopy, type Shelf } from "./shelf";

/** What the card that offers to bring things back points to. */
export const GONE = "gone";
const COPIES = "copies";
const UNCOPIED = [COPIES, SELECTION, TARGETS, TABLES, TIME, CATALOG, PACKS];

const QUIET = 3000;
const LONGEST_WAIT = 30_000;
/** A large campaign is copied less often, so that copies never take more than this of the GM's line. */
const BYTES_PER_MS = 20;
const AFTER_FAILURE = 60_000;

interface Keeping {
  /** As it is on the server, once that has answered. */
  shelf?: Shelf;
  /** What the world is compared with. It is kept here too, for a host that takes no files. */
  standing?: Backup;
  unsaved?: Backup;
  gone: Gone;
  isLandmarkDue?: boolean;
  /** The GM has changed the world on purpose, or decided on a loss, since the shelf was last written. */
  isSettled?: boolean;
  /** When the next copy may be taken, and when a host that failed may be asked again. */
  restsUntil: number;
  retriesAt: number;
  problem?: Phrase;
}

const fresh = (): Keeping => ({ gone: NOTHING, restsUntil: 0, retriesAt: 0 });
let own = fresh();
/** What a GM who is not the referee last saw of it. */
let seen: Pick<Keeping, "shelf" | "problem"> = {};
let timer: ReturnType<typeof setTimeout> | undefined;
let waitingSince: number | undefined;

/** Its own line, so that no move ever waits for the file server. */
const line = pLimit(1);
const inTurn = <T>(job: () => Promise<T>) => line(() => job().finally(() => changed(COPIES)));

async function withHost(job: () => Promise<void>): Promise<void> {
  try {
    await job();
    Object.assign(own, { problem: undefined, retriesAt: 0 });
  } catch (error) {
    own.problem = explain(error);
    // Foundry may announce each refused upload, so that is not tried again unasked.
    own.retriesAt = own.problem.key === "files.refused.notTaken" ? Infinity : Date.now() + AFTER_FAILURE;
  }
}

async function open(): Promise<Backup | undefined> {
  let stored: Backup | undefined;
  await withHost(async () => {
    const shelf = await openShelf();
    stored = own.isSettled ? undefined : await standingCopy(shelf);
    Object.assign(own, { shelf, gone: own.isSettled ? own.gone : together(shelf.gone, own.gone) });
  });
  return stored;
}

function isAlike(a: Backup, b: Backup | undefined): boolean {
  return b !== undefined && same({ ...a, savedAt: b.savedAt, worldTime: b.worldTime, empty: b.empty }, b);
}

const isBlank = ({ book = {}, holders, entries }: Backup) =>
  Object.keys(book).length + holders.length + entries.length === 0;

function takeCopy(): void {
  const now = snapshot(own.standing);
  if (isAlike(now, own.standing)) return;
  own.standing = structuredClone(now);
  own.restsUntil = Date.now() + JSON.stringify(now).length / BYTES_PER_MS;
  own.unsaved = isBlank(now) ? undefined : own.standing;
}

async function save(): Promise<void> {
  const { shelf, unsaved, gone, isLandmarkDue } = own;
  if (!shelf || !(unsaved || isLandmarkDue || !same(gone, shelf.gone))) return;
  await withHost(async () => {
    const marked = { ...shelf, gone, copies: isLandmarkDue ? withLandmark(shelf.copies) : shelf.copies };
    // First, since a copy that lacks something must not become the newest before the lack is on record.
    if (!same(marked, shelf)) await saveIndex(marked);
    Object.assign(own, { shelf: marked, isLandmarkDue: false, isSettled: false });
    if (!unsaved) return;
    own.shelf = { ...marked, copies: await addCopy(marked.copies, unsaved) };
    await saveIndex(own.shelf);
    own.unsaved = undefined;
  });
}

async function dropCards(): Promise<void> {
  const ids = game.messages.filter((message) => pointerOf(message) === GONE).map(({ id }) => id);
  if (ids.length > 0) await ChatMessage.deleteDocuments(ids);
}

/** The message names nothing, since a whisper reaches every browser. */
async function tell(): Promise<void> {
  await dropCards();
  const summary = phrase("backup.gone.plain");
  await createMessage({ id: foundry.utils.randomID(), summary, audience: GMS, flags: { card: GONE } });
  notify(phrase("backup.gone.notice"));
}

/** Looks for losses, and then takes a copy if one is due. */
async function keep(isUrgent = false): Promise<void> {
  if (!referee.isHere) return void (own = fresh());
  const isDue = isUrgent || Date.now() >= own.restsUntil;
  const mayAsk = () => isUrgent || Date.now() >= own.retriesAt;
  const stored = mayAsk() && !own.shelf ? await open() : undefined;
  const hadGone = countOf(own.gone) > 0;
  let lost = NOTHING;
  await referee.work(() => {
    for (const copy of [stored, own.standing]) if (copy) lost = together(lost, goneSince(world, copy));
    const gone = stillGone(world, together(own.gone, lost));
    own.gone = countOf(gone) > 0 ? gone : NOTHING;
    if (countOf(lost) > 0) own.isLandmarkDue = true;
    if (stored && !own.standing) own.standing = stored;
    if (isDue || countOf(lost) > 0) takeCopy();
    return Promise.resolve();
  });
  if (!referee.isHere) return;
  if (countOf(lost) > 0) await tell();
  else if (hadGone && countOf(own.gone) === 0) await dropCards();
  if (mayAsk()) await save();
  const next = Math.min(isDue ? Infinity : own.restsUntil, own.problem ? own.retriesAt : Infinity);
  if (next < Infinity && waitingSince === undefined) keepIn(Math.max(QUIET, next - Date.now()));
}

function keepIn(milliseconds: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    waitingSince = undefined;
    inTurn(keep).catch(explain);
  }, milliseconds);
}

/** A play that has ended may be deleted at once, before the next copy knows that it has. */
function forgetEnded(standing: Backup): Backup {
  const hasEnded = (at: string) =>
    !isLive(world, targetAt(at)) && valueAt(world.flags(targetAt(at).uuid), ["ledgers"]) !== undefined;
  return { ...standing, livePlays: standing.livePlays.filter((at) => !hasEnded(at)) };
}

export function startCopying(): void {
  onChanges((keys) => {
    if ([...keys].every((key) => UNCOPIED.includes(key))) return;
    // A referee who has been replaced forgets what it knew, since the next will write the shelf.
    if (!referee.isHere) return void ((own.shelf ?? own.standing) && keepIn(0));
    if (keys.has(PLAYS) && own.standing) own.standing = forgetEnded(own.standing);
    waitingSince ??= Date.now();
    keepIn(Math.min(QUIET, waitingSince + LONGEST_WAIT - Date.now()));
  });
}

function mustBeReferee(): void {
  if (!referee.isHere) refuse("backup.refused.notReferee");
}

/** For an import or a removal: what stands is copied and kept, and nothing that it takes away counts as lost. */
export function onPurpose<T>(job: () => Promise<T>, startsAfresh: boolean): Promise<T> {
  return inTurn(async () => {
    mustBeReferee();
    if (!own.problem) await keep(true);
    Object.assign(own, { standing: undefined, unsaved: undefined, isLandmarkDue: true, isSettled: true });
    if (!own.problem) await save();
    const result = await job().finally(() => keepIn(QUIET));
    if (startsAfresh) await settle();
    return result;
  });
}

async function settle(): Promise<void> {
  Object.assign(own, { gone: NOTHING, isSettled: true });
  await dropCards();
  if (!own.problem) await save();
}

export function decide(isWanted: boolean): Promise<void> {
  return inTurn(async () => {
    mustBeReferee();
    if (isWanted) await (await fetched(import("./restore"))).bringBack(own.gone);
    await settle();
    notify(phrase(isWanted ? "backup.gone.back" : "backup.gone.left"), "info");
  });
}

/** When the GM looks: the referee catches up, and tries a refusing host again. Any other GM reads the shelf. */
export function refreshCopies(): void {
  const look = async () => {
    seen = await openShelf().then(
      (shelf) => ({ shelf }),
      (error: unknown) => ({ problem: explain(error) }),
    );
  };
  const catchUp = async () => {
    await keep(true);
    const { shelf, unsaved } = own;
    // With nothing to copy yet, only a write shows whether the host takes files.
    if (shelf?.copies.length === 0 && !unsaved) await withHost(() => saveIndex(shelf));
  };
  inTurn(() => (referee.isHere ? catchUp() : look())).catch(explain);
}

export function copiesNow(): { copies: Copy[]; gone: Gone; problem?: Phrase } {
  noteRead(COPIES);
  const { shelf, problem } = referee.isHere ? own : seen;
  const gone = referee.isHere ? own.gone : (shelf?.gone ?? NOTHING);
  return { copies: shelf?.copies.filter(({ savedAt }) => savedAt) ?? [], gone, problem };
}
