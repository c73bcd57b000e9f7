/** The text of an object's valid JSON before and after the value of its member `name`. Parsing would lose their spelling. */
export function aroundMember(json: string, name: string): [before: string, after: string] {
  let depth = 0;
  let lastString = '';
  let valueStart = -1;
  let found = [0, 0];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      const opening = at;
      while (json[++at] !== '"') if (json[at] === '\\') at++;
      if (depth === 1) lastString = json.slice(opening, at + 1);
      continue;
    }
    if (depth === 1 && character === ':' && JSON.parse(lastString) === name) valueStart = at + 1;
    if (depth === 1 && valueStart >= 0 && (character === ',' || character === '}')) {
      // Of two members with one name, the last is the one that was read.
      found = [valueStart, at];
      valueStart = -1;
    }
    if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
  }
  return [json.slice(0, found[0]), json.slice(found[1])];
}
