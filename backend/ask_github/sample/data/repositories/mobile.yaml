description: The Android shopping app
language: Kotlin
topics: [android, kotlin]
stars: 14
people: [dohyun, grace, seoyeon, kenji]
items: 120
days: 360
pull_share: 0.5
open_issue_share: 0.5
open_pull_share: 0.08
milestone: "5.4"
features:
  order tracking: [orders, 배송 조회]
  receipt view: [orders, 영수증 화면]
  quick pay: [checkout, 간편 결제]
  cart sync: [checkout, 장바구니 동기화]
  push inbox: [account, 푸시 알림함]
releases: [[v5.1.0, 2000], [v5.2.0, 1000], [v5.3.0, 260]]
files:
  app/src/main/kotlin/acme/orders/DeepLinks.kt: |
    package acme.orders

    fun destination(link: Uri): Screen {
        val id = link.getQueryParameter("order") ?: return Screen.OrderList
        return Screen.Order(id)
    }
stories:
  118:
    title: Open the tracking tab from shipping notifications
    author: dohyun
    branch: feat/tracking-deep-link
    labels: [enhancement, orders]
    requested: [grace]
    failure: deep-link-test
    body: Shipping notifications now carry `tab=tracking`, so that a tap lands on the map and not on the receipt.
    edits:
      - path: app/src/main/kotlin/acme/orders/DeepLinks.kt
        old: " ?: return Screen.OrderList\n    return Screen.Order(id)"
        new: "!!\n    return Screen.Order(id, tab = link.getQueryParameter(\"tab\"))"
