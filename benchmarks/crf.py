"""Training and tagging with stock settings, beside python-crfsuite with the usual features.

Each trainer runs in a process of its own, on one thread, from lists of words to a model, and is then
scored on the test split. Name jobs (upos, xpos, entities) to run only those.
"""

import pickle
import sys
import tempfile
import time
from pathlib import Path

from harness import corpus, each, process, race, table

Sentences = list[list[tuple[str, str]]]


def features(words: list[str]) -> list[list[str]]:
    """The 21 features that CRFsuite's users usually start from."""
    lower = ["<s>", "<s>", *(word.lower() for word in words), "</s>", "</s>"]
    titles = [False, *(word.istitle() for word in words), False]
    return [
        [
            "bias",
            f"w={word}",
            *(f"l{k}={lower[i + 2 + k]}" for k in range(-2, 3)),
            *(f"p{k}={lower[i + 2][:k]}" for k in range(1, 4)),
            *(f"s{k}={lower[i + 2][-k:]}" for k in range(1, 5)),
            *(f"t{k}={titles[i + 1 + k]}" for k in range(-1, 2)),
            f"case={word.isupper()}{word.isdigit()}",
            f"hyphen={'-' in word}",
            f"before={lower[i + 1]}|{lower[i + 2]}",
            f"after={lower[i + 2]}|{lower[i + 3]}",
        ]
        for i, word in enumerate(words)
    ]


def train(tool: str, job: str, folder: str) -> None:
    """Train and save one model, and print the seconds that training took."""
    sentences: Sentences = pickle.loads(Path(folder, "data").read_bytes())
    started = time.perf_counter()
    if tool == "wenmai":
        import wenmai

        model = (wenmai.EntityRecognizer if job == "entities" else wenmai.Tagger).train(sentences, threads=1)
        model.save(Path(folder, tool))
    else:
        import pycrfsuite

        trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 100}, verbose=False)
        for sentence in sentences:
            trainer.append(features([word for word, _ in sentence]), [tag for _, tag in sentence])
        trainer.train(str(Path(folder, tool)))
    print(time.perf_counter() - started)


def compare(job: str, folder: str) -> tuple[list[str], list[str]]:
    """A row about training and a row about tagging."""
    import pycrfsuite

    import wenmai
    from wenmai.formats.bio import spans_of
    from wenmai.formats.corpus import read_entities, read_tagged
    from wenmai.metrics import score_spans, score_tags

    data, test = (
        read_entities(corpus(f"open/en/uner-ewt/{split}.bio.xz"))
        if job == "entities"
        else read_tagged(corpus(f"open/en/ud-ewt/{split}.conllu.xz"), column=job)
        for split in ("train", "test")
    )
    Path(folder, "data").write_bytes(pickle.dumps(data))
    (_, our_memory, ours), (_, their_memory, theirs) = (
        process(__file__, "--train", tool, job, folder) for tool in ("wenmai", "crfsuite")
    )
    model, peer = wenmai.load(Path(folder, "wenmai")), pycrfsuite.Tagger()
    peer.open(str(Path(folder, "crfsuite")))
    words, gold = ([[item[k] for item in sentence] for sentence in test] for k in (0, 1))
    ready = list(map(features, words))
    found = list(map(peer.tag, ready))
    if job == "entities":
        their_score = score_spans(list(map(spans_of, gold)), list(map(spans_of, found))).f1
    else:
        their_score = score_tags(gold, found, words).f1
    training = [
        job,
        f"{100 * model.evaluate(test).f1:.2f} / {100 * their_score:.2f}",
        f"{float(ours):.1f} / {float(theirs):.1f}",
        f"{float(theirs) / float(ours):.1f}x",
        f"{our_memory:.0f} / {their_memory:.0f}",
    ]
    times = race(
        each(model, words), each(lambda s: peer.tag(features(s)), words), each(peer.tag, ready), rounds=15
    )
    ns = [seconds * 1e9 / sum(map(len, words)) for seconds in times]
    return training, [job, f"{ns[0]:.0f}", *(f"{other:,.0f} ({other / ns[0]:.1f}x)" for other in ns[1:])]


if __name__ == "__main__":
    if sys.argv[1:2] == ["--train"]:
        train(*sys.argv[2:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            rows = [compare(job, scratch) for job in sys.argv[1:] or ("upos", "xpos", "entities")]
        header = ["Job", "Test score", "Seconds", "Speed-up", "Peak MB"]
        table("Training: wenmai / CRFsuite", header, (row for row, _ in rows))
        header = ["Job", "wenmai", "CRFsuite with its features", "CRFsuite from ready features"]
        table("Tagging, in ns a word", header, (row for _, row in rows))
