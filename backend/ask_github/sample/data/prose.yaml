# «name» is a word of the item (feature, path, ...), one of these phrases, a number up to a bound («n40»)
# or a hash of some length («hex7»).
phrases:
  place: [production, staging, the canary, the Seoul region, the Frankfurt region, a local build, the preview environment]
  customer: [Blue Fern Tea, Hanok Living, Northwind Outdoor, Papercrane Studio, Daily Roast, Mapo Bikes, Little Atlas]
  version: ["«n4».«n20».«n6»"]
  noun: [array, async, buffer, cache, color, config, cookie, crypto, date, debug, deep, dom, event, file, glob, graph, hash, http, json, locale, merge, mime, module, object, path, queue, schema, source, stream, string, style, token, tree, url]
  library_kind: [core, utils, parser, loader, resolver, types, helpers, compat, walker, plugin, runtime, map, format, lite]
  library: ["«noun»-«library_kind»"]
  verb: [load, parse, resolve, dispatch, render, flush, validate, merge, encode, send, apply, collect]
  case: [empty_input, large_account, expired_entry, second_page, unicode_name, missing_field, slow_upstream, repeated_call, zero_amount, happy_path]

en:
  bug:
    - "### Steps to reproduce\n1. Use an account with at least «n90» records on «place».\n2. Go through «feature» as usual.\n3. Repeat it within «n30» seconds."
    - "### Expected\nIt completes, or says clearly why it cannot.\n\n### Actual\nIt goes wrong in about «n9» of 10 attempts, and nothing tells the user what to do next."
    - First reported by «customer» (ticket «n9000»). Support has linked «n12» more tickets since.
    - "### Environment\n- Version: «version» (`«hex7»`)\n- Where: «place»\n- Request id: `«hex16»`"
    - I went through `«path»` and suspect that it assumes the previous step always succeeds. That held when there was one caller, but the background job now takes the same path with different timing.
    - It does not happen on «place», so configuration may play a part. I compared the two and the only difference I can find is the pool size.
    - "### Workaround\nWaiting a minute and starting over usually gets past it. That is acceptable for us, but not something we can tell merchants during a sale."
    - Bisecting points at `«hex7»`, although that commit looks harmless and may only have changed the timing. Reverting it locally makes the problem rarer without removing it.
    - "### Impact\n| Day | Attempts | Affected |\n| --- | --- | --- |\n| Mon | «n9000» | «n90» |\n| Tue | «n9000» | «n90» |\n| Wed | «n9000» | «n90» |\n\nNo data is lost as far as I can tell, but I have only checked a sample of the affected accounts."
    - Happy to pair on this. I have a script that triggers it within a few minutes.
  request:
    - "### Why\n«customer» raised this in their quarterly call, and it has come up in «n12» support tickets. Each one costs us about half an hour of manual work."
    - "### Proposal\nStart with the smallest version in `«path»`, behind a flag, and turn it on for «place» first. If the numbers hold for a week, make it the default."
    - This is not urgent, but it gets harder the longer we wait.
    - "### Alternatives\nWe could solve it in the gateway for every service at once. That is tidier, but it needs the platform team and would not be ready this quarter. Doing nothing is also an option while volume stays where it is."
    - "### Done when\n- [ ] The behaviour is covered by a test\n- [ ] The «area» dashboard shows it\n- [ ] The runbook and `docs/«area».md` are updated"
    - "### Open questions\n- Do existing accounts need a backfill, or only new ones?\n- Who owns this after launch?\n- Does the mobile app depend on the current behaviour?"
    - "Numbers from last week on «place»: «n9000» calls a day, a median of «n90» ms and a p95 of «n900»0 ms. The ten largest accounts make up about «n60»% of that, so anything we do should be tried against one of them."
    - Changing the storage format is out of scope here and deserves its own issue.
  pull:
    - "## Why\nSupport keeps running into this, most recently with «customer». The cause is in `«path»`."
    - "## Testing\n- Ran the «area» tests locally\n- Tried it on «place» with a large account"
    - No migration is needed.
    - "## Notes for the reviewer\nI kept the helper next to «feature» instead of making it shared. There are two similar ones elsewhere, and I would rather merge all three in a follow-up than widen this change."
    - "## Rollout\nNothing calls the new code until the flag is on. We will start with «place» and watch the error rate for a day. To roll back, turn the flag off."
    - "## Checklist\n- [x] The title reads well in release notes\n- [x] No secrets or personal data in logs\n- [ ] Dashboard updated\n- [ ] Support told about the change"
    - "| | before | after |\n| --- | --- | --- |\n| p50 | «n90»0 ms | «n90» ms |\n| errors a day | «n90»0 | «n9» |\n\nMeasured by replaying one hour of traffic from «place», three times each."
    - I first tried to do this in the shared client, but that changed the behaviour of every other caller and broke «n12» tests in ways that looked legitimate. Doing it here is less elegant and much easier to undo.
  issue_comments:
    - I can reproduce this on «place».
    - Another report today, from «customer».
    - Is this still happening on «version»?
    - I'll take a look after the release.
    - Could you add a request id? I can't find it in the logs.
    - We discussed this in planning and it did not make the sprint.
    - The relevant code is in `«path»`.
    - "+1"
    - This may share a cause with the other «area» reports.
  pull_comments: [Rebased on main., "Deployed to «place», and it looks fine so far.", Can this wait until after the release?, Does this need a line in the runbook?, I tried the branch locally and it does what it says., Friendly ping.]
  code_comments: [Could this value come from the settings?, What happens here when the input is empty?, "Nit: the name could say what it returns.", Is this safe when two callers arrive at once?, We have a similar helper elsewhere. Worth sharing?]
  replies: ["Good point, I'll follow up separately.", Checked. The callers already rule that out., Leaving it as it is for now, as we discussed.]
  approved: ["", "", LGTM, "Looks good, thanks.", Fine by me once CI is green.]
  changes_requested: [Please see the inline comment before this goes in., The approach is right but the edge case needs handling.]
  commented: ["", One question inline.]
  asides:
    - It seems to depend on the size of the account.
    - For what it's worth, the graphs for «place» show the same pattern since «version», mostly in the evening peak.
    - I would prefer a small change now and a proper clean-up later, since «feature» has few tests and the sale is close.
    - "What I checked so far:\n- the settings are the same in both regions\n- the upstream reports no errors for that period\n- it happens with the flag on and off\n\nSo I think it is on our side."
    - One thing to keep in mind is that older mobile clients rely on the current behaviour. About «n12»% of sessions still come from those versions, so whatever we do has to stay compatible for at least two more releases.
    - If we touch this we should also write down how it is meant to work. I had to read three modules and an old incident report to understand it, and I am still not sure about the case where the job and a user act at the same time.

