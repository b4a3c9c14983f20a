"""The neural methods. What every model promises is in test_contract.py."""

import itertools
import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from commands import fails, run
from hypothesis import given, settings
from hypothesis import strategies as st

import wenmai
from wenmai import Corpus, EntityRecognizer, Lexicon, Pipeline, Segmenter, Tagger
from wenmai.algorithms.chain import padded
from wenmai.labelling.neural.architecture import architecture
from wenmai.labelling.neural.batches import Batch
from wenmai.labelling.neural.inputs import Inputs
from wenmai.labelling.neural.loss import gradients
from wenmai.labelling.neural.network import Network
from wenmai.labelling.templates import attributes_of
from wenmai.labelling.words import WordObserver
from wenmai.text.columns import Columns

torch = pytest.importorskip("torch")

METHODS = ["cnn", "rnn", "lstm-crf"]
SMALL = {"bundled_lexicon": False, "dimension": 16, "hidden": 16, "rate": 0.02, "device": "cpu"}
TAGS = [[("we", "PRON"), ("like", "VERB"), ("tea", "NOUN")], [("you", "PRON"), ("swim", "VERB")]]
NAMES = [[("in", "O"), ("New", "B-LOC"), ("York", "I-LOC")], [("ask", "O"), ("Lee", "B-PER")]]
TEMPLATES = ["lower[0]", "lower[1]", "suffix1[-1] shape[0]", "position[0]"]
NO_LEXICON = Lexicon.from_entries({})
every_method = pytest.mark.parametrize("method", METHODS)


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    from wenmai.labelling.neural.student import torch_threads

    with torch_threads(1):
        yield


def tagger(data=TAGS, method="lstm-crf", **options):
    return Tagger.train(data, method=method, **SMALL | options)


@cache
def inputs(*templates):
    return Inputs(templates, WordObserver(attributes_of(templates), NO_LEXICON, [], 1), ["x"], None)


def keys_of(words):
    return inputs(*TEMPLATES).keys_of(Columns(words))


def untrained(method, words, seed=0, dimension=16, hidden=32, depth=2, labels=5):
    """A tagger with random weights, which knows the features of these words."""
    random = np.random.default_rng(seed)
    shapes = [layer.shapes for layer in architecture(method, dimension, hidden, depth, labels)]
    keys = np.unique(keys_of(words))

    def noise(shape, scale=1.0):
        return random.normal(0, scale, shape).astype(np.float32)

    weights, biases = [noise(w, w[1] ** -0.5) for w, _ in shapes], [noise(b) for _, b in shapes]
    arrays = keys, noise((len(keys), dimension)), weights, biases, noise((labels, labels))
    network = Network([f"t{k}" for k in range(labels)], None, method, TEMPLATES, hidden, *arrays)
    return Tagger(network, NO_LEXICON, [])


@every_method
@settings(max_examples=25)
@given(
    words=st.lists(st.text("aB1中", max_size=2), min_size=1, max_size=11),
    seed=st.integers(0, 99),
    hidden=st.sampled_from([16, 48]),
    depth=st.integers(1, 3),
    labels=st.sampled_from([1, 4, 5, 17]),
)
def test_the_kernels_agree_with_pytorchs_modules(method, words, seed, hidden, depth, labels):
    from naive.network import scores

    model = untrained(method, words[:6], seed, 16, hidden, depth, labels)
    expected = scores(model.engine, keys_of(words))
    assert model.explain(words).trellis.states == pytest.approx(expected, abs=1e-3)


@every_method
def test_a_padded_batch_in_training_scores_as_the_saved_model_does(method):
    from wenmai.labelling.neural.student import Student

    sentences = [list("abcabcab"), list("c"), list("bca")]
    keys = np.unique(np.concatenate([keys_of(words) for words in sentences]))
    layers, random = architecture(method, 16, 32, 2, 3), np.random.default_rng(0)
    student = Student(layers, len(keys), 4, np.empty((0, 0), np.float32), 3, torch.device("cpu"), random)
    rows = np.full((3, 8, len(TEMPLATES)), -1)
    for s, words in enumerate(sentences):
        rows[s, : len(words)] = np.searchsorted(keys, keys_of(words))
    batch = Batch(rows, np.full((3, 8), -1), np.zeros((3, 8), int), np.array([8, 1, 3]), np.ones(3))
    student.learn(*(random.normal(size=x.shape).astype(np.float32) for x in student.forward(batch)), 0.05)

    states, edges = student.forward(batch)
    embeddings, _, *rest = student.arrays()
    model = Tagger(Network("xyz", None, method, TEMPLATES, 32, keys, embeddings, *rest), NO_LEXICON, [])
    for s, words in enumerate(sentences):
        trellis = model.explain(words).trellis
        assert trellis.states == pytest.approx(states[s, : len(words), :3], abs=1e-3)
        assert trellis.edges[0] == pytest.approx(edges[:, :3])


