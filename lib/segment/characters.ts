/** What is known of the gap before a character. */
export const OPEN = 0;
export const JOIN = 1;
export const CUT = 2;

/** A batch of sentences as the segmenters see it: folded UTF-16 units, end to end, with no white space. */
export interface Characters {
  codes: Uint16Array;
  /** `gaps[i]` is the gap before `codes[i]`. That before a sentence's first character is CUT. */
  gaps: Uint8Array;
  /** Sentence s is `codes[bounds[s]]` up to `codes[bounds[s + 1]]`. The arrays above may be longer than the last bound. */
  bounds: number[];
}

/** Turns every OPEN gap into JOIN or CUT. A sentence of any length takes linear time and bounded memory. */
export type Cutter = (characters: Characters) => void;
