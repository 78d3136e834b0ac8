import pytest

from ask_github_embeddings.corpus import Corpus, Example, ToolText


@pytest.fixture
def corpus():
    requests = {
        "list_runs": [
            "is the build green",
            "is main red",
            "did the pipeline pass",
            "빌드 깨졌어?",
            "构建成功了吗",
        ],
        "star": ["star this repository", "give it a star", "bookmark the project", "스타 눌러줘"],
        "merge": ["merge the pull request", "squash and merge 12", "land it", "머지해줘"],
    }
    examples = [Example(text, (tool,)) for tool, texts in requests.items() for text in texts]
    tools = (ToolText(tool, f"Does {tool}") for tool in requests)
    return Corpus(tuple(tools), (*examples, Example("good morning", ()), Example("tell me a joke", ())))