@settings(max_examples=20)
@given(seed=st.integers(0, 99), lengths=st.lists(st.integers(1, 4), min_size=1, max_size=3))
@pytest.mark.parametrize("labels", [3, 4, 5])
def test_the_gradient_is_that_of_the_likelihood_by_enumeration(labels, seed, lengths):
    random, width = np.random.default_rng(seed), padded(labels)
    states = torch.tensor(random.normal(size=(len(lengths), 4, width)).astype(np.float32), requires_grad=True)
    edges = torch.tensor(random.normal(size=(labels, width)).astype(np.float32), requires_grad=True)
    right = random.integers(0, labels, (len(lengths), 4))
    for s, n in enumerate(lengths):
        paths = torch.tensor([right[s, :n].tolist(), *itertools.product(range(labels), repeat=n)])
        totals = states[s, torch.arange(n), paths].sum(1) + edges[paths[:, :-1], paths[:, 1:]].sum(1)
        (totals[1:].logsumexp(0) - totals[0]).backward()
    by_states, by_edges = gradients(states.detach().numpy(), edges.detach().numpy(), right, np.array(lengths))
    assert by_states == pytest.approx(states.grad.numpy(), abs=1e-4)
    assert by_edges.sum(0) == pytest.approx(edges.grad.numpy(), abs=1e-4)


def test_each_template_reads_its_own_position():
    shifted = inputs("lower[-1]", "lower[0]", "lower[1]")
    before, after = (shifted.keys_of(Columns(list(text))) for text in ("abcde", "abXde"))
    for column, [(_, offset)] in enumerate(shifted.readings):
        assert np.flatnonzero(before[:, column] != after[:, column]).tolist() == [2 - offset]
    assert len(set(shifted.keys_of(Columns(list("aaa")))[1])) == 3


@every_method
def test_windows_over_a_long_sequence_leave_no_seams(method):
    from naive.network import scores

    words = list(np.random.default_rng(0).choice(list("abcdefg"), 1100).tolist())
    model = untrained(method, words, depth=3 if method == "cnn" else 1)
    expected = scores(model.engine, keys_of(words))
    assert model.explain(words).trellis.states == pytest.approx(
        expected, abs=1e-3 if method == "cnn" else 0.05
    )


@every_method
def test_the_layers_carry_context_from_both_sides(method):
    data = [[(cue, "-"), ("a", "-"), ("a", "-"), ("x", cue.upper())] for cue in "pq"]
    data += [[("y", cue.upper()), ("a", "-"), ("a", "-"), (cue, "-")] for cue in "pq"]
    model = tagger(data * 12, method, templates=["lower[0]"], dropout=0, epochs=50)
    assert model.evaluate(data).f1 == 1
    assert model.engine.transitions.any() == (method == "lstm-crf")


@every_method
def test_spans_are_well_formed_even_before_anything_is_learnt(method):
    model = tagger(NAMES, method, epochs=1, rate=1e-6)
    for words in itertools.product(["York", "New", "in", "?"], repeat=3):
        tags = ["O", *model(words)]
        assert all(a.endswith("LOC") for a, b in itertools.pairwise(tags) if b == "I-LOC")


def test_a_long_sequence_is_learnt_to_its_end():
    sentence = [("in", "O"), ("New", "B-LOC"), ("York", "I-LOC")] * 300 + [
        ("Lee", "B-PER"),
        ("ran", "O"),
    ] * 20
    model = EntityRecognizer.train([sentence], method="lstm-crf", epochs=15, **SMALL)
    assert model.evaluate([sentence]).f1 == 1


def test_extra_columns_are_read():
    data = [[("x", "a", "A"), ("x", "b", "B")], [("x", "b", "B"), ("x", "b", "B"), ("x", "a", "A")]] * 4
    model = tagger(data, vectors={"x": [1.0]})
    assert model([("x", "a"), ("x", "a"), ("x", "b")]) == ["A", "A", "B"]


def test_a_seed_fixes_the_model_and_pytorch_is_left_as_it_was():
    threads, state = torch.get_num_threads(), torch.get_rng_state()
    first, other = tagger(epochs=3, seed=1), tagger(epochs=3, seed=2, threads=2)
    assert torch.get_num_threads() == threads
    assert torch.equal(torch.get_rng_state(), state)
    with torch.inference_mode():
        second = tagger(epochs=3, seed=1)
    assert (
        first.marginals(["we", "swim"]) == second.marginals(["we", "swim"]) != other.marginals(["we", "swim"])
    )


def test_held_out_data_stops_training_and_progress_is_told():
    calls = []
    held = [*TAGS, [("tea", "NEW")]]
    model = tagger(held_out=held, epochs=500, progress=lambda *call: calls.append(call))
    assert model.info()["epochs_run"] < 500
    assert model.evaluate(TAGS).f1 == 1
    done = [done for stage, done, _ in calls if stage == "training"]
    assert done == sorted(done)
    assert calls[-1] == ("training", 1000, 1000)


def test_an_auxiliary_corpus_counts_by_its_weight():
    for weight, expected in ((0.05, "A"), (20, "B")):
        model = tagger([[("x", "A")]] * 8, "cnn", auxiliary=[Corpus([[("x", "B")]] * 8, weight=weight)])
        assert model(["x"]) == [expected]


