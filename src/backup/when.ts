/** To the second, since copies can be a few seconds apart. A file's date that is none is shown as it stands. */
export function whenOf(savedAt: string, language: string): string {
  const date = new Date(savedAt);
  return Number.isNaN(date.getTime())
    ? savedAt
    : date.toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });
}
