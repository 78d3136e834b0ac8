# Words for CI, releases and alerts that several queries share.
rules:
  flaky:
    - flaky | flakey | [a] flake | intermittent | unstable
  ko_flaky:
    - (플레이키 | flaky) [<ko_is> | 한 (거 | 건 | 것) <ko_is> | 한가 | 한지 | 해] | 불안정 (해 | 한가 | 한지 | 한 (거 | 건) <ko_is>) | 간헐적 (<ko_is> | 인 (거 | 건) <ko_is>)
  and_flaky:
    - "[?] [and] [[tell me | check] (whether | if)] (it | this) <flaky> {flaky=yes}"
    - "[?] [그리고] <ko_flaky> {flaky=yes}"
  severities:
    - <severity>
    - (critical (and | or | 및 | 또는) high | high (and | or | 및 | 또는) critical) [severity] {severity=critical} {also_severity=high}
  security_alerts:
    - (security | vulnerability | 보안 [취약점] | 취약점) <alerts> | [security | known] vulnerabilities | [보안] 취약점
  # The word "across" says that a name is an owner's.
  across:
    - <in_org> | across [all [of]] {org:user} [['s] (repos | repositories)] | {org:user} (전체 | 모든) <repository_word>
    - (in | across) all [of] [my] (repos | repositories) | across (repos | repositories) | (in | across) [my] <org_word>
    - (모든 | 전체) <repository_word> | 조직 [전체]
    # This may as well be all of one repository's.
    - "{org:user} 전체 {unsure_org=yes}"
  ref_word:
    - tag | tags | release | releases | version | versions
  with_severity:
    - (with | of | rated) [severity] <severities>
    - <among> <severities> [인] (항목 | <ko_thing> | <alerts>) [만]
  by_severity:
    - "[grouped | broken down] by severity | 심각도 (별 | 별로)"
  # Every answer on CI says this much.
  and_verdict:
    - "? [and] [tell me | let me know | report | say | including] (whether | if) (it | they) [all] (passed | passing | succeeded | green) [or (failed | failing | not)]"
    - "? (and | including) [list | show | tell me] ((failing | failed) (checks | ones) | (checks | ones) (failing | failed)) | or (failing | failed | not)"
    - "? [and] (tell me | let me know | say) (whether | if) (anything | something | of them) (failing | failed)"
