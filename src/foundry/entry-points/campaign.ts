// The API's part in the campaign's memory.
import { deskOf } from "../../campaign/desk";
import { recapOf, recapOptions } from "../../campaign/recap";
import { CAMPAIGN_PAGES } from "../../engine/definition/catalog";
import { readInput } from "../../engine/input";
import { loadSubsystems } from "../loading";
import { client } from "../windows/client";
import { say } from "../words";
import { world } from "../world";

export async function due(): Promise<string[]> {
  await loadSubsystems();
  return deskOf(client()).due.map(({ text }) => say(text));
}

export function recap(options: unknown = {}): string {
  return recapOf(world, readInput(recapOptions, options, CAMPAIGN_PAGES)).text;
}
