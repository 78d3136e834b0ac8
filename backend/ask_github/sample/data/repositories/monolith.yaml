# Everything here is past one of GitHub's limits, or is text that its server changes.
description: The old shop, imported this week
language: Python
topics: [legacy, python]
stars: 2
people: [priya, jihoon, omar, mina]
default_branch: master
watched: true
shards: 32
items: 180
days: 2
pull_share: 0.1
open_issue_share: 0.5
open_pull_share: 0.5
milestone: Switch-off
features:
  stock report: [reports, 재고 보고서]
  sales report: [reports, 매출 보고서]
  order archive: [archive, 주문 보관]
  invoice archive: [archive, 청구서 보관]
  supplier feed: [feeds, 공급사 피드]
  partner feed: [feeds, 제휴사 피드]
releases: [[v1.0.0, 20, "It's the last release for R&D, and `Page<T>` is gone."]]
numbered_files: {"fixtures/order-{:04}.json": 1200}
files:
  app/__init__.py: ""
  app/rows.py: |
    def kept(rows):
        return [row for row in rows if row.team != "R&D" and 0 < row.total]
stories:
  177:
    title: Keep R&D's rows in Page<T>
    author: priya
    branch: fix/keep-rows
    closes: 180
    body: The filter shouldn't name "R&D" at all, and `Page<T>` now holds every row.
    comments: [[omar, "Isn't `Page<T>` shared by Q&A?"]]
    reviews: [[mina, "That's right for R&D, and for `Page<T>`.", APPROVED]]
    threads:
      - {path: app/rows.py, quote: "0 < row.total", comments: [[mina, "Shouldn't `Page<T>` keep refunds & credits too?"]]}
    edits:
      - {path: app/rows.py, old: "row.team != \"R&D\" and ", new: ""}
  178:
    title: Add the stock totals
    author: jihoon
    branch: feat/stock-totals
    failure: ruff
    body: Every shard passes, and the linter runs after them.
    edits:
      - {path: app/totals.py, new: "def total(rows):\n    return sum(row.total for row in rows)\n"}
  179:
    title: Bring over the migrations
    author: omar
    branch: chore/migrations
    body: Each migration keeps its own commit.
    commit_each: true
    numbered_files: {"migrations/{:04}.sql": 320}
    edits: []
  180:
    title: Don't drop R&D rows from List<T>
    author: jihoon
    labels: [bug, reports]
    body: |-
      The report doesn't show "R&D" when 0 < total.

      ```java
      List<T> kept = rows && totals;
      ```
    comments: [[priya, "It's the same in `Page<T>`, for Q&A too."]]
