import type { Pack } from '../pack/pack.js';
import type { Annotator, EngineName } from '../stage.js';

export async function loadCoordinator(pack: Pack, engine: EngineName): Promise<Annotator> {
  if (pack.parts.coordinate?.method === 'bilstm-crf') return (await import('./bilstm/coordinator.js')).loadBilstmCoordinator(pack, engine);
  // The CRF has no network, so it is the same on both engines.
  return (await import('./crf.js')).loadCrfCoordinator(pack.read('coordinate'), pack.fold);
}
