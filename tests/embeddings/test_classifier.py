import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github_embeddings.fitting import TrainingTexts
from ask_github_embeddings.text import mask


@given(st.lists(st.text(st.characters(), max_size=30).map(mask), min_size=1, max_size=5))
def test_a_text_is_scored_on_the_features_it_was_fitted_on_alone_or_in_a_batch(texts):
    training = TrainingTexts(texts)
    features = training.vectors.toarray()
    classifier = training.classifier(np.eye(features.shape[1]))
    assert classifier.logits(texts) == pytest.approx(features, abs=1e-5)
    assert classifier.logits(texts[-1:]) == pytest.approx(features[-1:], abs=1e-5)
    assert np.linalg.norm(features, axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("label_count", [2, 3])
def test_any_labels_can_be_learnt_even_beside_one_without_texts(label_count):
    training = TrainingTexts(["count the stars", "explain the design"])
    classifier = training.classifier(training.weights(np.eye(label_count)[:2]))
    assert classifier.logits(["count them", "explain it"]).argmax(axis=1).tolist() == [0, 1]
    assert classifier.logits(["count zzz qqq"]).max() < classifier.logits(["count"]).max()
