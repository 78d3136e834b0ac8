description: Orders, billing and accounts behind one REST API
language: Python
topics: [api, python, payments]
stars: 35
people: [jihoon, priya, mina, yuna, omar, lena, tomasz]
items: 340
days: 480
pull_share: 0.55
open_issue_share: 0.45
open_pull_share: 0.08
milestone: v2.15
features:
  invoice generation: [billing, 청구서 생성]
  tax calculation: [billing, 세금 계산]
  payout schedule: [billing, 정산 일정]
  order creation: [orders, 주문 생성]
  order cancellation: [orders, 주문 취소]
  shipment tracking: [orders, 배송 추적]
  token refresh: [auth, 토큰 갱신]
  key rotation: [auth, 키 교체]
  webhook delivery: [webhooks, 웹훅 전송]
  event replay: [webhooks, 이벤트 재전송]
  stock reservation: [inventory, 재고 예약]
  catalog import: [inventory, 상품 가져오기]
releases:
  - [v2.10.0, 2900]
  - [v2.11.0, 2100]
  - [v2.12.0, 1400]
  - [v2.13.0, 800]
  - [v2.14.0, 400, "Breaking: `GET /v1/orders` is removed. Use `/v2/orders`."]
  - [v2.14.1, 120, "Fixes invoices dated a day early for merchants in Korea (#318)."]
