import type { Pack } from '../pack/pack.js';
import type { Annotator, EngineName } from '../stage.js';
import { loadCrfCoordinator } from './crf.js';

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- a CRF has no network, so it is the same on both engines
export async function loadCoordinator(pack: Pack, _engine: EngineName): Promise<Annotator> {
  return loadCrfCoordinator(pack.read('coordinate'), pack.fold);
}
