import { refuse } from "../../engine/phrase";
import { VERSION } from "../module";
import { CLIENT_PROBES } from "./client";
import { DOCUMENT_PROBES } from "./documents";
import { FILE_PROBES } from "./files";
import { attemptProbe } from "./probe";

/**
 * Tries each part of Foundry that we rely on in this very world, and leaves one small file behind.
 * Probes are named as in docs/foundry-surface.md, and the report is in English: it is for the developers.
 */
export async function selfTest() {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  const probes: { name: string; ok: boolean; fault?: string }[] = [];
  for (const [name, probe] of Object.entries({ ...CLIENT_PROBES, ...FILE_PROBES, ...DOCUMENT_PROBES })) {
    const fault = await attemptProbe(probe);
    probes.push({ name, ok: fault === undefined, fault });
  }
  const report = [
    `Tesserae ${VERSION}, Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    ...probes.map(({ name, fault }) => (fault ? `FAILED ${name}: ${fault}` : `ok ${name}`)),
  ].join("\n");
  return { ok: probes.every(({ ok }) => ok), probes, report };
}
