description: Routes, authenticates and rate-limits all incoming traffic
language: Go
topics: [proxy, go, platform]
stars: 17
people: [omar, tomasz, lena, yuna, mina]
items: 110
days: 400
pull_share: 0.6
open_issue_share: 0.4
open_pull_share: 0.06
milestone: v1.8
failure_on_main: data-race
features:
  route matching: [routing, 라우트 매칭]
  health checks: [routing, 헬스 체크]
  quota billing: [limits, 쿼터 과금]
  tenant lookup: [auth, 테넌트 조회]
  usage report: [limits, 사용량 리포트]
releases: [[v1.5.0, 2600], [v1.6.0, 1300], [v1.7.0, 450]]
executables: [scripts/smoke.sh]
files:
  scripts/smoke.sh: "#!/bin/sh\nset -eu\ncurl --fail --max-time 5 \"$1/healthz\"\n"
  internal/limits/limiter.go: "package limits\n\nimport \"sync\"\n\n// Limiter counts each tenant's requests in the current window.\ntype Limiter struct {\n\tmu     sync.Mutex\n\tcounts map[string]int\n\tlimit  int\n}\n\n// Allow reports whether the tenant may send one more request.\nfunc (l *Limiter) Allow(tenant string) bool {\n\tl.mu.Lock()\n\tdefer l.mu.Unlock()\n\tl.counts[tenant]++\n\treturn l.counts[tenant] <= l.limit\n}\n"
  internal/routing/pool.go: "package routing\n\n// Next returns the upstream for the next request.\nfunc (p *Pool) Next() (*Upstream, error) {\n\tp.mu.Lock()\n\tdefer p.mu.Unlock()\n\tif len(p.healthy) == 0 {\n\t\treturn nil, ErrNoUpstream\n\t}\n\tp.turn++\n\treturn p.healthy[p.turn%len(p.healthy)], nil\n}\n"
stories:
  107:
    title: Dial upstreams outside the pool lock
    author: tomasz
    branch: perf/pool-lock
    labels: [performance, routing]
    requested: [mina, omar]
    body: Warming a connection can take 200 ms, and we did it on the request path. This warms the chosen upstream after releasing the lock, so other requests are not held up.
    edits:
      - {path: internal/routing/pool.go, old: "\tdefer p.mu.Unlock()\n", new: ""}
      - {path: internal/routing/pool.go, old: "\treturn p.healthy[p.turn%len(p.healthy)], nil\n", new: "\tchosen := p.healthy[p.turn%len(p.healthy)]\n\tp.mu.Unlock()\n\treturn chosen, chosen.Warm()\n"}
  110:
    title: Let support reset a tenant's rate limit
    author: omar
    branch: feat/limiter-reset
    labels: [enhancement, limits]
    merged: 1
    body: Support currently waits for the window to end after raising a plan. This adds `Reset` for the admin endpoint.
    reviews: [[tomasz, Small enough. Ship it., APPROVED]]
    edits:
      - {path: internal/limits/limiter.go, new: "\n// Reset starts a new window for the tenant.\nfunc (l *Limiter) Reset(tenant string) {\n\tl.counts[tenant] = 0\n}\n"}
