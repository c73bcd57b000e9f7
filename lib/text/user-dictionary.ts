import { CUT, JOIN } from '../segment/characters.js';
import type { Entry } from './dictionary-file.js';
import type { Fold } from './fold.js';
import { kindOf, SPACE } from './kinds.js';
import type { Passage, ScannedText } from './scanned-text.js';
import { ROOT, Trie } from './trie.js';

/** Stands for any run of spaces. */
const BLANK = 0x20;
const ONLY_SPACES = /^\p{Zs}+$/u;

// What is known of a trie node, as bits.
const IS_ENTRY = 1;
const HAS_CHILDREN = 2;
const MATCH_SIZE = 4;
const NONE = -1;

/** Entries that always come out as words. They match across widths and scripts, but not across case or digits. */
export class UserDictionary {
  private readonly trie = new Trie();
  /** The root's children, by unit: every character of a text asks for one. */
  private readonly firstNodes = new Int32Array(0x10000);
  private readonly fold: Fold;
  private flags = new Uint8Array(1024);
  /** By node. */
  private readonly tags: string[] = [];
  /** The tags of entries that folding changes, since two of them can share a node: 發 and 髮. */
  private readonly tagsBySpelling = new Map<string, string>();
  /** The matches in a passage: first character, past-last character, node, and the match of the same length to its right. */
  private matches = new Int32Array(1024);
  /** By character of the passage: whether an entry has it. */
  private taken = new Uint8Array(0);

  constructor(fold: Fold) {
    this.fold = fold.map((folded, unit) => (folded === 0x30 ? String.fromCharCode(unit).normalize('NFKC').charCodeAt(0) : folded));
  }

  /** Of two entries for one word, the later tag holds. */
  add({ word, tag }: Entry): void {
    if (this.flags.length < this.trie.size + word.length) this.flags = doubled(this.flags, this.trie.size + word.length);
    let node = ROOT;
    let previous = BLANK;
    let isChanged = false;
    for (let at = 0; at < word.length; at++) {
      const written = word.charCodeAt(at);
      const unit = kindOf(written) === SPACE ? BLANK : this.fold[written];
      isChanged ||= unit !== written;
      if (unit === BLANK && previous === BLANK) continue;
      this.flags[node] |= HAS_CHILDREN;
      node = node === ROOT ? (this.firstNodes[unit] ||= this.trie.add(ROOT, unit)) : this.trie.add(node, unit);
      previous = unit;
    }
    this.flags[node] |= IS_ENTRY;
    while (this.tags.length < this.trie.size) this.tags.push('');
    if (tag === '') return;
    if (isChanged) this.tagsBySpelling.set(word, tag);
    if (!isChanged || this.tags[node] === '') this.tags[node] = tag;
  }

  /** The tag of a word that is already cut out, or ''. */
  tagOf(word: string): string {
    let node = this.firstNodes[this.fold[word.charCodeAt(0)]];
    for (let at = 1; at < word.length && node !== ROOT; at++) node = this.trie.child(node, this.fold[word.charCodeAt(at)]);
    return this.tagsBySpelling.get(word) ?? (node === ROOT ? '' : this.tags[node]);
  }

  /** Makes a word of each entry in the passage: the longest first, then the leftmost. `tags` gets theirs, by first character. */
  apply(scanned: ScannedText, passage: Passage, tags?: Map<number, string>): void {
    const { gaps, offsets } = scanned;
    const leftmost = this.findAll(scanned, passage);
    const { matches } = this;
    if (leftmost.length === 0) return;
    if (this.taken.length < passage.pastLast - passage.first) this.taken = new Uint8Array(2 * (passage.pastLast - passage.first));
    const taken = this.taken.fill(0, 0, passage.pastLast - passage.first);

    for (let length = leftmost.length - 1; length > 0; length--) {
      for (let match = leftmost[length]; match !== NONE; match = matches[match + 3]) {
        const first = matches[match];
        const pastLast = matches[match + 1];
        // What is taken is at least as long, so it cannot lie strictly inside this match.
        if (taken[first - passage.first] || taken[pastLast - 1 - passage.first]) continue;
        for (let index = first; index < pastLast; index++) {
          taken[index - passage.first] = 1;
          gaps[index] = JOIN;
        }
        gaps[first] = gaps[pastLast] = CUT;
        if (offsets[pastLast - 1] - offsets[first] >= pastLast - first) passage.hasSpaceInWord = true;
        if (!tags) continue;
        const spelling = passage.text.slice(offsets[first], offsets[pastLast - 1] + 1);
        const tag = (this.tagsBySpelling.size > 0 && this.tagsBySpelling.get(spelling)) || this.tags[matches[match + 2]];
        if (tag) tags.set(first, tag);
      }
    }
  }

  /** Fills `matches`, and returns the leftmost match of each length, counted in characters. */
  private findAll({ units, gaps, offsets }: ScannedText, { text, first, pastLast }: Passage): number[] {
    const { trie, fold, flags, firstNodes } = this;
    const leftmost: number[] = [];
    let end = 0;
    for (let start = pastLast - 1; start >= first; start--) {
      let node = gaps[start] === JOIN ? ROOT : firstNodes[fold[units[start]]];
      for (let next = start + 1, length = 1; node !== ROOT; next++) {
        if (flags[node] & IS_ENTRY && gaps[next] !== JOIN) {
          if (end === this.matches.length) this.matches = doubled(this.matches, end);
          while (leftmost.length <= length) leftmost.push(NONE);
          this.matches[end] = start;
          this.matches[end + 1] = next;
          this.matches[end + 2] = node;
          this.matches[end + 3] = leftmost[length];
          leftmost[length] = end;
          end += MATCH_SIZE;
        }
        if (next === pastLast || !(flags[node] & HAS_CHILDREN)) break;
        if (offsets[next] > offsets[next - 1] + 1) {
          node = trie.child(node, BLANK);
          if (node === ROOT || !ONLY_SPACES.test(text.slice(offsets[next - 1] + 1, offsets[next]))) break;
          length++;
        }
        node = trie.child(node, fold[units[next]]);
        if (!isLowSurrogate(units[next])) length++;
      }
    }
    return leftmost;
  }
}

const isLowSurrogate = (unit: number): boolean => unit >> 10 === 0xdc00 >> 10;

function doubled<Values extends Uint8Array | Int32Array>(values: Values, needed: number): Values {
  const larger = new (values.constructor as new (length: number) => Values)(2 * needed);
  larger.set(values);
  return larger;
}
