const MAX_REMEMBERED = 4096;

/** Keeps the results of a function whose arguments recur without end, as labels and small numbers do. */
export function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (known.size < MAX_REMEMBERED) known.set(key, value);
    }
    return value;
  };
}

/** One flat string. `+` would give a tree of pieces, to be walked again each time it is written. */
export const flat = (...pieces: (string | number)[]): string => pieces.join('');
