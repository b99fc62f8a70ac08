/**
 * Keeps the outcome of the last call, for as long as it is asked for under the same key.
 * @template T
 * @returns {(key: unknown[], compute: () => T) => T}
 */
export function lastOutcome() {
  /** @type {{key: string, value: T} | undefined} */
  let last;
  return (parts, compute) => {
    const key = JSON.stringify(parts);
    if (last?.key !== key) last = { key, value: compute() };
    return last.value;
  };
}

/** Starts rounds of work. Each round gets a function that tells whether it is still the newest. */
export function rounds() {
  let newest = 0;
  return () => {
    const mine = ++newest;
    return () => mine === newest;
  };
}
