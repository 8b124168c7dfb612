import { diff, same, valueAt, type Change } from "../change";
import { address, type RecordProcedure, type Target, type Tools } from "../definition/procedure";
import type { SheetEdit } from "../facts";
import { readMade } from "../input";
import { attempt, phrase, type Word } from "../phrase";
import { narrowed, TABLE, type Audience } from "../secrets/audience";
import { lineFor, stamp, type Effect, type Line } from "../storage/ledger";
import { load, type Loaded } from "../storage/load";
import { CAMPAIGN, type Dice, type Store, type User } from "../world";
import { causePath, homeOfCause, pathsOfCause } from "./causes";
import { drawing } from "./drawing";
import { BIRTH, DRAWN, PAGE, SHEET, STATUS, TIME } from "./effect-kinds";
import type { Request } from "./request";

/** Collects what a move does, so that a refusal half way through leaves nothing behind. */
export class Transaction implements Tools {
  readonly dice: Dice;
  readonly lines: Line[] = [];
  readonly unsealed: string[] = [];
  stepped = false;
  ended = false;
  resurfaced = false;
  readonly #edits: { loaded: Loaded; state: object }[] = [];
  /** Changes to what is not a record: sheets, pages, RollTables and world time. */
  readonly #others = new Map<string, Change[]>();

  constructor(
    readonly world: Store,
    readonly user: User,
    readonly target: Target,
    /** Who sees the move. */
    readonly audience: Audience = TABLE,
  ) {
    this.dice = {
      ...world.dice,
      rollOpenly: (count, faces, to = TABLE) => world.dice.rollOpenly(count, faces, narrowed(audience, to)),
      draw: drawing(world, (table, row) => this.#set(DRAWN + table, [row], true)),
    };
  }

  newId = (): string => this.world.newId();

  log = (key: string, data?: Record<string, Word>, to: Audience = TABLE): void =>
    void this.lines.push(lineFor(narrowed(this.audience, to), phrase(key, data)));

  nextStep = (): void => void (this.stepped = true);

  end = (): void => void (this.ended = this.stepped = true);

  unseal = (seat: string): void => void this.unsealed.push(seat);

  resurface = (): void => void (this.resurfaced = true);

  setTime = (seconds: number): void => void this.#set(TIME, ["worldTime"], seconds);

  onSheet: Tools["onSheet"] = (uuid, sheetChange) =>
    this.world
      .edits(uuid, sheetChange)
      .map((edit) => this.#set(SHEET + uuid, pathOf(edit), edit.value))
      .includes(true);

  createActor: Tools["createActor"] = (newcomer) => {
    const id = this.newId();
    this.#others.set(BIRTH + id, [{ path: ["newcomer"], after: newcomer }]);
    return `Actor.${id}`;
  };

  markDefeated = (uuid: string, isDefeated = true): void => {
    if (this.world.flags(STATUS + uuid) !== undefined) this.#set(STATUS + uuid, ["isDefeated"], isDefeated);
  };

  publish: Tools["publish"] = (entry, id, page) =>
    void this.#set(`${PAGE}${entry}.${id}`, ["page"], JSON.stringify(page));

  noteCause({ at, cause }: Partial<Request>, path = causePath(cause ?? "")): void {
    if (at && cause) this.#set(homeOfCause(at), path, cause);
  }

  /** Of a play's start, so that the follow-up is offered again. */
  forgetCause(cause: string): void {
    for (const path of pathsOfCause(this.world, CAMPAIGN, cause)) this.#set(CAMPAIGN, path, undefined);
  }

  #set(uuid: string, path: string[], after: unknown): boolean {
    const before = valueAt(this.world.flags(uuid), path);
    if (same(before, after)) return false;
    const earlier = (this.#others.get(uuid) ?? []).filter((change) => !same(change.path, path));
    this.#others.set(uuid, [...earlier, { path, before, after }]);
    return true;
  }

  edit = <Other extends object>(record: RecordProcedure<Other>, uuid: string): Other | undefined => {
    if (this.world.flags(uuid) === undefined) return undefined;
    const open = this.#edits.find(({ loaded }) => loaded.procedure.id === record.id && loaded.target.uuid === uuid);
    if (open) return open.state as Other;
    const { value: loaded, problem } = attempt(() => load(this.world, record, uuid));
    if (problem) return void this.log(problem.key, problem.data);
    const state = structuredClone(loaded.state);
    this.#edits.push({ loaded, state });
    return state;
  };

  /** The records that it has opened, each as it was and with its state as it is now. */
  get edited(): readonly { loaded: Loaded; state: object }[] {
    return this.#edits;
  }

  /** One effect a document, so that each is a single update. */
  effects(): Effect[] {
    const byDocument = new Map<string, Change[]>();
    for (const { loaded, state } of this.#edits) {
      const { uuid } = loaded.target;
      const changes = recordChanges(loaded, state);
      // The move's own state is checked by whoever makes it.
      if (changes.length > 0 && address(loaded.target) !== address(this.target))
        readMade(loaded.procedure.schema, state);
      if (changes.length > 0) byDocument.set(uuid, [...(byDocument.get(uuid) ?? []), ...changes]);
    }
    return [...byDocument, ...this.#others].map(([uuid, changes]) => ({ id: this.newId(), uuid, changes }));
  }
}

function pathOf({ item, path }: SheetEdit): string[] {
  return [...(item === undefined ? [] : ["items", item]), "system", ...path.split(".")];
}

function recordChanges({ procedure, flags, state: before }: Loaded, after: object): Change[] {
  // "Before" is what was stored, not the default that reading filled in.
  const changes = diff(before, after).map((change) => ({ ...change, before: valueAt(flags, change.path) }));
  return changes.length > 0 ? [...changes, ...stamp(flags, procedure)] : changes;
}
