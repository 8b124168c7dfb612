import * as v from "valibot";
import { absentIn } from "../../backup/absent";
import { entryUuid, readBackup, type Backup } from "../../backup/file";
import type { Copy } from "../../backup/ring";
import { forImport } from "../../backup/secrets";
import { whenOf } from "../../backup/when";
import { NO_PAYLOAD } from "../../engine/definition/procedure";
import { actsOf, screen } from "../../engine/definition/screen";
import { LIMITS } from "../../engine/limits";
import { phrase, refuse, type Phrase } from "../../engine/phrase";
import { keysBehind, ringsBeyond } from "../../engine/secrets/lock";
import { CAMPAIGN } from "../../engine/world";
import { toggle } from "../../parts/forms/field";
import { decoded, encodingForm, encodingView, textFile, type TextFile } from "../../parts/forms/text-file";
import { changed, noteRead } from "../changes";
import { idlePlays } from "../documents/journal";
import { keysSettled } from "../secrets/key-keeper";
import { language, notify } from "../words";
import { world } from "../world";
import { copiesNow, onPurpose, refreshCopies } from "./copies";
import { blank, distrusted, download, gather } from "./gather";
import { OFFER_ACTS, offerView } from "./offer";
import { planOf, previewView, type Proposal } from "./preview";
import { archive, forgetAbsent, restore, wipe } from "./restore";
import { readCopy } from "./shelf";

/** As many as the launcher lists. */
const PLAYS_KEPT = 5;

interface Draft {
  /** With its file, if that has been saved again in an encoding that can be mistaken for another. */
  proposal: (Proposal & { source?: { file: TextFile; view: ReturnType<typeof encodingView> } }) | null;
  failures: Phrase[];
  /** What has been handed over as a file. A browser does not say whether it was kept, so the GM is asked. */
  saved: { plays?: string[]; isAll?: boolean };
}
const act = actsOf<Draft>();

const IMPORT = "import";
/** Not in the draft, which shows nothing of an act until it has ended. */
let isImporting = false;

function noteImporting(isNow: boolean): void {
  isImporting = isNow;
  changed(IMPORT);
}

const oldPlays = () =>
  idlePlays()
    .ended.slice(PLAYS_KEPT)
    .map(({ uuid }) => uuid);

async function propose(draft: Draft, file: Backup, isLate = false): Promise<void> {
  await keysSettled();
  Object.assign(draft, { proposal: { file: forImport(world, file), answers: {}, isLate }, failures: [] });
}

async function proposeFile(draft: Draft, file: TextFile): Promise<void> {
  await propose(draft, readBackup(world, decoded(file)));
  if (draft.proposal && !file.encoding.startsWith("utf")) draft.proposal.source = { file, view: encodingView(file) };
}

function copyView({ name, savedAt, holders, plays, isLandmark }: Copy) {
  const when = whenOf(savedAt, language());
  const holds = [phrase("backup.copies.holders", { count: holders }), phrase("backup.copies.plays", { count: plays })];
  return { name, when, holds, isLandmark };
}

function copiesView() {
  const { copies, problem } = copiesNow();
  return { list: copies.map(copyView), problem: problem && phrase("backup.copies.refused", { reason: problem }) };
}

