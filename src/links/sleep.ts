import { dreamFor } from "../subsystems/dreams";
import { weeks } from "../subsystems/downtime/party";
import { body } from "../subsystems/vigor/body";
import { leading } from "./link";

/** A week of prayer, or a night's rest, may bring a dream. */
export const sleepLinks = [
  leading(weeks, "dreams", (sight) =>
    Object.values(sight.ended ? {} : sight.state.reports)
      .filter(({ actions }) => actions.some(({ kind }) => kind === "prayer"))
      .flatMap(({ uuid }) => dreamFor(sight, uuid)),
  ),
  leading(body, "dreams", (sight) =>
    sight.state.lastRecovery?.lines[0]?.key.startsWith("vigor.log.rested") ? dreamFor(sight, sight.target.uuid) : [],
  ),
];
