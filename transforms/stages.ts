import type { Transform, TransformCallback } from 'node:stream';
import { loadStages } from '../lib/parallel/loaded-stages.js';
import type { TextRecord } from '../lib/record.js';
import type { ModelOptions, Stage, StageName } from '../lib/stage.js';
import { checkModelOptions } from '../lib/stages.js';
import { BatchTransform } from './batch-transform.js';
import type { StreamOptions } from './paced-transform.js';
import { chosenStages, type StageChoices } from './stage-names.js';

export type StageOptions = StreamOptions & Pick<ModelOptions, 'model' | 'engine'>;
export type SegmentOptions = StreamOptions & ModelOptions & Pick<StageChoices, 'tags'>;

class StageTransform extends BatchTransform {
  private stage!: Stage;

  constructor(factoryName: string, private readonly stages: StageName[], private readonly options: SegmentOptions) {
    super(factoryName, options);
    checkModelOptions(options);
  }

  override _construct(callback: TransformCallback): void {
    this.settle(loadStages(this.stages, this.options).then((stage) => (this.stage = stage)), callback);
  }

  protected handle(batch: TextRecord[]): Promise<void> {
    this.stage(batch);
    return this.pushAll(batch);
  }
}

/** Finds sentences, words and their tags. What a record already has is kept. */
export function segment(options: SegmentOptions = {}): Transform {
  return new StageTransform('segment', chosenStages({ stages: ['segment'], tags: options.tags }), options);
}

/** Finds coordination spans. Needs `segment`. */
export const tagCoordination = (options: StageOptions = {}): Transform => new StageTransform('tagCoordination', ['coordinate'], options);

/** Finds each sentence's binary tree. Needs `segment`, and keeps the spans of `tagCoordination` whole. */
export const binarySplit = (options: StageOptions = {}): Transform => new StageTransform('binarySplit', ['split'], options);

/** Finds each sentence's dependency tree. Needs `segment`. */
export const dependencyAttach = (options: StageOptions = {}): Transform => new StageTransform('dependencyAttach', ['attach'], options);
