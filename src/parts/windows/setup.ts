import { NO_PAYLOAD, type Procedure } from "../../engine/definition/procedure";
import { actsOf, type Client } from "../../engine/definition/screen";
import { livePanels } from "../../engine/view/panel";

/** The part of a window's draft that chooses between its running plays and the set-up of a new one. */
export interface SettingUp {
  /** The set-up is wanted although a play is running. */
  isAnother: boolean;
}

/** `gather` fills the set-up afresh, since its window was opened with an earlier selection. */
export function setupActs<Draft extends SettingUp>(gather?: (client: Client) => Partial<Draft>) {
  return {
    another: actsOf<Draft>()({
      payload: NO_PAYLOAD,
      run(draft, _, client) {
        draft.isAnother = !draft.isAnother;
        if (draft.isAnother) Object.assign(draft, gather?.(client));
      },
    }),
  };
}

export function setupMoved(draft: SettingUp, move: string): void {
  if (move === "start") draft.isAnother = false;
}

/** A macro resumes what is running; with nothing running, a GM gets the set-up. */
export function setupOrPlays<Setup>(
  client: Client,
  draft: SettingUp,
  play: Procedure,
  setup: () => Setup,
  plays = livePanels(client, play),
) {
  const isSettingUp = client.user.isGM && (plays.length === 0 || draft.isAnother);
  return {
    another: client.user.isGM && plays.length > 0 && { act: "another" },
    plays: isSettingUp ? [] : plays,
    setup: isSettingUp && setup(),
  };
}
