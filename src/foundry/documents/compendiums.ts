import { valueAt } from "../../engine/change";
import { changed, noteRead, PACKS } from "../changes";
import { explain } from "../words";

/*
 * A compendium's index is always there, and its documents only once they have been asked for.
 */

const ENTRY = /Compendium\.([\w-]+\.[\w-]+)\.(?:Actor|RollTable)\.(\w{16})/g;

export interface Listed {
  uuid: string;
  name: string;
  img: string | undefined;
  type: string | undefined;
  /** The compendium's title. */
  from: string;
}

type Pack = foundry.documents.collections.CompendiumCollection.Any;

function listing(pack: Pack, entry: { _id: string }): Listed {
  const [name = "", img, type] = ["name", "img", "type"].map((key) => {
    const value = valueAt(entry, [key]);
    return typeof value === "string" ? value : undefined;
  });
  return { uuid: `Compendium.${pack.collection}.${pack.documentName}.${entry._id}`, name, img, type, from: pack.title };
}

function placeOf(uuid: string): { pack: Pack; id: string } | undefined {
  const [[, name = "", id = ""] = []] = uuid.matchAll(ENTRY);
  const pack = game.packs.get(name);
  return pack && uuid === `Compendium.${name}.${pack.documentName}.${id}` ? { pack, id } : undefined;
}

/** All of one kind, in the compendiums that this user may open. */
export function listedIn(kind: "Actor" | "RollTable"): Listed[] {
  noteRead(PACKS);
  return game.packs
    .filter((pack) => pack.documentName === kind && pack.visible)
    .flatMap((pack) => pack.index.map((entry) => listing(pack, entry)));
}

export function listedAs(uuid: string): Listed | undefined {
  const { pack, id = "" } = placeOf(uuid) ?? {};
  const entry = pack?.index.get(id);
  if (pack) noteRead(PACKS);
  return pack && entry && listing(pack, entry);
}

/** Kept here, since Foundry lets go of them after a few minutes. */
const documents = new Map<string, object>();
const loads = new Map<string, Promise<void>>();

/** Tables are looked through a compendium at a time, and actors one by one. */
function load(uuid: string): Promise<void> | undefined {
  const place = placeOf(uuid);
  if (!place?.pack.visible) return undefined;
  const { pack, id } = place;
  const key = pack.documentName === "RollTable" ? pack.collection : uuid;
  const read = async () => {
    const found = key === uuid ? [await pack.getDocument(id)] : await pack.getDocuments();
    for (const each of found) if (each?.uuid) documents.set(each.uuid, each);
    changed(PACKS);
  };
  if (!loads.has(key))
    loads.set(
      key,
      read().catch((error: unknown) => void explain(error)),
    );
  return loads.get(key);
}

/** Undefined until it has been loaded, when whatever asked is painted again. */
export function packed(uuid: string): object | undefined {
  if (!uuid.startsWith("Compendium.")) return undefined;
  noteRead(PACKS);
  void load(uuid);
  return documents.get(uuid);
}

/** Rules cannot wait, so what a move names is loaded before it is made. */
export async function loadNamedIn(data: unknown): Promise<void> {
  const named = new Set(JSON.stringify(data).match(ENTRY));
  await Promise.all([...named].flatMap((uuid) => load(uuid) ?? []));
}

export function compendiumChanged(): void {
  loads.clear();
  documents.clear();
  changed(PACKS);
}
