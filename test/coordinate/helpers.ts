import { parseBraces } from '../../lib/formats/braces.js';
import { buildFold } from '../../lib/text/fold.js';

export const fold = await buildFold();

export const braced = (line) => parseBraces(line, { fileNumber: 1, line: 1 });
export const bare = (sentence) => ({ ...sentence, coordinations: undefined });
