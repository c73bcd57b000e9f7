/** Counts how often each key is seen. */
export class Tally<Key> extends Map<Key, number> {
  add(key: Key): void {
    this.set(key, (this.get(key) ?? 0) + 1);
  }

  /** Commonest first. */
  commonest(minCount = 1, most = Infinity): Key[] {
    return [...this].filter(([, seen]) => seen >= minCount).sort((a, b) => b[1] - a[1]).slice(0, most).map(([key]) => key);
  }
}

/** A small corpus cannot spare its rare words; a large one needs some left out, to learn what to do with unseen ones. */
export function defaultMinCount(corpusWords: number): number {
  return corpusWords < 20_000 ? 1 : corpusWords < 1_000_000 ? 2 : 3;
}
