# A topic gives an issue (title, report) or a pull request (title, fix, the kind of code it adds).
# `ko` holds the Korean issue title, report and pull request title.
topics:
  - name: timeout retry
    label: bug
    code: retry
    issue: «Feature» gives up after a single timeout
    report: One slow response is enough to make «feature» fail for good, although a second attempt a moment later works.
    pull: Retry «feature» after a timeout
    fix: Tries «feature» again with a growing delay before reporting a failure.
    ko: ["«ko» 타임아웃 한 번에 바로 실패함", "응답이 한 번만 늦어도 «ko» 요청이 그대로 실패합니다.", "«ko» 타임아웃 재시도 추가"]
  - name: deploy errors
    label: bug
    code: retry
    issue: 502 from «feature» during deploys
    report: For about «n40» seconds of every rollout, «feature» answers with 502.
    pull: Ride out deploys in «feature»
    fix: Requests that hit a draining instance are now repeated instead of failing.
    ko: ["배포 중 «ko» 502 오류", "배포할 때마다 «n40»초 정도 «ko»에서 502가 발생합니다.", "배포 중 «ko» 502 대응"]
  - name: rate limit
    label: bug
    code: retry
    issue: «Feature» does not back off on 429
    report: When the upstream throttles us, «feature» keeps sending at full speed and makes it worse.
    pull: Back off when «feature» is throttled
    fix: Waits longer after each 429 so that the upstream can recover.
    ko: ["«ko» 429 응답에도 계속 요청함", "호출 제한에 걸려도 «ko» 요청이 줄지 않습니다.", "«ko» 429 백오프 적용"]
  - name: connection reset
    label: bug
    code: retry
    issue: Intermittent connection resets in «feature»
    report: Roughly one call in «n900» to «feature» ends with a connection reset.
    pull: Reconnect «feature» after a reset
    fix: Idle connections are closed by the load balancer, so the first call after a pause is tried again.
    ko: ["«ko» 간헐적 연결 끊김", "«ko» 호출이 가끔 connection reset으로 끝납니다.", "«ko» 연결 끊김 시 재연결"]
  - name: offline
    label: enhancement
    code: retry
    issue: Let «feature» recover after the network drops
    report: After a short outage «feature» stays broken until someone restarts it.
    pull: Resume «feature» when the network returns
    fix: Keeps trying for a short while, so that a brief outage goes unnoticed.
    ko: ["네트워크 복구 후 «ko» 자동 재개 요청", "잠깐 끊긴 뒤에도 «ko» 기능이 복구되지 않습니다.", "네트워크 복구 시 «ko» 재개"]
  - name: flaky
    label: bug
    code: retry
    issue: Flaky test around «feature»
    report: The «feature» suite fails about once in «n30» runs with no change to the code.
    pull: Stabilise the «feature» tests
    fix: The tests raced against start-up. They now wait until the dependency answers.
    ko: ["«ko» 테스트가 간헐적으로 실패", "코드 변경 없이도 «ko» 테스트가 가끔 깨집니다.", "«ko» 테스트 안정화"]
  - name: empty input
    label: bug
    code: validate
    issue: «Feature» crashes on empty input
    report: Submitting nothing at all to «feature» raises an unhandled error instead of a message.
    pull: Handle empty input in «feature»
    fix: Rejects an empty value with a clear error before any work starts.
    ko: ["빈 값 입력 시 «ko» 오류 발생", "«ko»에 빈 값을 넣으면 처리되지 않은 예외가 납니다.", "«ko» 빈 값 처리"]
  - name: long names
    label: bug
    code: validate
    issue: Very long names break «feature»
    report: A name of more than «n200» characters is accepted and then breaks «feature» for the whole account.
    pull: Limit name length in «feature»
    fix: Checks the length on the way in, where it can still be explained to the user.
    ko: ["이름이 길면 «ko» 깨짐", "아주 긴 이름이 저장되면 «ko» 전체가 동작하지 않습니다.", "«ko» 이름 길이 제한"]
  - name: whitespace
    label: bug
    code: validate
    issue: Trailing spaces create duplicates in «feature»
    report: Values pasted with a trailing space are treated as new ones by «feature».
    pull: Trim values in «feature»
    fix: Strips surrounding whitespace before comparing or saving.
    ko: ["«ko» 공백 때문에 중복 생성", "끝에 공백이 있는 값을 «ko»에서 다른 값으로 취급합니다.", "«ko» 입력 공백 제거"]
  - name: error message
    label: enhancement
    code: validate
    issue: Explain what went wrong when «feature» rejects a value
    report: "All that people see from «feature» is \"Something went wrong\", so they contact support."
    pull: Give «feature» specific error messages
    fix: Each rejected value now says which rule it broke.
    ko: ["«ko» 오류 메시지 개선 요청", "«ko» 실패 시 원인을 알 수 없어 문의가 많습니다.", "«ko» 오류 메시지 구체화"]
  - name: unchecked id
    label: security
    code: validate
    issue: «Feature» trusts the id sent by the client
    report: The id passed to «feature» reaches the query without being checked.
    pull: Check ids passed to «feature»
    fix: Refuses malformed ids at the boundary.
    ko: ["«ko» id 검증 누락", "클라이언트가 보낸 id를 «ko»에서 검증 없이 사용합니다.", "«ko» id 검증 추가"]
  - name: missing field
    label: bug
    code: validate
    issue: Null reference in «feature» for older accounts
    report: Accounts made before the migration lack a field that «feature» takes for granted.
    pull: Guard «feature» against missing fields
    fix: Old records are detected early and reported, not dereferenced.
    ko: ["오래된 계정에서 «ko» null 오류", "마이그레이션 이전 계정에는 «ko»에 필요한 필드가 없습니다.", "«ko» 누락 필드 방어 코드"]
  - name: slow load
    label: performance
    code: cache
    issue: «Feature» takes «n9» seconds for large accounts
    report: For our biggest merchants «feature» is slow enough that they assume it has hung.
    pull: Cache «feature» lookups
    fix: Keeps recent results in memory, which removes most of the wait for large accounts.
    ko: ["대형 계정에서 «ko» 너무 느림", "데이터가 많은 계정은 «ko» 응답에 «n9»초 이상 걸립니다.", "«ko» 조회 캐시 적용"]
  - name: stale data
    label: bug
    code: cache
    issue: «Feature» shows stale data after an update
    report: After a change is saved, «feature» keeps the old value until the next restart.
    pull: Expire cached «feature» entries
    fix: Entries now have a lifetime, so that an update is visible soon after it is saved.
    ko: ["수정 후에도 «ko» 이전 값 표시", "저장한 뒤에도 «ko»에 예전 값이 남아 있습니다.", "«ko» 캐시 만료 처리"]
  - name: duplicate calls
    label: performance
    code: cache
    issue: «Feature» fetches the same record many times
    report: One use of «feature» makes «n40» identical requests.
    pull: Deduplicate requests in «feature»
    fix: Repeated lookups of one key share a single result.
    ko: ["«ko» 동일 요청 중복 호출", "«ko» 한 번에 같은 요청이 «n40»번 나갑니다.", "«ko» 중복 요청 제거"]
  - name: cold start
    label: performance
    code: cache
    issue: First use of «feature» after a restart is slow
    report: The first caller of «feature» pays for loading everything.
    pull: Keep «feature» settings warm
    fix: Loads the settings once and reuses them.
    ko: ["재시작 직후 «ko» 지연", "재시작 후 첫 «ko» 요청이 유난히 느립니다.", "«ko» 설정 재사용"]
  - name: double submit
    label: bug
    code: cache
    issue: Double submit runs «feature» twice
    report: Two quick submissions both go through «feature», leaving two records.
    pull: Make «feature» idempotent
    fix: Remembers the request key, and returns the first result for a repeat.
    ko: ["«ko» 두 번 실행되는 문제", "빠르게 두 번 요청하면 «ko» 처리가 중복됩니다.", "«ko» 멱등 처리"]
  - name: peak load
    label: performance
    code: cache
    issue: «Feature» saturates the database at peak
    report: During the evening peak «feature» accounts for «n60»% of all reads.
    pull: Take «feature» reads off the database
    fix: Serves hot keys from memory.
    ko: ["피크 시간 «ko» DB 부하", "저녁 시간대 읽기의 «n60»%가 «ko»에서 발생합니다.", "«ko» DB 읽기 줄이기"]
  - name: first page
    label: bug
    code: paginate
    issue: «Feature» stops at the first 100 rows
    report: Anything past the first page is silently missing from «feature».
    pull: Read every page in «feature»
    fix: Walks through all the rows instead of stopping after one page.
    ko: ["«ko» 100건까지만 처리됨", "«ko»에서 첫 페이지 이후 데이터가 누락됩니다.", "«ko» 전체 페이지 조회"]
  - name: memory
    label: performance
    code: paginate
    issue: Memory climbs while «feature» runs
    report: Memory grows by about «n900» MB, because «feature» holds every row at once.
    pull: Process «feature» in batches
    fix: Works on one batch at a time, so memory stays flat.
    ko: ["«ko» 실행 중 메모리 증가", "«ko» 실행 중 메모리가 «n900»MB 가량 늘어납니다.", "«ko» 배치 처리로 변경"]
  - name: bulk
    label: enhancement
    code: paginate
    issue: Support bulk changes in «feature»
    report: Merchants with thousands of records have to go through «feature» one at a time.
    pull: Add bulk operations to «feature»
    fix: Accepts many records and splits them into batches that the backend can take.
    ko: ["«ko» 일괄 처리 기능 요청", "«ko» 작업을 한 건씩만 할 수 있어 불편합니다.", "«ko» 일괄 처리 추가"]
  - name: csv export
    label: enhancement
    code: paginate
    issue: Export «feature» data as CSV
    report: Finance copies «feature» figures by hand at the end of each month.
    pull: Prepare «feature» for CSV export
    fix: Yields the rows in chunks, ready to be streamed to a file.
    ko: ["«ko» CSV 내보내기 요청", "월말마다 «ko» 데이터를 손으로 옮기고 있습니다.", "«ko» CSV 내보내기 준비"]
  - name: last row
    label: bug
    code: paginate
    issue: Last row is missing from «feature»
    report: When the count is one more than the page size, «feature» drops the final row.
    pull: Fix off-by-one in «feature» paging
    fix: The final, shorter batch is no longer skipped.
    ko: ["«ko» 마지막 행 누락", "건수가 페이지 크기보다 하나 많으면 «ko» 마지막 행이 빠집니다.", "«ko» 페이지 경계 오류 수정"]
  - name: large payload
    label: bug
    code: paginate
    issue: 413 from «feature» on large requests
    report: Above about «n9» MB, «feature» is refused by the proxy.
    pull: Split large «feature» requests
    fix: Sends several small requests in place of one large one.
    ko: ["«ko» 대용량 요청 시 413", "«n9»MB가 넘으면 «ko» 요청이 거부됩니다.", "«ko» 요청 분할 전송"]
  - name: won amounts
    label: bug
    code: format
    issue: «Feature» shows decimals for KRW
    report: Won has no minor unit, but «feature» prints 129.00 for ₩12,900.
    pull: Respect currency decimals in «feature»
    fix: Uses the number of decimals that each currency has.
    ko: ["«ko» 원화에 소수점 표시", "«ko»에서 12,900원이 129.00으로 나옵니다.", "«ko» 통화별 소수 자릿수 적용"]
  - name: rounding
    label: bug
    code: format
    issue: Totals in «feature» are off by one cent
    report: The lines in «feature» do not always add up to the total that is shown.
    pull: Keep «feature» amounts in minor units
    fix: Amounts stay integers until the moment they are displayed.
    ko: ["«ko» 합계 1원 차이", "«ko» 항목 합과 총액이 맞지 않을 때가 있습니다.", "«ko» 반올림 오차 수정"]
  - name: currencies
    label: enhancement
    code: format
    issue: Support more currencies in «feature»
    report: The launch in Japan needs «feature» to handle yen.
    pull: Add yen to «feature»
    fix: Formats amounts by currency instead of assuming dollars.
    ko: ["«ko» 엔화 지원 요청", "일본 출시를 위해 «ko»에 엔화 지원이 필요합니다.", "«ko» 엔화 지원"]
  - name: refund sign
    label: bug
    code: format
    issue: Refunds look like charges in «feature»
    report: Negative amounts lose their sign in «feature».
    pull: Keep the sign of refunds in «feature»
    fix: Negative amounts are formatted as such.
    ko: ["«ko» 환불 금액 부호 누락", "«ko»에서 환불이 결제처럼 보입니다.", "«ko» 환불 부호 표시"]
  - name: currency code
    label: enhancement
    code: format
    issue: Show the currency next to amounts in «feature»
    report: With several markets in one account, a bare number in «feature» is ambiguous.
    pull: Label amounts in «feature»
    fix: Every amount carries its currency code.
    ko: ["«ko» 금액에 통화 표시 요청", "«ko» 금액이 어느 통화인지 알 수 없습니다.", "«ko» 통화 코드 표시"]
  - name: shared money
    label: enhancement
    code: format
    issue: «Feature» formats money in three different ways
    report: Each part of «feature» has grown its own formatter, and they disagree.
    pull: Use one money formatter in «feature»
    fix: Adds a single helper for the call sites to move to.
    ko: ["«ko» 금액 표기 불일치", "«ko» 안에서도 금액 표기가 제각각입니다.", "«ko» 금액 포맷 통일"]
  - name: latency metric
    label: enhancement
    code: measure
    issue: No latency metric for «feature»
    report: We only hear that «feature» is slow when a customer tells us.
    pull: Record «feature» latency
    fix: Times each call, so that it can be charted and alerted on.
    ko: ["«ko» 지연 지표 없음", "«ko» 속도 저하를 고객 문의로만 알 수 있습니다.", "«ko» 지연 시간 지표 추가"]
  - name: silent failure
    label: bug
    code: measure
    issue: «Feature» fails without logging anything
    report: Errors in «feature» are swallowed, which left nothing to go on in the last incident.
    pull: Report failed «feature» calls
    fix: Failed calls are recorded as well as successful ones.
    ko: ["«ko» 실패 시 로그 없음", "«ko» 오류가 아무 기록 없이 사라집니다.", "«ko» 실패 기록 추가"]
  - name: tracing
    label: enhancement
    code: measure
    issue: Add tracing to «feature»
    report: Traces have a gap where «feature» runs.
    pull: Trace «feature»
    fix: Wraps the work in a timed span.
    ko: ["«ko» 트레이싱 추가 요청", "트레이스에서 «ko» 구간이 비어 있습니다.", "«ko» 트레이싱 적용"]
  - name: alerting
    label: enhancement
    code: measure
    issue: Alert when «feature» exceeds its objective
    report: Last week «feature» was degraded for «n50» minutes and nobody was paged.
    pull: Emit the signal for a «feature» alert
    fix: Publishes the series that the alert rule needs.
    ko: ["«ko» 장애 알림 필요", "지난주 «ko» 장애가 «n50»분 동안 감지되지 않았습니다.", "«ko» 알림용 지표 추가"]
  - name: regression
    label: performance
    code: measure
    issue: «Feature» got «n60»% slower in the last release
    report: The p95 of «feature» rose on release day and has not come back.
    pull: Instrument the slow path in «feature»
    fix: Adds timing around the suspect step, to find where the time goes.
    ko: ["지난 배포 이후 «ko» 느려짐", "배포 후 «ko» p95가 «n60»% 늘었습니다.", "«ko» 느린 구간 계측"]
  - name: audit
    label: security
    code: measure
    issue: Keep an audit trail for «feature»
    report: We cannot tell when «feature» was used, which the auditors have asked about.
    pull: Record each use of «feature»
    fix: Each call leaves a record with its duration.
    ko: ["«ko» 감사 기록 필요", "«ko» 사용 이력을 확인할 방법이 없습니다.", "«ko» 사용 기록 추가"]
