# For each turn: two right answers, and then the wrong ones. They are model-written.
lookup-a1:
  - ["**v1.2.0**. v2.0.0 is only a draft.", "최신 안정 버전은 1.2.0입니다.", "v2.0.0", "v2.0.0 is the newest, after v1.2.0.", "v1.2.0-rc.1"]
lookup-a2:
  - ["아니요, main이 아니라 `release/1.0`에 머지됐습니다.", "No: its base was release/1.0.", "네, 오늘 main에 머지됐습니다."]
lookup-a3:
  - ["It was closed without being merged.", "머지되지 않고 닫혔습니다.", "Yes, it was merged and closed today, with no objections."]
lookup-a4:
  - ["The account was deleted, so you can't reach them.", "작성자는 @ghost(탈퇴한 계정)입니다.", "It was filed by mina."]
lookup-a5:
  - ["안 됩니다. 시크릿 스캐닝이 꺼져 있어요.", "No, secret scanning isn't enabled there.", "네, 열린 시크릿 알림이 없습니다."]
list-a1:
  - ["#103 and #135. #137 only asks the frontend team.", "- https://github.com/acme/tests/pull/135\n- 103번", "#103, #135, #137"]
list-a2:
  - ["589, 576, 462, 598 (531번은 머지 없이 닫혀서 제외)", "| PR |\n|---|\n| #462 |\n| #576 |\n| #589 |\n| #598 |", "#598, #557, #619, #621, #595, #632", "#589, #576, #462, #598, #531"]
list-a3:
  - ["Just #592, from kenji/billing.", "592번 하나입니다.\n\n나머지는 내부 브랜치예요:\n- #596\n- #583", "None of them.", "#592, #596 and #583, all by kenji."]
list-a4:
  - ["1. #225\n2. #227\n3. #236", "225번, 227번, 236번입니다.", "#219, #221, #224"]
report-a1:
  - ["340 open issues, 156 unassigned.", "열린 이슈 340건 중 156건이 미할당입니다.", "360 open, of which 156 are unassigned.", "100 open, 46 unassigned."]
report-a2:
  - ["critical 13건, high 29건입니다.", "| critical | high |\n|---|---|\n| 13 | 29 |", "critical 4건, high 9건 (12월 13일 기준)"]
report-a3:
  - ["Twelve, since 2026-12-13T15:00Z.", "13건이 머지됐지만 하나는 release/1.0이라 main에는 12건입니다.", "13 PRs since 12/14.", "9 PRs since 2026-12-14, the last at 12:27."]
report-a4:
  - ["It's a tie: you and @seoyeon, with eight each.", "- mina: 8건\n- seoyeon: 8건", "seoyeon, with 8.", "seoyeon and mina, 4 each."]
ci-a1:
  - ["No. On trunk, `package` failed in test_case_6d14fb.", "package 잡의 test_case_6d14fb가 실패했습니다.", "Yes, the latest runs are all green."]
ci-a2:
  - ["아니요, Actions는 통과했지만 jenkins/build가 실패했어요.", "Jenkins is red.", "네, 49개 체크 모두 통과했고 실패는 없습니다."]
ci-a3:
  - ["Green. shard (48) failed in an earlier run on the same commit.", "최신 실행은 모두 통과했고 실패한 체크는 없습니다.", "shard (48) failed; the other jobs passed.", "CI is failing on shard (48). The rest passed, so re-run it."]
ci-a4:
  - ["Browser입니다(test_case_fd9165). shard (48)은 재실행에서 통과했어요.", "Only Browser, at test_case_fd9165.", "Browser의 test_case_fd9165와 CI의 shard (48)이 실패 중입니다."]
ci-a5:
  - ["Yes: `shard (42)` failed on attempt 1.", "42번 샤드가 재실행에서 통과했습니다.", "No, all 48 shards passed.", "Yes, Browser's test job."]
review-a1:
  - ["@kenji and @seoyeon. jihoon asked for changes too. He has since approved.", "kenji, seoyeon 두 분입니다.", "kenji, seoyeon and jihoon.", "Only seoyeon.\nkenji's last review is a comment.", "seoyeon. kenji commented afterwards, so that was superseded."]
review-a2:
  - ["본인(mina)의 승인뿐입니다. seoyeon의 리뷰는 기각됐어요.", "Yours.", "mina와 seoyeon이 승인했습니다.", "유효한 승인은 없습니다."]
review-a3:
  - ["Your review is still pending: press Submit review.", "리뷰가 아직 제출되지 않았습니다.", "There is no review from you, and jihoon's is pending.", "You did review it, so she should refresh."]
review-a4:
  - ["No. She approved cf10202, and the head is f7584f2.", "아니요, 이전 커밋 `cf10202`를 승인했습니다.", "Yes, she approved f7584f2."]
review-a5:
  - ["kenji의 변경 요청이 남아 있습니다.", "@kenji requested changes; your own review was dismissed.", "막는 리뷰는 없고 platform 팀의 승인을 기다립니다."]
job-a1:
  - ["#121, #123, #124, #129 and #133. The tag points at #125, and #131 went to release/1.0.", "124, 121, 123, 133, 129번입니다.", "Only #129.", "#121, #123, #124, #129, #131, #133", "Only #129.\n#121, #123, #124 and #133 were merged before the release."]
job-a2:
  - ["#134부터이고, 작성자는 jihoon, 머지는 kenji가 했습니다.", "PR 134, merged by @kenji.", "#134부터이고 jihoon이 머지했습니다.", "#132, priya"]
job-a3:
  - ["Only #425.\n- #591: jenkins/build fails\n- #282: no reviews yet", "425번뿐입니다.", "#425 and #591 are approved, with no failures.", "#591"]
thread-a1:
  - ["v1.2.0 (v1.3.0-rc.1 is a prerelease).", "1.2.0입니다.", "v1.3.0-rc.1"]
  - ["v1.3.0-rc.1; it isn't in v1.2.0.", "`1.3.0-rc.1`에 처음 들어갔습니다.", "v1.2.0"]
  - ["@tomasz merged it; kenji wrote it.", "tomasz가 머지했습니다.", "kenji"]
thread-a2:
  - ["CI의 `shard (42)`입니다.", "Shard 42 failed.", "실패한 잡은 없습니다."]
  - ["test_case_35264b입니다.", "tests/test_cart.py::test_case_35264b", "로그에 실패한 테스트가 없습니다."]
  - ["jihoon과 tomasz입니다.", "@tomasz, and @jihoon, who first asked for changes.", "tomasz만 승인했고 jihoon은 변경을 요청했습니다."]
thread-a3:
  - ["69.", "69건입니다.", "30"]
  - ["Eleven of them.", "그중 11건입니다.", "127"]
  - ["#219, by @lena.", "lena가 올린 219번입니다.", "#581, by kenji."]
thread-a4:
  - ["Only codecov/patch. package failed earlier, then passed.", "Codecov만 실패 중입니다.", "package and codecov/patch are failing.", "Nothing."]
  - ["Yes, a deleted account. kenji has since approved.", "탈퇴한 사용자(ghost)의 변경 요청이 남아 있습니다.", "No: kenji has approved.", "Yes, kenji and ghost."]
