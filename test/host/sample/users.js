import { withDefaults } from "../common/schema.js";

const SEATS = {
  gm: { name: "Gamemaster", role: 4, color: "#d9a441" },
  assistant: { name: "Assistant", role: 3, color: "#b9b2a5" },
  player1: { name: "Player 1", role: 1, color: "#d9695f" },
  player2: { name: "Player 2", role: 1, color: "#5fa3d9" },
  player3: { name: "Player 3", role: 1, color: "#6fbf73" },
  player4: { name: "Player 4", role: 1, color: "#b184d9" },
};

export const USERS = Object.keys(SEATS);

/** "gm" is gmUser0000000000. The page relies on this form to link to the other seats. */
export const userIdOf = (user) => `${user}User`.padEnd(16, "0");

export const sampleUsers = () => USERS.map((user) => withDefaults("User", { _id: userIdOf(user), ...SEATS[user] }));
