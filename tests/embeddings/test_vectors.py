import numpy as np
import pytest

from ask_github_embeddings.vectors import BATCH, VectorStore


class Lengths:
    def __init__(self, scale=1):
        self.scale = scale
        self.seen = []

    def __call__(self, texts):
        self.seen += [text for text in texts if text.startswith("text")]
        return np.array([[len(text) * self.scale, 1] for text in texts], "f4")


def embedded(folder, texts, *, name="one", scale=1, afresh=False):
    encode = Lengths(scale)
    vectors = VectorStore(folder, name, encode).vectors(texts, lambda *_: None, afresh=afresh)
    assert vectors[:, 0].tolist() == [len(text) * scale for text in texts]
    return encode.seen


def test_only_new_text_is_embedded(tmp_path):
    assert embedded(tmp_path, ["text a", "text a"]) == ["text a"]
    assert embedded(tmp_path, ["text bb", "text a"]) == ["text bb"]


@pytest.mark.parametrize("change", [{"name": "two"}, {"scale": 2}, {"afresh": True}])
def test_another_name_other_weights_or_an_order_embeds_again(tmp_path, change):
    embedded(tmp_path, ["text a"])
    assert embedded(tmp_path, ["text a"], **change) == ["text a"]


def test_a_damaged_store_is_replaced(tmp_path):
    embedded(tmp_path, ["text a"])
    next(tmp_path.glob("*.sqlite")).write_bytes(b"not a database" * 100)
    assert embedded(tmp_path, ["text a"]) == ["text a"]


def test_an_interrupted_run_keeps_its_finished_batches(tmp_path):
    texts = [f"text {number}" for number in range(BATCH + 5)]

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        VectorStore(tmp_path, "one", Lengths()).vectors(texts, interrupt)
    assert len(embedded(tmp_path, texts)) == 5


def test_a_vector_with_a_flipped_byte_is_embedded_again(tmp_path):
    embedded(tmp_path, ["text a", "text bb"])
    path, vector = next(tmp_path.glob("*.sqlite")), np.array([len("text a"), 1], "<f2").tobytes()
    path.write_bytes(path.read_bytes().replace(vector, b"\xff" + vector[1:]))
    assert embedded(tmp_path, ["text a", "text bb"]) == ["text a"]
