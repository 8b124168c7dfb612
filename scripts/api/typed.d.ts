/** Another module's id, or one that is not known until the macro runs. */
type Unlisted<Id extends string> = string extends Id ? Id : Id & `${string}_${string}`;

type ProcedureAt<At extends Address> = At extends `${infer Id extends keyof Moves}@${string}` ? Id : undefined;

type MovesAt<At extends Address> =
  ProcedureAt<At> extends keyof Moves
    ? Moves[ProcedureAt<At>] & Record<"show" | "unshare" | "abandon" | "takeUp", Record<string, never>>
    : Record<string, { subject?: string; [field: string]: unknown }>;

/** At `game.modules.get("tesserae").api`. An id, a move or an option that is written out is checked. */
export interface TesseraeApi extends Omit<UncheckedApi, "open" | "start" | "move"> {
  /** With no id, the launcher. Undefined if the subsystem is off. */
  open<Id extends keyof Opens>(id?: Id, options?: Opens[Id]): Promise<Window | undefined>;
  open<Id extends string>(id: Unlisted<Id>, options?: object): Promise<Window | undefined>;
  start<Id extends keyof Starts>(
    id: Id,
    options?: Starts[Id]["options"],
  ): Promise<`${Starts[Id]["procedure"]}@${string}`>;
  start<Id extends string>(id: Unlisted<Id>, options?: object): Promise<Address>;
  move<At extends Address, Move extends keyof MovesAt<At>>(
    at: At,
    move: Move,
    options?: MovesAt<At>[Move],
  ): Promise<void>;
}
