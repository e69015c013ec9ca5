// Array methods that are newer than the oldest browsers supported. None changes its argument.

export function last<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function lastWhere<T>(items: readonly T[], test: (item: T) => boolean): T | undefined {
  return last(items.filter(test));
}

export function sorted<T>(items: readonly T[], compare: (a: T, b: T) => number): T[] {
  return [...items].sort(compare);
}

export function spliced<T>(items: readonly T[], index: number, count: number, ...added: T[]): T[] {
  return [...items.slice(0, index), ...added, ...items.slice(index + count)];
}

/** Of items in the order of their keys, how many have a key of at most `limit`. */
export function countUpTo<T>(
  items: readonly T[],
  keyOf: (item: T) => number,
  limit: number,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle] as T) > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}
