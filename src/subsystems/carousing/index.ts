import { defineSubsystem } from "../../sdk";
import { bonds } from "../../sdk/people";
import { followUps } from "./follow-ups";
import { habits } from "./habits";
import { fortuneLists, venueFactors } from "./house-rules";
import { night } from "./night";
import { ID } from "./state";
import { carousingScreen, roster } from "./window";

export const carousing = defineSubsystem({
  id: ID,
  order: 20,
  group: "town",
  icon: "champagne-glasses",
  procedures: [night, habits, venueFactors.record, fortuneLists.record],
  screen: carousingScreen,
  followUps,
  uses: [bonds],
  defaults: (client) => ({ revellers: roster.gather(client).members.map(({ name, uuid }) => ({ name, uuid })) }),
});
