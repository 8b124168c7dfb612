import { phrase } from "../../engine/phrase";
import type { ViewScope } from "../../engine/view/scope";

/** Of these seats, how many are the viewer's to choose for, and whether those are all sealed. */
export function ownChoices({ seal }: Pick<ViewScope<object>, "seal">, seats: readonly string[]) {
  const own = seats.flatMap((seat) => seal(seat) ?? []).filter(({ isCalled }) => isCalled);
  return { count: own.length, areSealed: own.every(({ status }) => status === "in") };
}

/** One seat's secret choice as the viewer may know it, for the `sealed` template and the form beside it. */
export function sealedView(scope: ViewScope<object>, seat: string) {
  const seal = scope.seal(seat);
  if (!seal) return undefined;
  const { status, by, choice, isTheirs, isMine, isCalled } = seal;
  return {
    status,
    by,
    choice,
    /** The viewer is the one who is awaited for this seat, not a GM who merely could act for it. */
    isCalled,
    offer: scope.offer("seal", seat),
    /** What a button must say if sealing would throw away a choice that someone else has made. */
    replaces: status === "in" && !isMine ? phrase("core.seal.replace", { name: by || "?" }) : undefined,
    note:
      status === "lost"
        ? phrase("core.seal.lost")
        : status === "in" && !isTheirs && phrase("core.seal.by", { name: by }),
  };
}
