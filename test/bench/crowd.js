export const HEADER = "name,str,dex,con,int,wis,cha,occupation,want,relationship,related to,minor";

/** "Folk 1" and onwards, each but the first tied to an earlier one. */
export function crowd(count) {
  const rows = Array.from({ length: count }, (_, index) => {
    const tie = index === 0 ? "," : `cousin of,Folk ${Math.ceil(index / 4)}`;
    return `Folk ${index + 1},${3 + (index % 16)},10,11,12,13,14,miller,a horse,${tie},`;
  });
  return [HEADER, ...rows].join("\n");
}

/** For a file input. */
export const csvFile = (text) => ({ name: "folk.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
