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
files:
  .github/CODEOWNERS: |
    * @acme/frontend
    /src/theme/ @seoyeon
  src/theme/tokens.ts: |
    export const light = { surface: "#ffffff", text: "#1b1f24", accent: "#2457d6" };
  src/orders/types.ts: |
    export interface Order {
      id: string;
      customerName: string;
      total: number;
    }
  src/orders/OrderRow.tsx: |
    import type { Order } from "./types";

    /** The customer's cell in the order table. */
    export function CustomerCell({ order }: { order: Order }) {
      return <td>{order.customerName}</td>;
    }
  src/orders/SearchBox.tsx: |
    export function SearchBox({ onSearch }: { onSearch: (text: string) => void }) {
      function onKeyDown(event: React.KeyboardEvent<HTMLInputElement>) {
        if (event.key === "Enter") onSearch(event.currentTarget.value);
      }
      return <input type="search" onKeyDown={onKeyDown} />;
    }
  src/routes.tsx: |
    import { Analytics } from "./analytics/Analytics";
    import { Orders } from "./orders/Orders";

    export const routes = { "/orders": Orders, "/analytics": Analytics };

# Merged 23 to 24 hours ago, which is yesterday at any hour in any zone a whole number of hours from UTC.
stories:
  201:
    title: 주문 검색에서 한글 입력 후 엔터를 누르면 검색이 두 번 실행됨
    author: dohyun
    labels: [bug, orders]
    assignees: [seoyeon]
    closed: 23.7
    body: 크롬에서 한글로 고객 이름을 입력하고 엔터를 누르면 요청이 두 번 나가고 마지막 글자가 중복됩니다. 영문 입력은 정상입니다.
    comments: [[seoyeon, "조합 중에도 keydown이 발생해서 그렇습니다. #210에서 고치겠습니다."]]
  209:
    title: Add a dark theme
    author: seoyeon
    branch: feat/dark-theme
    labels: [enhancement, settings]
    merged: 23.9
    body: Adds dark colour tokens and follows the system setting. Every pair of text and surface colours has a contrast of at least 7:1. Charts keep their light palette for now.
    edits:
      - {path: src/theme/tokens.ts, new: "export const dark = { surface: \"#14171c\", text: \"#e8ebf0\", accent: \"#8fb0ff\" };\n\nexport const theme = matchMedia(\"(prefers-color-scheme: dark)\").matches ? dark : light;\n"}
    reviews: [[grace, Contrast checks out., APPROVED]]
  210:
    title: 한글 조합 중 엔터 입력 시 중복 검색 수정
    author: seoyeon
    branch: fix/ime-double-search
    labels: [bug, orders]
    closes: 201
    merged: 23.7
    body: "Fixes #201.\n\nIME 조합이 끝나기 전에 발생하는 keydown을 무시합니다. 크롬과 사파리에서 한글, 일본어 입력을 확인했습니다."
    edits:
      - {path: src/orders/SearchBox.tsx, old: "    if (event.key", new: "    if (event.nativeEvent.isComposing) return;\n    if (event.key"}
    reviews: [[mina, 확인했습니다., APPROVED]]
  211:
    title: Load the analytics page on demand
    author: alexr
    branch: perf/lazy-analytics
    labels: [performance, analytics]
    merged: 23.4
    body: The chart library was in the first bundle although most merchants only open orders. Loading it on demand takes the bundle from 612 KB to 388 KB.
    edits:
      - {path: src/routes.tsx, old: "import { Analytics } from \"./analytics/Analytics\";", new: "import { lazy } from \"react-kit\";"}
      - {path: src/routes.tsx, old: export const routes, new: "const Analytics = lazy(() => import(\"./analytics/Analytics\"));\n\nexport const routes"}
    reviews: [[mina, Nice saving., APPROVED]]
  212:
    title: 정산 내역 CSV 다운로드 추가
    author: mina
    branch: feat/payout-csv
    labels: [enhancement, billing]
    merged: 23.1
    body: 정산 현황 화면에서 내역을 CSV로 내려받을 수 있습니다. 엑셀에서 한글이 깨지지 않도록 BOM을 붙였습니다.
    edits:
      - {path: src/billing/csv.ts, new: "const quote = (cell: string) => `\"${cell.replaceAll('\"', '\"\"')}\"`;\n\nexport function toCsv(rows: string[][]): Blob {\n  const text = rows.map((row) => row.map(quote).join(\",\")).join(\"\\r\\n\");\n  return new Blob([\"\\uFEFF\", text], { type: \"text/csv\" });\n}\n"}
    reviews: [[alexr, LGTM, APPROVED]]
  214:
    title: Nest the customer's details in the order type
    author: grace
    branch: chore/order-customer
    labels: [orders]
    requested: [seoyeon]
    failure: missing-property
    body: The API now returns a `customer` object, which gives us the email for the refund dialog.
    edits:
      - {path: src/orders/types.ts, old: "  customerName: string;", new: "  customer: { name: string; email: string };"}
  216:
    title: Refresh the order count every ten seconds
    author: kenji
    branch: feat/live-order-count
    labels: [enhancement, orders]
    requested: [mina]
    body: Merchants keep the dashboard open during a sale and reload it by hand. The badge now updates itself.
    edits:
      - path: src/orders/useOrderCount.ts
        new: |
          import { useEffect, useState } from "react-kit";
          import { client } from "../lib/client";

          export function useOrderCount(shopId: string): number {
            const [count, setCount] = useState(0);
            useEffect(() => {
              setInterval(async () => setCount(await client.get(`/v2/shops/${shopId}/orders/count`)), 10_000);
            }, [shopId, count]);
            return count;
          }
  220:
    title: Try a denser order table
    author: mina
    branch: feat/dense-table
    draft: true
    running: true
    body: An experiment for the pilot merchants, who want more rows on screen. Not ready for review.
    edits:
      - {path: src/theme/density.ts, new: "export const rowHeight = { comfortable: 48, dense: 32 };\n"}
