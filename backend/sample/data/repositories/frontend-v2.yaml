description: The new merchant dashboard
language: TypeScript
topics: [dashboard, react, design-system]
stars: 21
people: [seoyeon, mina, alexr, grace, dohyun, kenji]
items: 220
days: 150
pull_share: 0.65
open_issue_share: 0.55
open_pull_share: 0.1
milestone: Public beta
lock_file: package-lock.json
features:
  sales chart: [analytics, 매출 차트]
  cohort report: [analytics, 코호트 리포트]
  order table: [orders, 주문 테이블]
  refund dialog: [orders, 환불 창]
  product editor: [catalog, 상품 편집기]
  image upload: [catalog, 이미지 업로드]
  team settings: [settings, 팀 설정]
  notification centre: [settings, 알림 센터]
  payout overview: [billing, 정산 현황]
  plan picker: [billing, 요금제 선택]
releases:
  - [v0.5.0, 1300]
  - [v0.6.0, 950]
  - [v0.7.0, 620]
  - [v0.8.0, 340]
  - [v0.9.0, 110, The first build that pilot merchants can use.]
