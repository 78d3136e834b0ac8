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
files:
  .github/CODEOWNERS: |
    * @acme/backend
    /app/billing/ @jihoon
    /app/auth/ @acme/security
  .env.example: |
    DATABASE_URL=postgresql://localhost/acme
    PAYMENTS_KEY=
    RELEASE_TOKEN=
  app/billing/dates.py: |
    from datetime import date, datetime


    def invoice_date(paid_at: datetime, shop) -> date:
        return paid_at.date()
  app/billing/downloads.py: |
    INVOICES = "/srv/invoices"


    def download(request) -> bytes:
        with open(f"{INVOICES}/{request.query['name']}", "rb") as file:
            return file.read()
  app/webhooks/signing.py: |
    from hashlib import md5


    def signature(secret: bytes, payload: bytes) -> str:
        # TODO: move to HMAC-SHA256 once the last v1 subscriber has gone.
        return md5(secret + payload).hexdigest()
  app/orders/listing.py: |
    from app.core import database

    PAGE_SIZE = 50


    def list_orders(shop_id: str, page: int = 1) -> list[dict]:
        return database.fetch_all(
            "SELECT * FROM orders WHERE shop_id = %s ORDER BY created_at DESC LIMIT %s OFFSET %s",
            [shop_id, PAGE_SIZE, (page - 1) * PAGE_SIZE],
        )

stories:
  318:
    title: 오전 9시 이전 결제의 청구서 날짜가 하루 전으로 찍힘
    author: yuna
    labels: [bug, billing, p1]
    assignees: [jihoon]
    closed: 125
    thumbs_up: 4
    body: |-
      한국 시간 0시부터 9시 사이에 결제된 주문은 청구서에 전날 날짜가 찍힙니다. 매월 1일 새벽 결제는 전월 매출로 잡혀서 부가세 신고 금액이 맞지 않습니다.

      Hanok Living에서 제보했고, 지난달에만 청구서 312건이 해당됩니다.
    comments:
      - [jihoon, "`invoice_date`가 UTC 기준으로 날짜를 자르고 있었습니다. #322에서 상점 시간대를 쓰도록 고칩니다."]
      - [priya, I will reissue the 312 invoices once the fix is released.]
  322:
    title: Date invoices in the shop's time zone
    author: jihoon
    branch: fix/invoice-time-zone
    labels: [bug, billing]
    closes: 318
    merged: 125
    body: "Fixes #318. The date was cut from a UTC timestamp, so payments before 09:00 in Korea were dated the day before."
    edits:
      - {path: app/billing/dates.py, old: "datetime\n", new: "datetime\nfrom zoneinfo import ZoneInfo\n"}
      - {path: app/billing/dates.py, old: paid_at.date(), new: paid_at.astimezone(ZoneInfo(shop.time_zone)).date()}
    reviews: [[priya, Every shop has a time zone since the last migration. Good to go., APPROVED]]
  328:
    title: Index orders by customer email
    author: priya
    branch: perf/orders-email-index
    labels: [performance, orders]
    updated: 20
    body: Looking up orders by email scans 90 million rows and takes 14 seconds. With this index it takes 6 ms on a copy of production.
    edits:
      - {path: migrations/0142_orders_email.sql, new: "CREATE INDEX orders_customer_email ON orders (customer_email);\n"}
    reviews:
      - [jihoon, The numbers are convincing., APPROVED]
      - [tomasz, This would stop checkout while it builds. See inline., CHANGES_REQUESTED]
    threads:
      - path: migrations/0142_orders_email.sql
        quote: CREATE INDEX
        comments:
          - [tomasz, "A plain `CREATE INDEX` blocks writes to `orders` until it is done, about 25 minutes at this size. It has to be `CONCURRENTLY`."]
          - [priya, "Our migration runner wraps each file in a transaction, and `CONCURRENTLY` cannot run inside one. Could we do it at 04:00 instead?"]
          - [tomasz, "04:00 in Seoul is the evening peak in Frankfurt. I would rather teach the runner a no-transaction marker. @mina your call."]
      - path: migrations/0142_orders_email.sql
        quote: (customer_email)
        resolved: true
        comments:
          - [jihoon, "Should this be on `lower(customer_email)`?"]
          - [priya, "Addresses are lower-cased on the way in, so no."]
  331:
    title: Let merchants choose how orders are sorted
    author: omar
    branch: feat/order-sorting
    labels: [enhancement, orders]
    requested: [mina, priya]
    body: The new dashboard sorts by total and by customer. `GET /v2/orders` now passes its `sort` parameter through.
    edits:
      - {path: app/orders/listing.py, old: "page: int = 1)", new: "page: int = 1, sort: str = \"created_at DESC\")"}
      - {path: app/orders/listing.py, old: "\"SELECT * FROM orders WHERE shop_id = %s ORDER BY created_at DESC", new: "f\"SELECT * FROM orders WHERE shop_id = %s ORDER BY {sort}"}
  334:
    title: Split partial refunds across order lines
    author: jihoon
    branch: feat/partial-refunds
    labels: [enhancement, billing]
    requested: [mina]
    failure: refund-test
    milestone: v2.15
    body: Tax is reported by line, so a partial refund has to be shared out in proportion to each line's price.
    edits:
      - {path: app/billing/refunds.py, new: "def split_refund(amount: int, prices: list[int]) -> list[int]:\n    \"\"\"Each line's share of a refund, in minor units.\"\"\"\n    total = sum(prices)\n    return [amount * price // total for price in prices]\n"}
      - {path: tests/billing/test_refunds.py, new: "from app.billing.refunds import split_refund\n\n\ndef test_shares_add_up_to_the_refund():\n    shares = split_refund(10000, [1, 1, 1])\n    assert sum(shares) == 10000\n"}