@pytest.mark.parametrize("form", ["mapping", "word2vec", "glove"])
def test_pretrained_vectors_tag_words_that_training_never_saw(form, tmp_path):
    random = np.random.default_rng(0)
    tags = {f"w{k}": "AB"[k % 2] for k in range(60)} | {"New York": "A"}
    vectors = {w: random.normal(0, 0.1, 5) + (1 if tag == "A" else -1) for w, tag in tags.items()}
    if form != "mapping":
        lines = [f"{word} {' '.join(map(str, vector))} \n" for word, vector in vectors.items()]
        vectors = tmp_path / "vectors.txt"
        vectors.write_text("61 5\n" * (form == "word2vec") + "".join(lines))
    model = tagger([[pair] for pair in tags.items()][:40], "cnn", vectors=vectors, templates=["shape[0]"])
    assert model.batch([[word.upper()] for word in tags]) == [[tag] for tag in tags.values()]


def test_a_segmenter_takes_the_vectors_of_characters():
    vectors = dict.fromkeys("甲丙", (1, 0)) | dict.fromkeys("乙丁", (0, 1)) | {"甲乙": (1, 1)}
    data = [["甲乙", "乙"], ["乙", "甲乙", "甲乙"], ["乙", "乙", "甲乙"], ["甲乙", "乙", "乙"]] * 4
    model = Segmenter.train(data, method="cnn", vectors=vectors, templates=["type[0]"], **SMALL)
    assert model("丁丙丁丁") == ["丁", "丙丁", "丁"]
    assert model.info()["vectors"] == 4
    assert [token.text for token in Pipeline(model, tagger=tagger())("丁丙丁").tokens] == ["丁", "丙丁"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no vectors"),
        ("3 2\na 1 2\n", "txt:1: it has 1 vectors, not 3"),
        ("a 1 2\nb 1\n", "txt:2: expected a word and 2"),
        ("a 1 2\nb 0.5 1 2\n", "txt:2: expected a word and 2"),
        ("a 1 2\nb 1 nan\n", "txt:2: .*finite"),
        ("just words\n", "txt:1: .*text format"),
    ],
)
def test_a_bad_vector_file_is_an_error_with_its_line(text, message, tmp_path):
    (tmp_path / "v.txt").write_text(text)
    with pytest.raises(wenmai.Error, match=message):
        tagger(vectors=tmp_path / "v.txt")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"l1": 1}, "l1"),
        ({"hidden": 100}, "multiple of 16"),
        ({"hidden": 16.0}, "whole number"),
        ({"layers": 99}, "from 1 to 12"),
        ({"epochs": 0}, "epochs must be"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"templates": ["edge lower[0]"]}, "no edge templates"),
        ({"auxiliary": [Corpus(TAGS, standard="other")]}, "another standard"),
        ({"vectors": [1, 2]}, "dict from words"),
        ({"vectors": {}}, "finite numbers"),
        ({"vectors": {"a": [1], "b": [1, 2]}}, "one length"),
    ],
)
def test_bad_options_are_errors(options, message):
    with pytest.raises(wenmai.Error, match=message):
        tagger(**options)


def test_without_pytorch_a_model_runs_and_training_names_the_extra(tmp_path):
    tagger().save(tmp_path / "m.wenmai")
    program = """if True:
        import sys
        sys.modules["torch"] = None
        import wenmai
        print(wenmai.load(sys.argv[1])(["we", "swim"]))
        try:
            wenmai.Tagger.train([[("a", "A")]], method="cnn")
        except wenmai.Error as error:
            print(error)
    """
    output = subprocess.check_output([sys.executable, "-c", program, tmp_path / "m.wenmai"], text=True)
    assert "['PRON', 'VERB']" in output
    assert "wenmai[neural]" in output


def test_the_command_line_trains_and_uses_a_network(tmp_path):
    data, vectors, model = (str(tmp_path / name) for name in ("words.txt", "vectors.txt", "m.wenmai"))
    (tmp_path / "words.txt").write_text("我们 喜欢 茶\n他们 喜欢 咖啡\n", "utf-8")
    (tmp_path / "vectors.txt").write_text("茶 1 0\n们 0 1\n", "utf-8")
    train = ["train", "segmenter", data, "--no-bundled-lexicon", "--method"]
    sizes = ["--dimension", "32", "--hidden", "48", "--layers", "2", "--device", "cpu"]
    run(*train, "lstm-crf", *sizes, "--vectors", vectors, "-o", model)
    assert wenmai.load(model).info()["options"]["hidden"] == 48
    assert json.loads(run("analyze", "--model", model, "--format", "jsonl", "-t", "他们喜欢茶"))
    assert "喜欢" in run("cut", "--model", model, "-t", "他们喜欢茶")
    assert "hidden" in fails(*train, "crf", "--hidden", "16", "-o", model)
    assert "vectors.txt" in fails(*train, "cnn", "--vectors", vectors, "-o", vectors)
