import { CUT, JOIN } from '../segment/characters.js';
import type { Entry } from './dictionary-file.js';
import type { Fold } from './fold.js';
import { kindOf, SPACE } from './kinds.js';
import type { Passage, ScannedText } from './scanned-text.js';
import { ROOT, Trie } from './trie.js';

/** Stands for any run of spaces. */
const BLANK = 0x20;
const ONLY_SPACES = /^\p{Zs}+$/u;

/** Entries that always come out as words. They match across widths and scripts, but not across case or digits. */
export class UserDictionary {
  private readonly trie = new Trie();
  private readonly fold: Fold;
  /** By trie node: the tag of the entry that ends there, or undefined. */
  private readonly tags: (string | undefined)[] = [undefined];
  /** The tags of entries that folding changes, since two of them can share a node: 發 and 髮. */
  private readonly tagsBySpelling = new Map<string, string>();

  constructor(fold: Fold) {
    this.fold = fold.map((folded, unit) => (folded === 0x30 ? String.fromCharCode(unit).normalize('NFKC').charCodeAt(0) : folded));
  }

  /** Of two entries for one word, the later tag holds. */
  add({ word, tag }: Entry): void {
    let node = ROOT;
    let previous = BLANK;
    let isChanged = false;
    for (let at = 0; at < word.length; at++) {
      const written = word.charCodeAt(at);
      const unit = kindOf(written) === SPACE ? BLANK : this.fold[written];
      if (unit !== BLANK || previous !== BLANK) node = this.trie.add(node, unit);
      isChanged ||= unit !== written;
      previous = unit;
    }
    while (this.tags.length < this.trie.size) this.tags.push(undefined);
    if (isChanged && tag !== '') this.tagsBySpelling.set(word, tag);
    this.tags[node] = (isChanged ? this.tags[node] || tag : tag || this.tags[node]) ?? '';
  }

  /** Makes a word of each entry in the passage: the longest first, then the leftmost. `tags` gets theirs, by first character. */
  apply(scanned: ScannedText, passage: Passage, tags?: Map<number, string>): void {
    const { gaps, offsets } = scanned;
    const byLength = this.findAll(scanned, passage);
    if (byLength.length === 0) return;
    const taken = new Uint8Array(passage.pastLast - passage.first);

    for (const matches of byLength.reverse()) {
      for (let match = 0; matches && match < matches.length; match += 3) {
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
        const tag = this.tagsBySpelling.get(passage.text.slice(offsets[first], offsets[pastLast - 1] + 1)) ?? this.tags[matches[match + 2]];
        if (tag) tags.set(first, tag);
      }
    }
  }

  /** By length in characters: triples of first character, past-last character and node, from left to right. */
  private findAll({ gaps, offsets }: ScannedText, { text, first, pastLast }: Passage): (number[] | undefined)[] {
    const { trie, fold, tags } = this;
    const byLength: (number[] | undefined)[] = [];
    for (let start = first; start < pastLast; start++) {
      if (gaps[start] === JOIN) continue;
      for (let index = start, node = ROOT, length = 0; index < pastLast; index++) {
        const offset = offsets[index];
        if (index > start && offset > offsets[index - 1] + 1) {
          node = trie.child(node, BLANK);
          if (node === ROOT || !ONLY_SPACES.test(text.slice(offsets[index - 1] + 1, offset))) break;
          length++;
        }
        const unit = text.charCodeAt(offset);
        node = trie.child(node, fold[unit]);
        if (node === ROOT) break;
        if (unit < 0xdc00 || unit > 0xdfff) length++;
        if (tags[node] !== undefined && gaps[index + 1] !== JOIN) (byLength[length] ??= []).push(start, index + 1, node);
      }
    }
    return byLength;
  }
}
