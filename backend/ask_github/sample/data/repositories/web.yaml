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
long_files:
  src/lib/sdk.ts:
    start: "// One typed client for each resource of the API.\nimport { client, type Page } from \"./client\";\n"
    each: |

      export interface «FeaturePascal»Record {
        id: string;
        shopId: string;
        status: "active" | "archived";
        attributes: Record<string, string>;
        createdAt: string;
        updatedAt: string;
      }

      export interface «FeaturePascal»Filter {
        status?: «FeaturePascal»Record["status"];
        updatedSince?: string;
        cursor?: string;
      }

      /** Calls for «feature», owned by the «area» team. */
      export class «FeaturePascal»Api {
        static readonly pageSize = «n9»0;
        static readonly timeoutMs = «n9»000;

        constructor(private readonly shopId: string) {}

        private path(id = ""): string {
          return `/v2/shops/${this.shopId}/«feature_kebab»/${encodeURIComponent(id)}`;
        }

        async list(filter: «FeaturePascal»Filter = {}): Promise<Page<«FeaturePascal»Record>> {
          const query = new URLSearchParams({ ...filter, limit: String(«FeaturePascal»Api.pageSize) });
          return client.get(`${this.path()}?${query}`);
        }

        async *all(filter: «FeaturePascal»Filter = {}): AsyncGenerator<«FeaturePascal»Record> {
          let cursor: string | undefined;
          do {
            const page = await this.list({ ...filter, cursor });
            yield* page.items;
            cursor = page.next;
          } while (cursor);
        }

        async get(id: string): Promise<«FeaturePascal»Record> {
          return client.get(this.path(id));
        }

        async create(attributes: Record<string, string>): Promise<string> {
          const created = await client.post<«FeaturePascal»Record>(this.path(), { attributes });
          return created.id;
        }

        async update(id: string, attributes: Record<string, string>): Promise<void> {
          const current = await this.get(id);
          if (current.status === "archived") {
            throw new Error(`Cannot change archived «feature» ${id}`);
          }
          await client.post(this.path(id), { attributes: { ...current.attributes, ...attributes } });
        }

        async archive(id: string): Promise<void> {
          await client.post(`${this.path(id)}/archive`, {});
        }
      }
    end: "\nexport const SDK_VERSION = \"2.14.0\";\n"
