/** On generation 14 a document that is not stored, such as a preview of an actor, has none. Blank finds nothing. */
export function uuidOf(document: { uuid: string | null }): string {
  return document.uuid ?? "";
}
