import type { Transform, TransformCallback } from 'node:stream';
import { parseBlock } from '../lib/io/blocks.js';
import { loadStages, loadWordsShortCut } from '../lib/parallel/loaded-stages.js';
import type { TextRecord } from '../lib/record.js';
import type { WordsOfLines } from '../lib/segment/words-bytes.js';
import type { ModelOptions, Stage, StageName } from '../lib/stage.js';
import { checkModelOptions } from '../lib/stages.js';
import { BatchTransform } from './batch-transform.js';
import type { StreamOptions } from './paced-transform.js';
import { FinishedWords, RawLines, type ShortCut } from './short-cut.js';
import { chosenStages, type StageChoices } from './stage-names.js';

export type StageOptions = StreamOptions & Pick<ModelOptions, 'model' | 'engine'>;
export type SegmentOptions = StreamOptions & ModelOptions & Pick<StageChoices, 'tags'>;

class StageTransform extends BatchTransform {
  private stage?: Stage;

  constructor(
    factoryName: string,
    private readonly stages: StageName[],
    protected readonly options: SegmentOptions,
  ) {
    super(factoryName, options);
    checkModelOptions(options);
  }

  protected async handle(batch: TextRecord[]): Promise<void> {
    this.stage ??= await loadStages(this.stages, this.options);
    this.stage(batch);
    await this.pushAll(batch);
  }
}

class SegmentTransform extends StageTransform {
  private wordsOfLines?: WordsOfLines;

  override _transform(input: TextRecord | RawLines, encoding: BufferEncoding, callback: TransformCallback): void {
    if (input instanceof RawLines) this.afterBatch(() => this.handleLines(input), callback);
    else super._transform(input, encoding, callback);
  }

  protected override shortCut(): ShortCut | undefined {
    return this.shortCutAhead() === FinishedWords ? RawLines : undefined;
  }

  private async handleLines({ block }: RawLines): Promise<void> {
    // Another reader may have joined since the block was sent.
    if (!this.shortCut()) return this.handle([...parseBlock(block)] as TextRecord[]);
    this.wordsOfLines ??= await loadWordsShortCut(this.options);
    await this.pushAll([new FinishedWords(this.wordsOfLines(block.bytes))]);
  }
}

/** Finds sentences, words and their tags. What a record already has is kept. */
export function segment(options: SegmentOptions = {}): Transform {
  return new SegmentTransform('segment', chosenStages({ stages: ['segment'], tags: options.tags }), options);
}

/** Finds coordination spans. Needs `segment`. */
export const tagCoordination = (options: StageOptions = {}): Transform =>
  new StageTransform('tagCoordination', ['coordinate'], options);

/** Finds each sentence's binary tree. Needs `segment`, and keeps the spans of `tagCoordination` whole. */
export const binarySplit = (options: StageOptions = {}): Transform => new StageTransform('binarySplit', ['split'], options);

/** Finds each sentence's dependency tree. Needs `segment`. */
export const dependencyAttach = (options: StageOptions = {}): Transform =>
  new StageTransform('dependencyAttach', ['attach'], options);