ko:
  bug:
    - "### 재현 방법\n1. «place»에서 데이터가 «n90»건 이상인 계정으로 접속합니다.\n2. «ko» 기능을 실행합니다.\n3. «n30»초 안에 다시 실행합니다."
    - "### 기대 결과\n정상적으로 끝나거나, 실패한 이유가 안내되어야 합니다.\n\n### 실제 결과\n열 번 중 «n9»번 정도 문제가 생기고 아무 안내도 없습니다."
    - «customer»에서 처음 제보했고(티켓 «n9000»), 이후 비슷한 문의가 «n12»건 더 들어왔습니다.
    - "### 환경\n- 버전: «version» (`«hex7»`)\n- 요청 id: `«hex16»`"
    - "`«path»` 코드를 보니 앞 단계가 항상 성공한다고 가정하는 것 같습니다. 호출하는 곳이 하나일 때는 괜찮았지만 지금은 배치 작업도 같은 경로를 탑니다."
    - 잠시 기다렸다가 다시 하면 대부분 해결되지만, 세일 기간에 고객에게 그렇게 안내하기는 어렵습니다. 데이터 유실은 아직 확인되지 않았습니다.
  request:
    - "### 배경\n«customer» 미팅에서 나온 요청이고, 관련 문의도 «n12»건 있었습니다. 건마다 30분 정도 수작업이 필요합니다."
    - "### 제안\n`«path»`에 최소 기능만 플래그 뒤에 넣고, 일주일 동안 지표를 본 뒤 기본값으로 바꾸면 좋겠습니다."
    - "### 완료 조건\n- [ ] 테스트 추가\n- [ ] «area» 대시보드 반영\n- [ ] 운영 문서 갱신"
    - 게이트웨이에서 공통으로 처리하는 방법도 있지만 플랫폼 팀 일정상 이번 분기에는 어렵습니다. 기존 계정에도 소급 적용할지는 논의가 필요합니다.
  pull:
    - "## 변경 내용\n`«path»`에 처리 함수를 추가했습니다. 기존 동작은 바뀌지 않습니다."
    - "## 테스트\n- 로컬에서 «area» 테스트 통과\n- 데이터가 많은 계정으로 직접 확인"
    - "## 리뷰 포인트\n공통 모듈로 빼는 것도 고민했지만 영향 범위가 커서 이번에는 «ko» 쪽에만 적용했습니다. 정리는 후속 PR에서 하겠습니다."
    - "## 배포\n플래그를 켜기 전에는 영향이 없습니다. 문제가 생기면 플래그만 끄면 됩니다."
  issue_comments: [저도 재현됩니다., 오늘 «customer»에서도 같은 문의가 왔습니다., 배포 끝나고 확인해 보겠습니다., 요청 id 공유해 주실 수 있을까요?, 다음 스프린트 후보로 올려 두겠습니다.]
  pull_comments: [main 리베이스했습니다., 스테이징에서 확인했습니다., 시간 되실 때 리뷰 부탁드립니다.]
  code_comments: [이 값은 설정으로 빼는 게 어떨까요?, 입력이 비어 있으면 어떻게 되나요?, 동시에 호출돼도 안전한가요?]
  replies: [후속 PR에서 반영하겠습니다., 호출하는 쪽에서 이미 막고 있습니다.]
  approved: ["", 확인했습니다., 좋습니다. 고생하셨어요!]
  changes_requested: [인라인 코멘트 확인 부탁드립니다.]
  commented: [질문 하나 남겼습니다.]
  asides:
    - 계정 규모에 따라 다른 것 같습니다.
    - 지표를 보면 «version» 이후 저녁 시간대에 같은 패턴이 반복됩니다.
    - 구버전 앱이 현재 동작에 의존하고 있어서, 최소 두 번의 릴리스 동안은 호환을 유지해야 합니다. 세일이 가까우니 우선 작게 고치고 나중에 정리하는 편이 좋겠습니다.

dependabot:
  body: |-
    Bumps «package» from «old» to «new».

    <details>
    <summary>Release notes</summary>
    <blockquote>
    <h2>«new»</h2>
    <ul>
    «notes»
    </ul>
    </blockquote>
    </details>

    This update is kept free of conflicts for as long as nobody else pushes to its branch. Comment `@dependabot rebase` to bring it up to date.
  notes:
    - <li>Fix «noun» handling when <code>«verb»</code> is called twice (<a href="https://code.example/«package»/pull/«n9000»">details</a>)</li>
    - <li><a href="https://code.example/«package»/commit/«hex40»"><code>«hex7»</code></a> Update «library» to «version»</li>
    - <li>Speed up <code>«verb»</code> for large «noun» inputs, and document the «noun» option</li>
    - <li><a href="https://code.example/«package»/commit/«hex40»"><code>«hex7»</code></a> Deprecate the old «noun» «library_kind»</li>
