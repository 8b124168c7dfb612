import { phrase, type Word } from "../../sdk";
import type { Track } from "../definition/schema";

/** "Name: text", or the text alone. */
export const titled = (name: Word | undefined, text: Word): Word =>
  name ? phrase("builder.play.of", { name, text }) : text;

export const trackText = ({ kind }: Track, value: number): Word =>
  kind !== "ladder" ? value : value === 0 ? phrase("builder.play.gone") : `d${value}`;
