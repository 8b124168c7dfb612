// What closing a week sends, early and late in a campaign.
import { api, uuidOf } from "../e2e/support/play.js";
import { openTable } from "../e2e/support/table.js";

const WEEKS = 150;
const PLANS = {
  Brannoc: ["work", "rest", "train", "maintain"],
  Isolde: ["work", "rest", "prayer"],
  Pip: ["work", "stalk", "carouse", "maintain"],
  Maren: ["work", "research", "errand"],
  Odile: ["work", "rest", "study"],
};

export async function measureDowntime() {
  const table = await openTable();
  try {
    const gm = await table.join("gm");
    const at = await api(gm, "start", "downtime", { members: Object.keys(PLANS).map(uuidOf) });
    for (const [name, kinds] of Object.entries(PLANS)) {
      if (kinds.includes("maintain")) await api(gm, "move", `circle@${uuidOf(name)}`, "add", { name: "Tam" });
      await api(gm, "move", `routine@${uuidOf(name)}`, "plan", { week: 1, actions: kinds.map((kind) => ({ kind })) });
    }
    const bytes = [];
    for (let week = 1; week <= WEEKS; week++) {
      if (week > 1) await api(gm, "move", at, "repeat");
      const written = table.host.writes.length;
      await api(gm, "move", at, "close");
      bytes[week] = table.host.writes.slice(written).reduce((total, write) => total + write.bytes, 0);
    }
    const growth = `${((100 * bytes[WEEKS]) / bytes[2] - 100).toFixed(1)}% more`;
    return { [`Bytes written to close week 2 and week ${WEEKS}`]: `${bytes[2]} and ${bytes[WEEKS]}, ${growth}` };
  } finally {
    await table.close();
  }
}
