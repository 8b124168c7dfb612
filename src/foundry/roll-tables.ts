import { noteRead, TABLES } from "./changes";
import { textOf } from "./words";

export function rollTables(): { uuid: string; name: string }[] {
  noteRead(TABLES);
  return game.tables.map(({ uuid, name }) => ({ uuid, name }));
}

/** `roll` rather than `draw`, which would tell the chat. */
export async function drawFrom(uuid: string): Promise<string> {
  const drawn = await game.tables.find((table) => table.uuid === uuid)?.roll();
  const texts = (drawn?.results ?? []).map(({ name, description }) => [name, textOf(description).trim()]);
  return texts.map((parts) => parts.filter(Boolean).join(": ")).join("; ");
}
