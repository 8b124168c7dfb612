import { diff, valueAt, type Change } from "./change";
import type { Effect } from "./ledger";
import { attempt, load, type Loaded } from "./load";
import { phrase, type Phrase } from "./phrase";
import type { RecordProcedure, Target, Tools } from "./procedure";
import { TIME, type Store, type User } from "./world";

/** Collects what a move does, so that a refusal half way through leaves nothing behind. */
export class Draft implements Tools {
  readonly dice;
  readonly lines: Phrase[] = [];
  readonly unsealed: string[] = [];
  stepped = false;
  ended = false;
  readonly #edits: { loaded: Loaded; state: object }[] = [];
  #time: number | undefined;

  constructor(
    readonly world: Store,
    readonly user: User,
    readonly target: Target,
  ) {
    this.dice = world.dice;
  }

  newId = (): string => this.world.newId();

  log: Tools["log"] = (key, data) => void this.lines.push(phrase(key, data));

  nextStep = (): void => void (this.stepped = true);

  end = (): void => void (this.ended = this.stepped = true);

  unseal = (seat: string): void => void this.unsealed.push(seat);

  setTime = (seconds: number): void => void (this.#time = seconds);

  edit = <Other extends object>(record: RecordProcedure<Other>, uuid: string): Other | undefined => {
    if (this.world.flags(uuid) === undefined) return undefined;
    const open = this.#edits.find(({ loaded }) => loaded.procedure.id === record.id && loaded.target.uuid === uuid);
    if (open) return open.state as Other;
    const { value: loaded, problem } = attempt(() => load(this.world, record, uuid));
    if (problem) return void this.lines.push(problem);
    const state = structuredClone(loaded.state);
    this.#edits.push({ loaded, state });
    return state;
  };

  /** One effect a document, so that each is a single update. */
  effects(): Effect[] {
    const byDocument = new Map<string, Change[]>();
    for (const { loaded, state } of this.#edits) {
      const { uuid } = loaded.target;
      const changes = recordChanges(loaded, state);
      if (changes.length > 0) byDocument.set(uuid, [...(byDocument.get(uuid) ?? []), ...changes]);
    }
    if (this.#time !== undefined) {
      byDocument.set(TIME, [{ path: ["worldTime"], before: this.world.clock().now, after: this.#time }]);
    }
    return [...byDocument].map(([uuid, changes]) => ({ id: this.newId(), uuid, changes }));
  }
}

function recordChanges({ procedure, flags, state: before }: Loaded, after: object): Change[] {
  // "Before" is what was stored, not the default that reading filled in.
  const changes = diff(before, after).map((change) => ({ ...change, before: valueAt(flags, change.path) }));
  const path = ["formats", procedure.id];
  const isUnstamped = changes.length > 0 && valueAt(flags, path) === undefined;
  return isUnstamped ? [...changes, { path, after: procedure.format }] : changes;
}
