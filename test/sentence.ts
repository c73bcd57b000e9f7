import { emptySentence } from '../lib/record.js';

/** A sentence whose text is `forms` with nothing between them. */
export function sentenceOf(forms: readonly string[]) {
  let at = 0;
  const ends = forms.map((form) => (at += form.length));
  return emptySentence(forms.join(''), 0, [0, ...ends.slice(0, -1)], ends);
}
