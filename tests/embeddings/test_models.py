from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from ask_github_embeddings import saved_models, survey
from ask_github_embeddings.corpus import Example, LabelSet, Lesson
from ask_github_embeddings.labelling import Labelling
from ask_github_embeddings.lexical import fit_lexical
from ask_github_embeddings.reading import Scoring
from ask_github_embeddings.semantic import SemanticModel


@pytest.fixture(autouse=True)
def fit_in_this_process(monkeypatch):
    monkeypatch.setattr(saved_models, "in_child", lambda fit: fit())


def load_or_fit(corpus, folder):
    return saved_models.load_or_fit(folder, corpus.digest, partial(fit_lexical, corpus))


def best(corpus, request):
    return corpus.names[Scoring(fit_lexical(corpus), corpus, request).scores().argmax()]


def test_unseen_wording_finds_its_tool(corpus):
    found = [best(corpus, text) for text in ("has the build passed", "starr it", "머지 부탁")]
    assert found == ["list_runs", "star", "merge"]


def test_thousands_of_copies_of_one_example_do_not_upset_the_fit(corpus):
    flooded = replace(corpus, examples=(*corpus.examples, *[Example("star it", ("star",))] * 3000))
    assert best(flooded, "merge the pull request") == "merge"


def test_the_encoder_corrects_what_the_lexical_model_cannot_read(corpus):
    axes = np.eye(8, dtype="f4")
    vectors = axes[[corpus.names.index(row.tools[0]) if row.tools else 7 for row in corpus.rows]]
    reading = Scoring(fit_lexical(corpus), corpus, "объедини это")
    assert reading.unsure_text == "объедини это"
    reading.correct(SemanticModel(corpus, vectors).evidence(axes[[corpus.names.index("merge")]]))
    assert reading.scores()[corpus.names.index("merge")] > 0.9


def test_a_saved_model_is_not_fitted_again(corpus, tmp_path, monkeypatch):
    fitted = load_or_fit(corpus, tmp_path)
    monkeypatch.delattr(saved_models, "in_child")
    assert np.array_equal(load_or_fit(corpus, tmp_path).weights, fitted.weights)


@pytest.mark.parametrize("kept_bytes", [0, 3, 500])
def test_a_damaged_model_is_fitted_again(corpus, tmp_path, kept_bytes):
    fitted = load_or_fit(corpus, tmp_path)
    (path,) = tmp_path.glob("lexical-*")
    path.write_bytes(path.read_bytes()[:kept_bytes])
    assert np.array_equal(load_or_fit(corpus, tmp_path).weights, fitted.weights)


def test_a_model_with_a_flipped_byte_anywhere_is_fitted_again(corpus, tmp_path):
    fitted = load_or_fit(corpus, tmp_path)
    (path,) = tmp_path.glob("lexical-*")
    whole = path.read_bytes()
    for position in (*range(0, len(whole), 97), len(whole) - 1):
        path.write_bytes(whole[:position] + bytes([whole[position] ^ 1]) + whole[position + 1 :])
        assert saved_models.load_or_fit(tmp_path, corpus.digest, lambda: fitted) is fitted


def test_a_folder_that_cannot_be_written_costs_only_time(corpus, tmp_path):
    (tmp_path / "file").touch()
    assert len(load_or_fit(corpus, tmp_path / "file" / "index").weights)


def test_old_models_are_pruned(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(saved_models, "KEPT_MODELS", 2)
    for dropped in range(saved_models.KEPT_MODELS + 2):
        load_or_fit(replace(corpus, examples=corpus.examples[dropped:]), tmp_path)
    assert len(list(tmp_path.glob("lexical-*"))) == saved_models.KEPT_MODELS


def test_an_unrelated_example_or_another_order_moves_no_confusion(corpus):
    examples = (*corpus.examples, Example("is the build green again", ("star",)))
    edited = (Example("fork my copy", ("fork",)), *reversed(examples))
    assert [pair for pair in survey.confusions(edited) if pair.tool != "fork"] == survey.confusions(examples)


def test_the_encoder_corrects_a_label_that_words_cannot_give(corpus):
    lessons = [
        Lesson(one.text, "write" if "list_runs" not in one.tools else "read") for one in corpus.examples
    ]
    corpus = replace(corpus, label_sets=(LabelSet("kind", ("read", "write"), tuple(lessons)),))
    axes = {"read": [1.0, 0], "write": [0, 1.0]}
    kinds = {lesson.text: lesson.label for lesson in lessons}
    vectors = np.array([axes[kinds.get(text, "read")] for text in corpus.texts])
    labelling = Labelling(fit_lexical(corpus), corpus, "объедини это")
    assert labelling.unsure_text and labelling.chances("kind")[0] == {"read": 0.5, "write": 0.5}
    labelling.correct(SemanticModel(corpus, vectors).label_logits(np.array([axes["write"]])))
    assert labelling.chances("kind")[0]["write"] > 0.75


def test_a_mislabelled_example_shows_as_a_confusion(corpus):
    wrong = Example("is the build green again", ("star",))
    found = survey.confusions((*corpus.examples, wrong))
    assert any(
        (each.tool, each.mistaken_for) == ("star", "list_runs")
        for each in found
        if wrong.text in each.requests
    )
