description: Builds the product search index
language: Rust
topics: [search, rust]
stars: 12
people: [yuna, priya, omar, kenji]
items: 80
days: 300
pull_share: 0.6
open_issue_share: 0.45
open_pull_share: 0.06
milestone: v0.13
features:
  segment merging: [ingest, 세그먼트 병합]
  catalog sync: [ingest, 상품 동기화]
  price facets: [query, 가격 패싯]
  synonym lookup: [query, 동의어 조회]
releases: [[v0.11.0, 1900], [v0.12.0, 600]]
files:
  src/ingest/writer.rs: |
    use crate::prelude::*;

    pub fn flush(segment: &mut Segment, batch: Vec<Document>) -> Result<()> {
        segment.append(batch)?;
        segment.sync()
    }
stories:
  79:
    title: 색인한 문서 수 지표 추가
    author: yuna
    branch: feat/count-documents
    labels: [enhancement, ingest]
    requested: [priya]
    failure: moved-value
    body: 색인 지연이 생겼을 때 유입량이 늘어서인지 구분할 수 없어서, flush 할 때마다 문서 수를 기록합니다.
    edits:
      - {path: src/ingest/writer.rs, old: "    segment.sync()", new: "    metrics::count(\"documents\", batch.len());\n    segment.sync()"}
