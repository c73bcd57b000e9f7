// A vector file is millions of short decimals. Converting them with no string for each is several times quicker.

const [TAB, SPACE, MINUS, POINT, ZERO] = [0x09, 0x20, 0x2d, 0x2e, 0x30];
const PLACES = 6;
const UNIT = 10 ** PLACES;
const LARGEST_PLAIN = 1000;
// The longest that JavaScript writes a number, and a space.
const MOST_BYTES = 26;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => 10 ** power);
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

let scratch = Buffer.alloc(0);

/** The values to six places, as word2vec writes them, with spaces between. */
export function formatDecimals(values: Float32Array): Buffer {
  if (scratch.length < values.length * MOST_BYTES) scratch = Buffer.alloc(values.length * MOST_BYTES);
  const bytes = scratch;
  let at = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (Math.abs(value) < LARGEST_PLAIN) {
      let units = (Math.abs(value) * UNIT + 0.5) | 0;
      // Written either way and then kept or not, since a sign cannot be predicted.
      bytes[at] = MINUS;
      at += Number(value < 0);
      const start = at;
      at += PLACES + 2;
      for (let rest = units; rest >= 10 * UNIT; rest = (rest / 10) | 0) at++;
      for (let digit = at - 1; digit >= start; digit--) {
        if (digit === at - 1 - PLACES) bytes[digit--] = POINT;
        bytes[digit] = ZERO + (units % 10);
        units = (units / 10) | 0;
      }
    } else {
      at += bytes.write(String(value), at);
    }
    bytes[at++] = SPACE;
  }
  return Buffer.from(bytes.subarray(0, at - 1));
}

/** The numbers from `start` on, between spaces or tabs; or else the first field that is no number. */
export function parseDecimals(line: string, start: number): number[] | string {
  const numbers: number[] = [];
  for (let at = start; at < line.length; at++) {
    let unit = line.charCodeAt(at);
    if (unit === SPACE || unit === TAB) continue;
    const first = at;
    const sign = unit === MINUS ? -1 : 1;
    let digits = 0;
    let point = -1;
    let isPlain = true;
    for (at += unit === MINUS ? 1 : 0; at < line.length && (unit = line.charCodeAt(at)) !== SPACE && unit !== TAB; at++) {
      if (unit >= ZERO && unit <= ZERO + 9) digits = 10 * digits + (unit - ZERO);
      else if (unit === POINT && point < 0) point = at;
      else isPlain = false;
    }
    if (isPlain && point >= 0 && at - point > 1 && at - first < POWERS_OF_TEN.length) {
      numbers.push((sign * digits) / POWERS_OF_TEN[at - point - 1]);
    } else {
      const field = line.slice(first, at);
      if (!NUMBER.test(field)) return field;
      numbers.push(Number(field));
    }
  }
  return numbers;
}
