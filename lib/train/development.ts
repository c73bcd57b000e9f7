import { constituentsOf } from '../formats/trees.js';
import type { Sentence } from '../record.js';

export function developmentScore(measure: 'las' | 'brackets', gold: Sentence[], system: Sentence[]): number {
  const items = (s: Sentence): string[] => measure === 'las' ? s.heads!.map((h, w) => `${w} ${h} ${s.deprels![w].split(':')[0]}`) : constituentsOf(s.gapDepths!).map(String);
  let [right, all] = [0, 0];
  gold.forEach((s, i) => { const found = new Set(items(system[i])); for (const item of items(s)) { all++; if (found.has(item)) right++; } });
  return (100 * right) / all;
}
