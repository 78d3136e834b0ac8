# A script is a list of texts and of [kind of chatter, how many].
set_up: |
  Current runner version: '2.330.0'
  ##[group]Operating System
  Ubuntu
  24.04.3
  LTS
  ##[endgroup]
  ##[group]GITHUB_TOKEN Permissions
  Contents: read
  Metadata: read
  ##[endgroup]
  Download action repository 'actions/checkout@v4' (SHA:«hex40»)
  ##[group]Run actions/checkout@v4
  with:
    repository: acme/«repo»
    token: ***
    fetch-depth: 1
  ##[endgroup]
  Syncing repository: acme/«repo»
  [command]/usr/bin/git init /home/runner/work/«repo»/«repo»
  [command]/usr/bin/git -c protocol.version=2 fetch --no-tags --prune --depth=1 origin «sha»
  [command]/usr/bin/git checkout --progress --force «sha»
  ##[group]Run make dependencies
  «cyan»make dependencies«off»
  shell: /usr/bin/bash -e {0}
  ##[endgroup]
step: |
  ##[group]Run «command»
  «cyan»«command»«off»
  shell: /usr/bin/bash -e {0}
  env:
    CI: true
    FORCE_COLOR: 1
  ##[endgroup]
clean_up: |
  Post job cleanup.
  ##[warning]Cache save failed: another job is already writing this key.
  Post job cleanup.
  [command]/usr/bin/git version
  git version 2.51.0
  Temporarily overriding HOME='/home/runner/work/_temp/«hex8»-«hex4»-«hex12»' before making global git config changes
  [command]/usr/bin/git config --global --add safe.directory /home/runner/work/«repo»/«repo»
  [command]/usr/bin/git config --local --name-only --get-regexp core\.sshCommand
  [command]/usr/bin/git config --local --unset-all http.https://github.com/.extraheader
  Cleaning up orphan processes

passing:
  npx jest --ci: [[jest, 500], "Tests:       «green»1412 passed«off», 1412 total", [coverage, 300]]
  pytest -v: [[pytest, 900], "«green»========== 900 passed in «n90».«n90»s ==========«off»"]
  go test -race -v ./...: [[go_test, 400], PASS]
  cargo test --locked: [[cargo_test, 300], "test result: «green»ok«off». 300 passed; 0 failed; 0 ignored"]
  ./gradlew testDebugUnitTest --stacktrace: [[gradle, 500], BUILD SUCCESSFUL in «n3»m «n50»s]
  docker build images/base: [[docker, 400], "#12 exporting to image\n#12 DONE «n9».«n9»s"]
  terraform plan: [[terraform_plan, 400], "Plan: «n3» to add, 0 to change, 0 to destroy."]
  make publish: [[docker, 200], Published «sha».]

chatter:
  # Installing dependencies, by ecosystem.
  npm:
    - npm «green»http«off» fetch GET 200 https://packages.acme.example/«library»/-/«noun»-«version».tgz «n900»ms (cache miss)
    - npm «green»http«off» cache «library»@https://packages.acme.example/«noun»/-/«noun»-«version».tgz 0ms (cache hit)
    - npm «green»http«off» fetch GET 200 https://packages.acme.example/«library» «n90»ms (cache revalidated)
    - "npm «yellow»warn«off» deprecated «library»@«version»: no longer maintained"
  pip:
    - "Collecting «library»==«version» (from -r requirements.txt (line «n7»))\n  Downloading «noun»-«version»-py3-none-any.whl («n900» kB)"
    - "Requirement already satisfied: «library»>=«n4».0 in /opt/hostedtoolcache/Python/3.13.7/x64/lib/python3.13/site-packages («version»)"
  go: ["go: downloading code.example/«noun»/«library» v«version»"]
  rust: ["«bold»«green»  Downloaded«off» «library» v«version»"]
  maven: ["Downloading https://packages.acme.example/maven/example/«noun»/«library»/«version»/«noun».pom"]
  terraform: ["- Installed acme/«library» v«version» (signed, key ID «hex16»)", "Downloading module «library» «version» for «feature_snake»..."]

  jest:
    - «green»PASS«off» «test_path» («n9».«n900» s)
    - "  «green»✓«off» «grey»«feature» handles «case» («n90» ms)«off»"
    - "  «green»✓«off» «grey»«feature» shows an error when «verb» fails («n90» ms)«off»"
    - "  «green»✓«off» «grey»can «verb» the «noun» for «feature» («n90» ms)«off»"
  coverage: ["  «featureCamel»«n9».ts  | «green»  9«n9».«n9»«off» | «yellow»  7«n9».«n9»«off» | «green»  100«off» | «green»  9«n9».«n9»«off» | «yellow»«n90»-1«n90»«off»"]
  bundler: ["«grey»Building project '/home/runner/work/«repo»/«repo»/packages/«library»/tsconfig.json'...«off»", "«grey»Project 'packages/«library»' is up to date because newest input is older than its output«off»"]
  pytest: ["«test_path»::test_«verb»_«case» «green»PASSED«off»", "«test_path»::test_«verb»_raises_error[«case»] «green»PASSED«off»"]
  postgres:
    - " UTC [«n900»] LOG:  checkpoint complete: wrote «n900» buffers («n9».«n9»%); sync files=«n90», distance=«n9000» kB"
    - " UTC [«n900»] ERROR:  duplicate key value violates unique constraint \"«feature_snake»_pkey\"\n UTC [«n900»] DETAIL:  Key (id)=(«hex12») already exists."
    - " UTC [«n900»] LOG:  duration: «n90».«n900» ms  statement: TRUNCATE «feature_snake» CASCADE"
  go_test:
    - "=== RUN   Test«FeaturePascal»/«case»\n--- PASS: Test«FeaturePascal»/«case» (0.0«n9»s)"
    - "    «feature_snake»_test.go:«n200»: upstream answered 50«n4», error passed on as expected (request «hex16»)"
  compiling: ["«bold»«green»   Compiling«off» «library» v«version»", "«bold»«green»   Compiling«off» «library»-derive v«version» (/home/runner/work/«repo»/«repo»/vendor/«noun»)"]
  cargo_test: ["test «area»::«feature_snake»::«verb»_«case» ... «green»ok«off»"]
  gradle:
    - "> Task :«area»:«verb»Debug«FeaturePascal»Resources «yellow»UP-TO-DATE«off»"
    - "acme.«area».«FeaturePascal»Test > «verb»_«case» «green»PASSED«off»"
    - "w: file:///home/runner/work/«repo»/«repo»/«path»:«n90»:«n30» '«verb»' is deprecated."
  gradle_trace: ["\tat org.gradle.internal.execution.steps.ExecuteStep.«verb»(ExecuteStep.java:«n200»)", "\tat org.gradle.internal.operations.DefaultBuildOperationRunner.«verb»(DefaultBuildOperationRunner.java:«n200»)"]
  docker:
    - "#«n6» «n60».«n900» Unpacking lib«library» («version»-«n4») ..."
    - "#«n6» «n60».«n900» Setting up lib«library»:amd64 («version»-«n4») ..."
    - "#«n6» sha256:«hex64» «n40».«n9»MB / 48.5MB «n9».«n9»s"
  terraform_plan: ["«bold»module.«feature_snake».mesh_«noun».«verb»[«n9»]: Refreshing state... [id=«hex17»]«off»", "«bold»data.mesh_«noun».«feature_snake»: Read complete after «n3»s [id=«hex12»]«off»"]
