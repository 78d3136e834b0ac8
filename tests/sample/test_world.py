from itertools import pairwise
from statistics import mean, median

import pytest

from ask_github.sample.content import content
from ask_github.sample.world.model import digest
from ask_github.sample.world.organisation import repository, repository_names


def everything(part):
    return [each for name in repository_names() for each in getattr(repository(name), part)]


@pytest.mark.parametrize("name", repository_names())
def test_events_are_in_order_and_in_the_past(name):
    items = list(repository(name).items.values())
    assert all(earlier.created < later.created for earlier, later in pairwise(items))
    for item in items:
        moments = [item.updated, item.closed or item.created, *(remark.at for remark in item.remarks)]
        assert item.created <= min(moments) <= max(moments) < 0, item.url


@pytest.mark.parametrize("name", repository_names())
def test_main_is_the_sum_of_what_was_merged(name):
    place = repository(name)
    merged = sorted((pull for pull in place.pulls if pull.merged), key=lambda pull: pull.merged)
    files = dict(list(place.head.ancestry())[-1].files)
    for pull in merged:
        for change in pull.changes:
            assert files.get(change.path, "") == change.before != change.after
            files[change.path] = change.after
    assert files == place.head.files
    assert all(pull.head.files[each.path] == each.after for pull in place.pulls for each in pull.changes)


def test_no_placeholder_is_left():
    texts = [change.after for pull in everything("pulls") for change in pull.changes]
    for item in everything("issues") + everything("pulls"):
        texts += [item.title, item.body, *(remark.body for remark in item.remarks)]
    assert not [text for text in texts if "«" in text]


def test_everyone_who_acts_is_known():
    items = everything("issues") + everything("pulls")
    logins = {each.author for item in items for each in (item, *item.remarks)}
    assert logins == {*content("organisation")["people"], "dependabot[bot]"}


def test_sizes_are_near_the_measured_ones():
    issues = [len(issue.body) for issue in everything("issues")]
    pulls = [len(pull.body) for pull in everything("pulls")]
    comments = [len(comment.body) for issue in everything("issues") for comment in issue.comments]
    assert (median(issues), mean(issues)) == pytest.approx((385, 1021), rel=0.2)
    assert (median(pulls), mean(pulls)) == pytest.approx((197, 1295), rel=0.3)
    assert (median(comments), mean(comments)) == pytest.approx((140, 241), rel=0.25)


def test_the_data_is_frozen():
    """Recordings and benchmark answers depend on it. Record them again if you change this digest."""
    items = [
        (item.title, item.body, item.author, item.labels, item.assignees, item.updated, item.remarks)
        for item in everything("issues") + everything("pulls")
    ]
    changes = [(pull.head.sha, pull.failure, pull.edits) for pull in everything("pulls")]
    assert digest(items, changes) == "bad461955f779df589d27253baf25a13734cf72d"
