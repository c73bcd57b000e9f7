"""Runs gensim.

  train CORPUS ARCH THREADS OUTPUT_STEM    prints the seconds taken
  score VECTORS PAIRS...                   prints Spearman's correlation for each file, over the pairs that have vectors
"""
import sys
import time

from gensim.models import KeyedVectors, Word2Vec

if sys.argv[1] == "train":
    corpus, arch, threads, stem = sys.argv[2:]
    started = time.perf_counter()
    model = Word2Vec(corpus_file=corpus, sg=int(arch == "skipgram"), workers=int(threads))
    print(time.perf_counter() - started)
    model.wv.save_word2vec_format(f"{stem}.bin", binary=True)
    if arch == "cbow":
        model.wv.save_word2vec_format(f"{stem}.txt")
else:
    vectors = KeyedVectors.load_word2vec_format(sys.argv[2], binary=sys.argv[2].endswith(".bin"))
    print([float(vectors.evaluate_word_pairs(pairs, case_insensitive=False)[1][0]) for pairs in sys.argv[3:]])
