"""The panel says which model ran and why."""

from tests.support.panel import panel


async def test_takeovers_are_explained_counted_and_found(any_database, two_models):
    url = any_database.engine.url.render_as_string(hide_password=False)
    async with panel(database_url=url) as opened:
        small = {"turns": [{}], "model_role": "small", "model_reason": "a look-up"}
        await opened.record()
        await opened.record(**small)
        await opened.record(**small)
        review = await opened.record(turns=[{}], model_role="main", model_reason="a review")
        taken = await opened.record(
            **small | {"turns": [{}, {}], "model_role": "main", "takeover": "failed_check"}
        )

        shares = (await opened.get("api/overview"))["models"]
        assert [(one["role"], one["takeover"], one["requests"], one["cost_usd"]) for one in shares] == [
            ("small", None, 2, 0.02),
            ("main", None, 1, 0.01),
            ("main", "failed_check", 1, 0.02),
        ]
        for takeover, wanted in (("failed_check", taken), ("none", review)):
            found = await opened.get("api/requests", model_role="main", takeover=takeover)
            assert [row["id"] for row in found["requests"]] == [wanted]
        overview, page = await opened.get(""), await opened.get(f"requests/{taken}")
    assert "takeover=failed_check" in overview and "claude-haiku-5-5" in overview
    assert "a look-up" in page and "failed the check" in page
