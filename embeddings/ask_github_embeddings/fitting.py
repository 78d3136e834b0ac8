"""Fitting in a process of its own: in ours it would leave 100 MB behind and contend with requests."""

import pickle
import subprocess
import sys

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.lexical import LexicalModel


def fit_apart(corpus: Corpus) -> LexicalModel:
    # -P: the working directory is not searched for modules.
    command = [sys.executable, "-P", "-m", "ask_github_embeddings.fitting"]
    done = subprocess.run(command, input=pickle.dumps(corpus), capture_output=True)
    if done.returncode:
        raise RuntimeError(
            f"Fitting ended with status {done.returncode}: {done.stderr.decode(errors='replace')}"
        )
    model: LexicalModel = pickle.loads(done.stdout)
    return model


if __name__ == "__main__":
    pickle.dump(LexicalModel.fit(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
