"""spacy-peer.py pkuseg|spacy FILE [WORDS_FILE]: times spaCy's tokenizer, or its words, tags and parse."""
import json
import resource
import sys
import time

import spacy

peer, path, *words_path = sys.argv[1:]
nlp = spacy.load("zh_core_web_sm", exclude=["ner"])
with open(path, encoding="utf-8") as file:
    lines = file.read().split("\n")

start = time.perf_counter()
for _ in map(nlp.tokenizer, lines) if peer == "pkuseg" else nlp.pipe(lines):
    pass
print(json.dumps({"seconds": time.perf_counter() - start, "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6}))
if words_path:
    with open(words_path[0], "w", encoding="utf-8") as file:
        file.write("\n".join(" ".join(token.text for token in nlp.tokenizer(line)) for line in lines))
