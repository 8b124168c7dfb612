import type { UncheckedApi, TesseraeHooks } from "../public";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig extends TesseraeHooks {
      openDetachedWindow: (id: string, detached: Window) => void;
      getActorContextOptions: (directory: object, entries: object[]) => void;
      "dnd5e.preRestCompleted": (actor: Actor.Implementation, result: unknown) => void;
      "dnd5e.preApplyDamage": (actor: Actor.Implementation, amount: number, updates: object) => void;
      diceSoNiceRollStart: (messageId: string | null, context: { user: User.Implementation }) => void;
      "simple-calendar-ready": () => void;
      "simple-calendar-date-time-change": () => void;
      "seasons-stars:ready": () => void;
      "seasons-stars:calendarChanged": () => void;
      "calendaria.ready": () => void;
      "calendaria.calendarSwitched": () => void;
    }
  }
}

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "tesserae.off": string[];
    "tesserae.livePlays": string[];
    "tesserae.gms": string[];
    "tesserae.book": string;
    "tesserae.lock": string;
    "tesserae.welcomed": boolean;
    /** A new world has yet to say what kind of campaign it is. */
    "tesserae.asking": boolean;
    "tesserae.daysPerWeek": number;
    "tesserae.weeksPerMoon": number;
  }

  /** Our flags are read as input, through schemas, so only the scope is declared. */
  interface FlagConfig {
    Actor: { tesserae: Record<string, unknown> };
    ChatMessage: { tesserae: Record<string, unknown> };
    Folder: { tesserae: Record<string, unknown> };
    JournalEntry: { tesserae: Record<string, unknown> };
    JournalEntryPage: { tesserae: Record<string, unknown> };
    User: { tesserae: Record<string, unknown> };
  }

  interface ModuleConfig {
    tesserae: { api: UncheckedApi };
  }

  interface RequiredModules {
    tesserae: true;
  }

  /** Generation 14 only: the value that deletes a key in an update. */
  const _del: unknown;
}
