import { CAMPAIGN_PAGES } from "../../engine/definition/catalog";
import type { Target } from "../../engine/definition/procedure";
import { fetched, loadAll, loadPainter, loadProcedure, loadSubsystems } from "../loading";

/*
 * The ways to each window. Their script is fetched when the first is opened.
 */

export async function withPainter<Script>(script: Promise<Script>, also?: Promise<unknown>): Promise<Script> {
  const [loaded] = await Promise.all([fetched(script), loadPainter(), also]);
  return loaded;
}

const windows = (also?: Promise<unknown>) => withPainter(import("./screens"), also);

export const openSubsystem = async (id: string, options?: unknown) =>
  (await windows(loadSubsystems([id]))).openSubsystem(id, options);
export const openOn = async (target: Target) => (await windows(loadProcedure(target.procedure))).openOn(target);
export const openLauncher = async () =>
  (await withPainter(import("./launcher-window"), loadSubsystems([CAMPAIGN_PAGES]))).openLauncher();
export const openPassphrase = async () => (await withPainter(import("../secrets/passphrase"))).openPassphrase();
export const openSelfTest = async () => (await withPainter(import("../self-test/window"))).openSelfTest();
export const openSystem = async () => (await windows()).openSystem();
export const openCharacter = async (actor?: string) => (await windows(loadAll())).openCharacter(actor);

export const pin = async (macro: string, slot?: number) =>
  (await fetched(import("./pinning"))).addToHotbar(macro, slot);

export const preparing = () => fetched(import("./preparing"));

export async function openBackup() {
  const [{ openScreen }, { backupScreen }] = await Promise.all([
    windows(loadAll()),
    fetched(import("../backup/window")),
  ]);
  return openScreen({ id: "backup", icon: "box-archive", screen: backupScreen, isForGms: true }, {});
}

/** Foundry makes a new application for each click on a settings menu; this one hands over to ours. */
export function menuFor(open: () => Promise<unknown>) {
  return class extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open();
      return this;
    }
  };
}
