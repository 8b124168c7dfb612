import { daysInMoon } from "../engine/clock";
import type { Client } from "../engine/definition/screen";
import { offerOn, type Viewer } from "../engine/view/scope";
import { CAMPAIGN } from "../engine/world";
import { calendar, calendarPanel, todayIn } from "../parts/time/calendar";
import { desk, deskOf, forecastOf, hashOfItem, type DeskItem } from "./desk";

const SHOWN = 6;
const LONGEST_LOOK = 100_000;

function itemView(viewer: Viewer, item: DeskItem, isPutOff: boolean) {
  const { at, subsystem, text, isGrave, isTurn, prepared, buttons = [] } = item;
  const offered = buttons.filter(({ offer }) => offer);
  const key = hashOfItem(item);
  return {
    key,
    subsystem,
    text,
    isGrave,
    buttons: offered.map((each, index) => ({ ...each, look: index === 0 && "primary" })),
    start: prepared && { act: "startPrepared", subject: prepared },
    open: at && { act: "resume", subject: at },
    isOpenFirst: isTurn || offered.length === 0,
    isPutOff,
    putOff: offerOn(viewer, desk, CAMPAIGN, "putOff", "", { item: key, isBack: isPutOff }),
  };
}

function forecastView(viewer: Viewer, asked: number | undefined) {
  const advance = (days: number) => offerOn(viewer, calendar, CAMPAIGN, "advance", "", { days });
  if (!advance(1)) return undefined;
  const clock = viewer.world.clock();
  const days = asked !== undefined && Number.isInteger(asked) && asked > 0 ? Math.min(asked, LONGEST_LOOK) : undefined;
  const spans = { day: 1, week: clock.daysPerWeek, moon: daysInMoon(clock) };
  return {
    spans: Object.entries(spans).map(([span, count]) => ({
      span,
      isActive: count === days,
      send: { act: "lookAhead", payload: { days: count === days ? null : count } },
    })),
    days,
    news: days && forecastOf(viewer, days).map(({ subsystem, text, isGrave }) => ({ subsystem, text, isGrave })),
    advance: days && advance(days),
    undo: calendarPanel(viewer).undo,
  };
}

/** For the top of the launcher. `ahead` is the number of days that the GM is looking at. */
export function deskView(client: Client, ahead: number | undefined) {
  const { due, putOff } = deskOf(client);
  const items = due.map((each) => itemView(client, each, false));
  return {
    today: todayIn(client.world),
    count: items.length,
    items: items.slice(0, SHOWN),
    rest: items.slice(SHOWN),
    putOff: putOff.map((each) => itemView(client, each, true)),
    forecast: forecastView(client, ahead),
  };
}
