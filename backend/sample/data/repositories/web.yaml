description: The storefront that shoppers use
language: TypeScript
topics: [storefront, react, ecommerce]
stars: 48
people: [mina, alexr, seoyeon, grace, jihoon, kenji, priya, yuna, lena]
items: 620
days: 540
pull_share: 0.42
open_issue_share: 0.66
open_pull_share: 0.2
milestone: v3.9
lock_file: package-lock.json
# Feature: its area and its Korean name.
features:
  cart summary: [checkout, 장바구니 요약]
  coupon entry: [checkout, 쿠폰 입력]
  address form: [checkout, 배송지 입력]
  guest checkout: [checkout, 비회원 주문]
  saved cards: [billing, 저장된 카드]
  invoice download: [billing, 청구서 다운로드]
  subscription renewal: [billing, 구독 갱신]
  product search: [search, 상품 검색]
  price filter: [search, 가격 필터]
  search suggestions: [search, 검색어 추천]
  social login: [auth, 소셜 로그인]
  password reset: [auth, 비밀번호 재설정]
  order history: [account, 주문 내역]
  wish list: [account, 찜 목록]
  loyalty points: [account, 적립금]
  product gallery: [catalog, 상품 갤러리]
  product reviews: [catalog, 상품 후기]
  stock badge: [catalog, 재고 표시]
# Tag, hours ago, and perhaps an opening paragraph.
releases:
  - [v3.2.0, 3700]
  - [v3.3.0, 3000]
  - [v3.4.0, 2350]
  - [v3.5.0, 1700]
  - [v3.6.0, 1150]
  - [v3.7.0, 700]
  - [v3.8.0, 330, Guest checkout is now on for every shop. Node 20 is no longer supported.]
  - [v3.8.1, 96, "Hotfix: shoppers could be charged twice when they pressed Pay again on a slow connection (#588)."]
  - [v3.9.0-rc.1, 30, Release candidate for staging only.]
