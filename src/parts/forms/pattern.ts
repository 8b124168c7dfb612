import escapeRegExp from "escape-string-regexp";

/** The source of a regular expression that matches just this text. */
export const literally = (text: string): string => escapeRegExp(text);
