# Oldest first, which is the order of their numbers. Packages and advisories are made up.
advisory: |-
  ### Impact
  {summary}. An application is affected if it passes input from outside to {package} without checking it first. No authentication is needed, and the default configuration is affected.

  ### Patches
  The fault is mended in {package} {patched}. Earlier release lines will not get the fix.

  ### Workarounds
  Validate the input and limit its size before it reaches the library. This lowers the risk but does not remove it, so upgrading is still advised.

dependabot:
  web:
    - {package: date-lite, severity: medium, cwe: 1333, patched: 1.0.4, days: 200, state: fixed, summary: Slow regular expression when parsing long dates}
    - {package: chart-core, severity: low, cwe: 79, patched: 7.0.0, days: 120, state: dismissed, summary: Tooltip labels are not escaped}
    - {package: route-tree, severity: medium, cwe: 601, patched: 7.1.2, days: 64, summary: Open redirect through doubled slashes}
    - {package: form-schema, severity: high, cwe: 1321, patched: 8.2.1, days: 33, summary: Prototype pollution when merging defaults}
    - {package: query-store, severity: low, cwe: 532, patched: 7.4.0, days: 21, summary: Cache keys are written to the debug log}
    - {package: markdown-view, severity: high, cwe: 79, patched: 7.3.5, days: 9, summary: Script injection through image titles}
    - {package: image-resize, severity: critical, cwe: 787, patched: 8.0.3, days: 2, summary: Heap overflow when decoding a crafted WebP image}
  api:
    - {package: httpfetch, severity: medium, cwe: 200, patched: 1.0.9, days: 90, state: fixed, summary: Authorization header is kept across redirects}
    - {package: pdfwriter, severity: medium, cwe: 918, patched: 7.2.0, days: 40, summary: Remote images can reach internal addresses}
    - {package: tokensign, severity: high, cwe: 347, patched: 8.1.1, days: 15, summary: Signature check accepts the wrong algorithm}
    - {package: yamlreader, severity: critical, cwe: 502, patched: 7.0.2, days: 5, summary: Code execution when loading untrusted documents}
  frontend-v2:
    - {package: markdown-view, severity: high, cwe: 79, patched: 7.3.5, days: 9, summary: Script injection through image titles}
  gateway:
    - {package: h2proxy, severity: high, cwe: 400, patched: 7.6.0, days: 12, summary: Unbounded memory use on a flood of reset frames}
  mobile:
    - {package: netcall, severity: medium, cwe: 295, patched: 7.1.0, days: 27, summary: Certificate pins are skipped after a redirect}

code-scanning:
  web:
    - {rule: js/insecure-randomness, severity: medium, cwe: 338, days: 70, state: dismissed, path: src/lib/client.ts, quote: Math.random, summary: Insecure randomness, message: A request id comes from Math.random().}
    - {rule: js/xss, severity: high, cwe: 79, days: 18, path: src/search/highlight.ts, quote: innerHTML, summary: Client-side cross-site scripting, message: The search term from the URL is written to innerHTML.}
  api:
    - {rule: py/weak-sensitive-data-hashing, severity: medium, cwe: 327, days: 55, path: app/webhooks/signing.py, quote: md5(, summary: Weak hash of sensitive data, message: Webhook payloads are signed with MD5.}
    - {rule: py/path-injection, severity: high, cwe: 22, days: 11, path: app/billing/downloads.py, quote: open(, summary: Uncontrolled data used in a path, message: The file name comes from the request.}

secret-scanning:
  api:
    - {type: stripe_api_key, name: Stripe API Key, prefix: sk test, days: 150, state: resolved, resolution: revoked, path: .env.example, quote: PAYMENTS_KEY}
    - {type: github_personal_access_token, name: GitHub Personal Access Token, prefix: ghp, days: 4, path: .env.example, quote: RELEASE_TOKEN}