export const backupScreen = screen({
  size: { width: 520, height: 620 },
  options: v.object({}),
  open(_, __, earlier: Draft | undefined): Draft {
    refreshCopies();
    // An import may have ended while the window was closed.
    return { proposal: null, failures: earlier?.failures ?? [], saved: {} };
  },
  acts: {
    export: act({
      payload: v.object({ scope: v.picklist(["all", "rules"]) }),
      run: (_, { scope }) => download(gather(scope)),
    }),
    read: act({
      payload: v.object({ bytes: v.instance(Uint8Array) }),
      run: async (draft, { bytes }) => proposeFile(draft, await textFile(bytes)),
    }),
    encoding: act({
      payload: encodingForm,
      run: (draft, { encoding }) =>
        proposeFile(draft, { ...(draft.proposal?.source?.file ?? refuse("core.refused.stale")), encoding }),
    }),
    readCopy: act({
      payload: NO_PAYLOAD,
      run: async (draft, _, __, name) => propose(draft, (await readCopy(name)) ?? refuse("backup.copies.damaged")),
    }),
    readAbsent: act({
      payload: NO_PAYLOAD,
      run: (draft) => propose(draft, { ...blank("all"), holders: absentIn(world.flags(CAMPAIGN)) }, true),
    }),
    forget: act({ payload: NO_PAYLOAD, run: (_, __, ___, uuid) => forgetAbsent(uuid) }),
    bringBack: act({ payload: NO_PAYLOAD, run: OFFER_ACTS.bringBack }),
    letGo: act({ payload: NO_PAYLOAD, run: OFFER_ACTS.letGo }),
    match: act({
      payload: v.object({ to: v.string() }),
      run: ({ proposal }, { to }, _, from) => void (proposal && (proposal.answers[from] = to)),
    }),
    unlock: act({
      payload: v.object({ passphrase: v.string() }),
      async run({ proposal }, { passphrase }) {
        const lock = proposal?.file.lock ?? refuse("core.refused.stale");
        const open = await keysBehind(lock, passphrase);
        const file = proposal && forImport(world, { ...proposal.file, lock: { ...lock, open } });
        if (file) proposal.file = { ...file, lock: { ...lock, rings: ringsBeyond(lock, open) } };
      },
    }),
    cancel: act({ payload: NO_PAYLOAD, run: (draft) => void (draft.proposal = null) }),
    import: act({
      payload: v.object({ turnsBack: toggle() }),
      async run(draft, { turnsBack }) {
        const proposal = draft.proposal ?? refuse("core.refused.stale");
        const unsure = planOf(proposal).matches.flatMap(({ from, to }) => (to === undefined ? from.name : []));
        if (unsure.length > 0) refuse("backup.refused.unsure", { names: unsure });
        const isWhole = proposal.file.scope === "all" && !proposal.isLate;
        noteImporting(true);
        const importing = onPurpose(() => restore(() => planOf(proposal).backup, turnsBack), isWhole);
        const failures = await importing.finally(() => noteImporting(false));
        Object.assign(draft, { failures, proposal: null });
        if (failures.length === 0) notify(phrase("backup.done.import"), "info");
        else notify(phrase("backup.done.inPart"));
      },
    }),
    savePlays: act({
      payload: NO_PAYLOAD,
      run(draft) {
        const backup = gather("plays", oldPlays());
        download(backup);
        draft.saved = { plays: backup.entries.map(entryUuid) };
      },
    }),
    archive: act({
      payload: NO_PAYLOAD,
      async run(draft) {
        await archive(draft.saved.plays ?? refuse("core.refused.stale"));
        draft.saved = {};
        notify(phrase("backup.done.archive"), "info");
      },
    }),
    saveAll: act({
      payload: NO_PAYLOAD,
      run(draft) {
        download(gather("all"), "before-removal");
        draft.saved = { isAll: true };
      },
    }),
    wipe: act({
      payload: v.object({ isSure: toggle() }),
      async run(draft, { isSure }) {
        if (!isSure || !draft.saved.isAll) refuse("backup.refused.notSure");
        await onPurpose(wipe, true);
        draft.saved = {};
        notify(phrase("backup.done.wipe"), "info");
      },
    }),
  },
  view(_, { proposal, failures, saved }) {
    noteRead(IMPORT);
    if (isImporting) return { isImporting, failures: [] };
    return {
      isImporting,
      saved,
      skipped: distrusted(),
      largest: LIMITS.backupBytes,
      failures,
      preview: proposal && { ...previewView(proposal), encoding: proposal.source?.view },
      offer: offerView(),
      copies: copiesView(),
      absent: absentIn(world.flags(CAMPAIGN)).map(({ uuid, name }) => ({ uuid, name })),
      exports: {
        all: { act: "export", payload: { scope: "all" } },
        rules: { act: "export", payload: { scope: "rules" } },
      },
      old: oldPlays().length,
      kept: PLAYS_KEPT,
    };
  },
});
