from benchmarks.mutation import fates
from tests.support.product import product


async def test_the_evals_catch_a_seeded_share_of_the_mutants_that_alter_an_answer():
    async with product() as running:
        found = await fates(running.services, share=0.3, only=["closed_pulls", "stale_issues", "tags"])
    altering = [fate for fate in found if fate.altered]
    assert len(altering) >= 8
    assert [fate.mutant for fate in altering if not fate.caught] == []
