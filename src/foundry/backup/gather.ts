import * as v from "valibot";
import {
  entryUuid,
  faultsIn,
  FORMAT,
  hasPlainKeys,
  KIND,
  ownershipSchema,
  readBackup,
  TAB_FLAG,
  type Backup,
  type Check,
  type Entry,
  type Holder,
} from "../../backup/file";
import { withRulesOf } from "../../backup/house-rules";
import { hasData } from "../../backup/match";
import { forExport, opened } from "../../backup/secrets";
import { same, treeOf } from "../../engine/change";
import { refuse } from "../../engine/phrase";
import { CAMPAIGN, USER } from "../../engine/world";
import { campaignEntry, everyActor, flagsOf } from "../documents/homes";
import { rightfulCard, summaryOf } from "../documents/messages";
import { uuidOf } from "../documents/uuid";
import { VERSION } from "../module";
import { storedLock } from "../secrets/keyring";
import { listed, span } from "../settings";
import { world } from "../world";

export function storedHolders(): Holder[] {
  const actors = everyActor()
    .filter((actor) => !actor.isToken || !same(flagsOf(actor), flagsOf(actor.token?.baseActor ?? { flags: {} })))
    .map((actor) => ({ uuid: uuidOf(actor), name: actor.name, flags: treeOf(flagsOf(actor)) }));
  const users = game.users.map((user) => ({
    uuid: USER + user.id,
    name: user.name,
    flags: Object.fromEntries(Object.entries(treeOf(flagsOf(user))).filter(([key]) => key !== TAB_FLAG)),
  }));
  return [...actors, ...users];
}

const hasFlags = (entry: { flags: object }) => Object.keys(treeOf(flagsOf(entry))).length > 0;

/** Those that a player wrote last are not exported, since an import would make them trusted. */
export function distrusted(): string[] {
  return game.journal
    .filter((entry) => hasFlags(entry) && world.playerHand(entry.uuid) === "wrote")
    .map(({ name }) => name);
}

const ownershipOf = ({ ownership }: { ownership: unknown }) => v.parse(ownershipSchema, ownership);

export function ourEntries(): Entry[] {
  return game.journal
    .filter((entry) => entry !== campaignEntry() && hasFlags(entry))
    .filter(({ uuid }) => world.playerHand(uuid) !== "wrote")
    .map((entry) => ({
      id: entry.id,
      name: entry.name,
      ownership: ownershipOf(entry),
      flags: treeOf(flagsOf(entry)),
      pages: entry.pages.contents.flatMap((page) => {
        const { id, name, sort, type, text } = page;
        return id && type === "text"
          ? [
              {
                id,
                name,
                sort,
                ownership: ownershipOf(page),
                content: text.content ?? "",
                flags: treeOf(flagsOf(page)),
              },
            ]
          : [];
      }),
    }));
}

export function ourChecks(): Check[] {
  return game.messages
    .filter((message) => rightfulCard(message)?.uuid === message.uuid)
    .map((message) => ({
      id: message.id,
      summary: summaryOf(message),
      alias: message.speaker.alias ?? "",
      secret: message.whisper.length > 0,
      flags: treeOf(flagsOf(message)),
    }));
}

const settingsNow = () => ({
  off: listed("off"),
  daysPerWeek: span("daysPerWeek"),
  weeksPerMoon: span("weeksPerMoon"),
});

export function blank(scope: Backup["scope"]): Backup {
  const about = { kind: KIND, format: FORMAT, scope, version: VERSION, savedAt: new Date().toISOString() } as const;
  return { ...about, livePlays: [], holders: [], entries: [], checks: [], empty: [], unreadable: [] };
}

/** The campaign as it is stored, without the chat's rolls and without any key. */
function campaign(): Backup {
  const held = storedHolders().filter(hasData);
  const uuids = new Set(held.map(({ uuid }) => uuid));
  const everyone = [...everyActor().map(uuidOf), ...game.users.map(({ id }) => USER + id)];
  return {
    ...blank("all"),
    book: treeOf(flagsOf(campaignEntry() ?? { flags: {} })),
    holders: held,
    empty: everyone.filter((uuid) => !uuids.has(uuid)),
    entries: ourEntries(),
    settings: settingsNow(),
    worldTime: game.time.worldTime,
    livePlays: listed("livePlays"),
  };
}

/** For the referee's own copies, which nothing that a player has written may spoil or hold up. */
export function snapshot(earlier: Backup | undefined): Backup {
  const now = campaign();
  const holders = now.holders.filter(({ flags }) => hasPlainKeys(flags));
  return { ...now, holders, book: world.playerHand(CAMPAIGN) === "wrote" ? earlier?.book : now.book };
}

function contentOf(scope: Backup["scope"], plays: readonly string[]): Partial<Backup> {
  if (scope === "rules") return { settings: settingsNow(), book: withRulesOf(world, world.flags(CAMPAIGN), {}) };
  if (scope === "plays") return { entries: ourEntries().filter((entry) => plays.includes(entryUuid(entry))) };
  return { ...campaign(), checks: ourChecks() };
}

export function gather(scope: Backup["scope"], plays: readonly string[] = []): Backup {
  if (world.playerHand(CAMPAIGN) === "wrote") refuse("backup.refused.bookWritten");
  const backup = forExport(world, storedLock(), { ...blank(scope), ...contentOf(scope, plays) });
  // Those whom the data only names need a match in another world too.
  const ids = new Set(
    JSON.stringify({ ...opened(world.keys(), backup, world.catalog), empty: [] }).match(/\b[A-Za-z0-9]{16}\b/g),
  );
  const named = storedHolders()
    .filter(
      ({ uuid }) => ids.has(uuid.slice(uuid.indexOf(".") + 1)) && !backup.holders.some((each) => each.uuid === uuid),
    )
    .map((holder) => ({ ...holder, flags: {} }));
  return { ...backup, holders: [...backup.holders, ...named], unreadable: faultsIn(world, backup).map(({ at }) => at) };
}

/** It is read back first, so that no file is handed over that could not be imported. */
export function download(backup: Backup, label: string = backup.scope): void {
  const name = `tesserae-${game.world.id}-${label}-${backup.savedAt.slice(0, 10)}.json`;
  const text = JSON.stringify(backup);
  readBackup(world, text);
  foundry.utils.saveDataToFile(text, "application/json", name);
}