files:
  .github/CODEOWNERS: |
    * @acme/frontend
    /src/checkout/ @mina @jihoon
    /src/billing/ @jihoon
    /src/auth/ @acme/security
  src/lib/client.ts: |
    import { csrfToken } from "../auth/session";

    export interface Page<T> {
      items: T[];
      next?: string;
    }

    const TIMEOUT_MS = 8000;

    async function send<T>(method: string, path: string, body?: unknown, extra = {}): Promise<T> {
      const requestId = Math.random().toString(16).slice(2);
      const response = await fetch(path, {
        method,
        headers: { "X-Request-Id": requestId, "X-CSRF-Token": await csrfToken(), ...extra },
        body: body === undefined ? undefined : JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}`);
      return response.json();
    }

    export const client = {
      get: <T>(path: string) => send<T>("GET", path),
      post: <T>(path: string, body: unknown, headers = {}) => send<T>("POST", path, body, headers),
    };
  src/auth/session.ts: |
    let token: string | undefined;

    export async function csrfToken(): Promise<string> {
      token ??= await fetch("/v2/session/csrf").then((response) => response.text());
      return token!;
    }

    export function afterLogin(): void {
      window.location.assign("/account");
    }
  src/checkout/pay.ts: |
    import { client } from "../lib/client";

    export async function pay(cartId: string, cardId: string): Promise<string> {
      const payment = await client.post<{ id: string }>("/v2/payments", { cartId, cardId });
      return payment.id;
    }
  src/checkout/totals.ts: |
    export interface Coupon {
      amountOff: number;
    }

    export function applyCoupons(subtotal: number, coupons: Coupon[]): number {
      const best = Math.max(0, ...coupons.map((coupon) => coupon.amountOff));
      return Math.max(0, subtotal - best);
    }
  src/checkout/totals.test.ts: |
    import { applyCoupons } from "./totals";

    describe("applyCoupons", () => {
      test("takes a coupon off the subtotal", () => {
        expect(applyCoupons(8000, [{ amountOff: 5000 }])).toBe(3000);
      });
    });
  src/search/highlight.ts: |
    export function showSearchTerm(heading: HTMLElement): void {
      const term = new URLSearchParams(window.location.search).get("q") ?? "";
      // TODO: mark the matching words in each result too.
      heading.innerHTML = `Results for <b>${term}</b>`;
    }

# Written items, by number. `merged`, `closed` and `updated` are hours ago.
stories:
  430:
    title: Keep shoppers signed in by storing the session in localStorage
    author: kenji
    branch: feat/remember-session
    labels: [enhancement, auth]
    updated: 1700
    body: Shoppers on Safari are signed out after a week because of its cookie limits. Keeping the refresh token in localStorage avoids that.
    edits:
      - {path: src/auth/session.ts, new: "\nexport function remember(refreshToken: string): void {\n  localStorage.setItem(\"refresh_token\", refreshToken);\n}\n"}
    reviews: [[lena, "I can't approve a refresh token that scripts can read. Let's fix the cookie.", CHANGES_REQUESTED]]
    threads:
      - path: src/auth/session.ts
        quote: localStorage.setItem
        comments:
          - [lena, "Any script on the page can read this, and we load four third-party tags in checkout. One XSS becomes a 90-day account takeover."]
          - [kenji, "We have a content security policy, and the sign-outs cost about 3% of repeat orders."]
          - [lena, "The policy allows the tag manager, which can load anything. Safari only caps cookies set from script, so an HttpOnly cookie set by the API has no such limit."]
          - [mina, "Agreed with Lena. Decision: an HttpOnly cookie from the API. This stays open until that endpoint exists."]
  560:
    title: Make checkout usable with a keyboard and a screen reader
    author: grace
    labels: [enhancement, checkout, p1]
    assignees: [grace]
    milestone: v3.9
    thumbs_up: 14
    body: The accessibility audit found three blockers in checkout. Each is a sub-issue, and all must be closed before v3.9.
  561: {title: Focus is lost when the coupon dialog closes, author: grace, parent: 560, labels: [bug, checkout], assignees: [seoyeon], closed: 200, body: "After Escape, focus goes to the top of the page instead of the button that opened the dialog."}
  562: {title: Card errors are not announced, author: grace, parent: 560, labels: [bug, checkout], assignees: [mina], milestone: v3.9, body: "A declined card only turns the field red. A screen reader says nothing, so the shopper waits."}
  563: {title: Address suggestions cannot be chosen with arrow keys, author: grace, parent: 560, labels: [bug, checkout, help wanted], milestone: v3.9, body: The list only responds to a mouse.}
  588:
    title: Shoppers are charged twice when they press Pay again
    author: grace
    labels: [bug, checkout, p0]
    assignees: [mina]
    thumbs_up: 9
    closed: 100
    body: |-
      Support has 23 reports of a double charge since v3.8.0.

      ### Steps to reproduce
      1. Throttle the network to slow 3G.
      2. Press **Pay**, and wait for the timeout message after 8 seconds.
      3. Press **Pay** again.

      One order is created, but the card is charged twice.
    comments:
      - [jihoon, "Both requests reach the API. The first succeeds after the browser has given up, and neither has an `Idempotency-Key`, so we treat them as two payments. @mina the API already honours that header."]
      - [mina, "Fix is in #592. It derives the key from the cart, so a second press returns the first payment."]
      - [jihoon, "Finance refunded all 41 affected orders, ₩2,870,000 in total."]
  592:
    title: Send an idempotency key with each payment
    author: mina
    branch: fix/payment-idempotency
    labels: [bug, checkout, p0]
    closes: 588
    merged: 100
    body: "Fixes #588.\n\nA payment that timed out in the browser could still succeed on the server, and pressing Pay again made a second one. The request now carries a key made from the cart and the card, so the API returns the first payment."
    edits:
      - path: src/checkout/pay.ts
        old: '  const payment = await client.post<{ id: string }>("/v2/payments", { cartId, cardId });'
        new: "  const headers = { \"Idempotency-Key\": `${cartId}:${cardId}` };\n  const payment = await client.post<{ id: string }>(\"/v2/payments\", { cartId, cardId }, headers);"
    reviews: [[jihoon, Checked against staging with a throttled connection. One charge., APPROVED]]
  600:
    title: Move the storefront to API v3
    author: alexr
    branch: chore/api-v3
    labels: [enhancement, dependencies]
    requested: [mina, lena]
    milestone: v3.9
    body: |-
      Every call moves from `/v2` to `/v3`, with types generated from the API's schema and a fixture for each feature.

      It is large but mechanical: most of the lines are the lock file and `src/generated/`. No behaviour should change.
    comments: [[grace, The smoke tests pass on the preview. They only browse and do not submit any form.]]
    edits:
      - path: src/lib/client.ts
        old: '"X-Request-Id": requestId, "X-CSRF-Token": await csrfToken(), ...extra }'
        new: '"X-Request-Id": requestId, "Accept-Version": "3", ...extra }'
      - {path: src/lib/client.ts, old: "import { csrfToken } from \"../auth/session\";\n\n", new: ""}
      - {path: package.json, old: '"lint": ', new: '"generate": "schema-types --out src/generated", "lint": '}
      - {path: docs/api-v3.md, new: "# API v3\n\nRun `npm run generate` after the schema changes. Never edit `src/generated/` by hand.\n"}
    bulk:
      each_feature:
        - {path: src/«area»/«featureCamel».ts, old: /v2/, new: /v3/}
        - {path: src/«area»/«featureCamel».test.ts, old: 'jest.mock("../lib/client");', new: "import fixture from \"./fixtures/«feature_kebab».json\";\n\njest.mock(\"../lib/client\", () => ({ client: { get: async () => fixture } }));"}
        - {path: src/«area»/fixtures/«feature_kebab».json, new: "{\n  \"id\": \"«hex12»\",\n  \"name\": \"«customer»\",\n  \"updatedAt\": \"2024-03-01T09:00:00Z\"\n}\n"}
      generated:
        src/generated/schema.ts:
          - &generated "// Code generated by schema-types. DO NOT EDIT.\n"
          - |

            export interface «FeaturePascal»V3 {
              /** Format: uuid */
              readonly id: string;
              readonly shop_id: string;
              name: string;
              status: "active" | "archived";
              attributes?: { [key: string]: string };
              /** Format: date-time */
              readonly created_at: string;
              /** Format: date-time */
              readonly updated_at: string;
            }

            export interface «FeaturePascal»Operations {
              "GET /v3/«feature_kebab»": { query: { cursor?: string; limit?: number }; response: { items: «FeaturePascal»V3[]; next?: string } };
              "GET /v3/«feature_kebab»/{id}": { path: { id: string }; response: «FeaturePascal»V3; errors: 401 | 404 };
              "POST /v3/«feature_kebab»": { body: Omit<«FeaturePascal»V3, "id">; response: «FeaturePascal»V3; errors: 401 | 409 | 422 };
              "DELETE /v3/«feature_kebab»/{id}": { path: { id: string }; response: never; errors: 401 | 404 };
            }
        src/generated/validators.ts:
          - *generated
          - |

            export function is«FeaturePascal»V3(value: any): boolean {
              if (typeof value !== "object" || value === null) return false;
              if (typeof value.id !== "string" || typeof value.shop_id !== "string") return false;
              if (typeof value.name !== "string" || value.name.length > «n20»0) return false;
              return value.status === "active" || value.status === "archived";
            }
  605:
    title: Return to the previous page after signing in
    author: seoyeon
    branch: feat/login-return
    labels: [enhancement, auth]
    requested: [mina]
    body: Shoppers who sign in from the cart land on their account page and have to find their way back. The login link now carries `?next=`, and we go there afterwards.
    edits:
      - path: src/auth/session.ts
        old: '  window.location.assign("/account");'
        new: "  const next = new URLSearchParams(window.location.search).get(\"next\");\n  window.location.assign(next ?? \"/account\");"
  612:
    title: Allow more than one coupon on an order
    author: mina
    branch: feat/stack-coupons
    labels: [enhancement, checkout]
    requested: [jihoon]
    failure: coupon-test
    milestone: v3.9
    body: Marketing wants the welcome coupon to combine with seasonal ones. Until now only the largest applied.
    edits:
      - path: src/checkout/totals.ts
        old: "  const best = Math.max(0, ...coupons.map((coupon) => coupon.amountOff));\n  return Math.max(0, subtotal - best);"
        new: "  return coupons.reduce((total, coupon) => total - coupon.amountOff, subtotal);"
      - path: src/checkout/totals.test.ts
        old: "  });\n"
        new: "  });\n\n  // Two coupons can be worth more than the cart.\n  test(\"never takes the total below zero\", () => {\n    expect(applyCoupons(8000, [{ amountOff: 5000 }, { amountOff: 5000 }])).toBe(0);\n  });\n"

discussions:
  - title: Deploy freeze for the winter sale
    category: Announcements
    author: mina
    created: 1.6
    body: Nothing ships to checkout or billing during the sale week, except fixes labelled p0. Ask in this thread for an exception.
    comments: [{body: Does that include copy changes?, replies: [Copy is fine as long as it comes from the CMS.]}]
  - title: How do I run the storefront against staging?
    category: Q&A
    author: kenji
    created: 1.2
    body: My local API has no products in it, and the seed script takes an hour.
    comments:
      - {body: "Set `API_ORIGIN=https://staging.acme.example` and sign in with a test shopper from the vault.", answer: true, replies: ["That worked, thanks."]}
      - {body: We should put that in the README.}
