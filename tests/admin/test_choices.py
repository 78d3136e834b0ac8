from tests.support.panel import panel


async def test_a_correction_replaces_one_on_the_same_choice_and_is_audited(monkeypatch):
    async def no_refit(_):
        pass

    monkeypatch.setattr("ask_github.admin.panel.Panel.settle", no_refit)
    async with panel() as opened:
        for text, label in (("vet PR 1", "small"), ("vet PR 1", "diff"), ("Vet PR 22", "main")):
            assert (await opened.send("POST", "api/choices", text=text, label=label)).status_code == 204
        assert await opened.get("api/choices") == [
            {"text": "Vet PR 22", "label": "main"},
            {"text": "vet PR 1", "label": "diff"},
        ]
        assert "choices/team.tsv" in await opened.get("audit/changes")
        await opened.send("POST", "api/choices/remove", text="vet PR 1", label="diff")
        assert "vet PR 1" not in await opened.get("embeddings/corrections")
        refused = await opened.send("POST", "api/choices", text="x", label="tiny")
    assert refused.status_code == 400 and "small, main" in refused.json()["detail"]


async def test_the_playground_shows_the_model_and_the_reader(two_models):
    async with panel() as opened:
        review = await opened.get("api/playground", request="could PR 612 corrupt any data, or be slow")
        free = await opened.get("api/playground", request="open PRs in acme/web")
        mixed = await opened.get("api/playground", request="who broke the build on main, and is it serious")
    assert (mixed["model"]["name"], "One clause decided it" in mixed["model"]["reason"]) == ("main", True)
    assert "clause" not in review["model"]["reason"]
    assert (review["model"]["name"], review["reader"]["name"]) == ("main", "diff")
    assert (free["model"]["name"], free["model"]["reason"]) == (None, "A template answers.")
