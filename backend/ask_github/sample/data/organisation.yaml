repositories: [web, api, frontend-v2, gateway, indexer, mobile, infra]
# Only a call that names one of these finds it.
unlisted: [monolith]

# Someone without teams is an outside collaborator.
people:
  mina: {name: Mina Park, location: Seoul, bio: "Tech lead, storefront", teams: [frontend, backend]}
  jihoon: {name: Jihoon Kim, location: Seoul, bio: Payments and billing, teams: [backend]}
  seoyeon: {name: Seoyeon Lee, location: Busan, bio: Design systems, teams: [frontend]}
  dohyun: {name: Dohyun Choi, location: Seoul, bio: Android, teams: [mobile]}
  yuna: {name: Yuna Jung, location: Daejeon, bio: Search and relevance, teams: [backend, platform]}
  alexr: {name: Alex Rivera, location: Austin, bio: Web performance, teams: [frontend]}
  priya: {name: Priya Nair, location: Bengaluru, bio: APIs and data, teams: [backend, security]}
  tomasz: {name: Tomasz Wolny, location: Kraków, bio: Site reliability, teams: [platform]}
  lena: {name: Lena Fischer, location: Berlin, bio: Application security, teams: [security, platform]}
  omar: {name: Omar Haddad, location: Amman, bio: Networking, teams: [platform, backend]}
  grace: {name: Grace Okafor, location: Lagos, bio: Quality and accessibility, teams: [frontend, mobile]}
  kenji: {name: Kenji Mori, location: Osaka, bio: Freelance developer}
korean: [mina, jihoon, seoyeon, dohyun, yuna]

teams:
  backend: Owns the API and the search indexer
  frontend: Owns the storefront and the merchant dashboard
  mobile: Owns the Android app
  platform: Owns the gateway and the infrastructure
  security: Triages alerts and reviews sensitive changes

# Each repository also has a label for each of its areas.
labels:
  bug: [d73a4a, Behaves differently from what was intended]
  enhancement: [a2eeef, Something new or better]
  performance: [fbca04, Too slow or too heavy]
  security: [b60205, Could expose data or money]
  dependencies: ["0366d6", Updates a dependency]
  documentation: [0075ca, Needs writing down]
  p0: [b60205, Drop everything]
  p1: [d93f0b, This sprint]
  p2: [fef2c0, When there is room]
  needs-triage: [ededed, Nobody has looked yet]
  good first issue: [7057ff, A small start for a newcomer]
  help wanted: ["008672", Free for anyone to take]
  blocked: ["000000", Waits for something else]
occasional_labels: {p1: 0.1, p2: 0.15, needs-triage: 0.12, good first issue: 0.06, help wanted: 0.05, blocked: 0.03, documentation: 0.04}

discussion_categories: [Announcements, Ideas, Q&A]

# In every repository, unless its own file says otherwise.
files:
  README.md: |
    # «repo»

    «about».

    ## Working on it

    Clone the repository, copy the settings from the team vault, and run the tests:

        «test»

    Pull requests need one approval and a green CI run. See [CONTRIBUTING.md](CONTRIBUTING.md).
  CONTRIBUTING.md: |
    # Contributing

    1. Branch from `main`, as `fix/...` or `feat/...`.
    2. Keep a pull request to one change, and cover it with a test.
    3. Ask a code owner for a review. Changes to payments or sign-in also need @acme/security.
    4. Squash when merging. The title becomes a line in the release notes.

    We do not deploy after 16:00 KST on Fridays.
  .github/CODEOWNERS: |
    * @acme/platform
  .github/workflows/ci.yml: |
    name: CI
    on:
      pull_request:
      push:
        branches: [main]
      workflow_dispatch:
    jobs:
    «jobs»
  .github/workflows/release.yml: |
    name: Release
    on:
      release:
        types: [published]
    jobs:
      publish:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - run: make publish
