"""What a new world holds: alice/widgets, with 35 issues, pull request 36, a failed check and a release."""

TOKEN = "gho_alice_emulator"  # the official server's `http` mode checks the prefix
REPO = "/repos/alice/widgets"
WIDGETS = {"owner": "alice", "repo": "widgets"}
PARSER = "def parse(text):\n    return text.split()[0]\n"
FIXED_PARSER = "def parse(text):\n    return text.split()[0] if text else None\n"

# The emulator's own seed covers only accounts and repositories; `fill` adds the rest through its API.
ACCOUNTS = {
    "tokens": {TOKEN: {"login": "alice", "scopes": ["repo", "user", "workflow"]}},
    "github": {
        "users": [{"login": "alice", "name": "Alice"}],
        "repos": [
            {"owner": "alice", "name": "widgets", "description": "Widget library", "language": "Python"}
        ],
    },
}


def fill(world):
    def post(path, **body):
        return world.api("POST", f"{REPO}/{path}", **body)

    parser = world.commit("src/parse.py", PARSER, "Add parser")
    main = world.commit(".github/workflows/ci.yml", "name: CI\non: [push]\njobs: {}\n", "Add CI")

    post("issues", title="Parser crashes on empty input", body="parse('') raises IndexError.", labels=["bug"])
    post("issues/1/comments", body="Reproduced on 1.0.0.")
    for number in range(2, 36):
        label = "bug" if number % 5 == 1 else "enhancement"
        post("issues", title=f"Widget task {number}", body=f"Details of task {number}. " * 10, labels=[label])

    post("git/refs", ref="refs/heads/fix", sha=main["commit"]["sha"])
    fix = world.commit(
        "src/parse.py", FIXED_PARSER, "Handle empty input", branch="fix", sha=parser["content"]["sha"]
    )
    post("pulls", title="Fix parser crash", body="Fixes #1", head="fix", base="main")
    post("pulls/36/reviews", event="COMMENT", body="Needs a test.")
    post("check-runs", name="tests", head_sha=fix["commit"]["sha"], status="completed", conclusion="failure")
    post("releases", tag_name="v1.0.0", name="1.0.0", body="First release")
