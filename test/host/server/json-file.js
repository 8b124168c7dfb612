import { readFileSync } from "node:fs";

// Windows editors and PowerShell write UTF-16, or a byte order mark; TextDecoder drops the mark.
function encodingOf(bytes) {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0) return "utf-16le";
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0) return "utf-16be";
  return "utf-8";
}

export function readJSON(file) {
  try {
    const bytes = readFileSync(file);
    return JSON.parse(new TextDecoder(encodingOf(bytes)).decode(bytes));
  } catch (error) {
    throw new Error(`Cannot read ${file} as JSON: ${error.message}`, { cause: error });
  }
}
