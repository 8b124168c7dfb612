/** A longest run of items that two lists share in order, as indices: from those of `a` to those of `b`. */
export function align(a: readonly string[], b: readonly string[]): Map<number, number> {
  const pairs = new Map<number, number>();
  let [start, endA, endB] = [0, a.length, b.length];
  // Most writes change one line of many, so the table is made only for what lies between the common ends.
  for (; start < endA && start < endB && a[start] === b[start]; start++) pairs.set(start, start);
  while (start < endA && start < endB && a[endA - 1] === b[endB - 1]) pairs.set(--endA, --endB);

  const width = endB - start + 1;
  const table = new Uint16Array((endA - start + 1) * width);
  const cell = (i: number, j: number) => (i - start) * width + j - start;
  const length = (i: number, j: number) => table[cell(i, j)] ?? 0;
  for (let i = endA - 1; i >= start; i--) {
    for (let j = endB - 1; j >= start; j--) {
      table[cell(i, j)] = a[i] === b[j] ? length(i + 1, j + 1) + 1 : Math.max(length(i + 1, j), length(i, j + 1));
    }
  }
  for (let [i, j] = [start, start]; i < endA && j < endB;) {
    if (a[i] === b[j]) pairs.set(i++, j++);
    else if (length(i + 1, j) >= length(i, j + 1)) i++;
    else j++;
  }
  return pairs;
}
