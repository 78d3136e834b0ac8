# How each toolchain lays out a feature, and the code and test that each kind of change adds.
TypeScript:
  path: src/«area»/«featureCamel».ts
  test_path: src/«area»/«featureCamel».test.ts
  test_command: npm test
  jobs: {lint: npm run lint, typecheck: npx tsc --noEmit, test: npx jest --ci}
  lint_failure: eslint
  ecosystem: npm
  manifest: package.json
  manifest_text: "{\n  \"name\": \"@acme/«repo»\",\n  \"private\": true,\n  \"engines\": { \"node\": \">=22\" },\n  \"scripts\": { \"lint\": \"eslint src\", \"test\": \"jest\" },\n  \"dependencies\": {\n«pins»\n  }\n}\n"
  pin: '    "«package»": "^'
  pin_end: '",'
  packages: [react-kit, route-tree, date-lite, form-schema, query-store, chart-core, markdown-view, image-resize]
  trace: ["    at «verb» («path»:«n90»:«n40»)", "    at async «verb» (node_modules/«library»/dist/index.js:«n900»:«n40»)", "[warn] «feature_snake» request=«hex16» status=50«n4» elapsed=«n9000»ms"]
  header: |
    import { client } from "../lib/client";
    import { metrics } from "../lib/metrics";

    export interface «FeaturePascal» {
      id: string;
      name: string;
      updatedAt: string;
    }

    export async function load«FeaturePascal»(id: string): Promise<«FeaturePascal»> {
      return client.get(`/v2/«feature_kebab»/${encodeURIComponent(id)}`);
    }
  test_header: |
    import * as subject from "./«featureCamel»";

    jest.mock("../lib/client");
  code:
    retry: |
      export async function «topicCamel»<T>(work: () => Promise<T>, attempts = 3): Promise<T> {
        for (let attempt = 1; ; attempt++) {
          try {
            return await work();
          } catch (error) {
            if (attempt >= attempts) throw error;
            await new Promise((resolve) => setTimeout(resolve, «n9»0 * 2 ** attempt));
          }
        }
      }
    validate: |
      export function «topicCamel»(value: string | null): string {
        const trimmed = value?.trim() ?? "";
        if (trimmed === "") throw new RangeError("«Feature» needs a value");
        if (trimmed.length > «n20»0) throw new RangeError("«Feature» value is too long");
        return trimmed;
      }
    cache: |
      const «topicCamel»Entries = new Map<string, { value: «FeaturePascal»; expires: number }>();

      export async function «topicCamel»(id: string): Promise<«FeaturePascal»> {
        const entry = «topicCamel»Entries.get(id);
        if (entry && entry.expires > Date.now()) return entry.value;
        const value = await load«FeaturePascal»(id);
        «topicCamel»Entries.set(id, { value, expires: Date.now() + «n60»_000 });
        return value;
      }
    paginate: |
      export function* «topicCamel»<T>(rows: T[], size = «n9»0): Generator<T[]> {
        for (let start = 0; start < rows.length; start += size) {
          yield rows.slice(start, start + size);
        }
      }
    format: |
      export function «topicCamel»(minorUnits: number, currency: string): string {
        const decimals = ["KRW", "JPY"].includes(currency) ? 0 : 2;
        return `${(minorUnits / 10 ** decimals).toFixed(decimals)} ${currency}`;
      }
    measure: |
      export async function «topicCamel»<T>(work: () => Promise<T>): Promise<T> {
        const started = performance.now();
        try {
          return await work();
        } finally {
          metrics.observe("«feature_snake».«topic_snake»", performance.now() - started);
        }
      }
  test: |
    test("«feature»: «topic»", async () => {
      expect(«check»);
    });
  checks:
    retry: await subject.«topicCamel»(jest.fn().mockRejectedValueOnce(new Error()).mockResolvedValue(1))).toBe(1
    validate: () => subject.«topicCamel»("  ")).toThrow(RangeError
    cache: await subject.«topicCamel»("a")).toBe(await subject.«topicCamel»("a")
    paginate: "[...subject.«topicCamel»([1, 2, 3], 2)]).toEqual([[1, 2], [3]]"
    format: subject.«topicCamel»(12900, "KRW")).toBe("12900 KRW"
    measure: await subject.«topicCamel»(async () => 1)).toBe(1

Python:
  path: app/«area»/«feature_snake».py
  test_path: tests/«area»/test_«feature_snake».py
  test_command: pytest
  jobs: {lint: ruff check ., test: pytest -v}
  lint_failure: ruff
  ecosystem: pip
  manifest: requirements.txt
  manifest_text: "«pins»\n"
  pin: «package»==
  pin_end: ""
  packages: [webframe, sqlbridge, taskqueue, yamlreader, httpfetch, pdfwriter, tokensign]
  trace: ["  File \"/srv/«path»\", line «n90», in «verb»\n    result = self.«verb»(«noun»)", "  File \"/opt/venv/site-packages/«noun»/«library_kind».py\", line «n900», in «verb»\n    return «verb»(*args, **kwargs)", "WARNING «feature_snake» request=«hex16» status=50«n4» elapsed=«n9000»ms"]
  header: |
    """«Feature»."""

    import time

    from app.core import cache, database, metrics


    def load_«feature_snake»(record_id: str) -> dict:
        return database.fetch_one("SELECT * FROM «feature_snake» WHERE id = %s", [record_id])
  test_header: |
    from app.«area» import «feature_snake» as subject
  code:
    retry: "\ndef «topic_snake»(work, attempts: int = 3):\n    for attempt in range(1, attempts + 1):\n        try:\n            return work()\n        except (TimeoutError, ConnectionError):\n            if attempt == attempts:\n                raise\n            time.sleep(0.0«n9» * 2**attempt)\n"
    validate: "\ndef «topic_snake»(value: str | None) -> str:\n    trimmed = (value or \"\").strip()\n    if not trimmed:\n        raise ValueError(\"«Feature» needs a value\")\n    if len(trimmed) > «n20»0:\n        raise ValueError(\"«Feature» value is too long\")\n    return trimmed\n"
    cache: "\ndef «topic_snake»(record_id: str) -> dict:\n    key = f\"«feature_snake»:{record_id}\"\n    if (found := cache.get(key)) is None:\n        found = load_«feature_snake»(record_id)\n        cache.set(key, found, seconds=«n60»)\n    return found\n"
    paginate: "\ndef «topic_snake»(rows: list, size: int = «n9»0):\n    for start in range(0, len(rows), size):\n        yield rows[start : start + size]\n"
    format: "\ndef «topic_snake»(minor_units: int, currency: str) -> str:\n    decimals = 0 if currency in (\"KRW\", \"JPY\") else 2\n    return f\"{minor_units / 10**decimals:.{decimals}f} {currency}\"\n"
    measure: "\ndef «topic_snake»(work):\n    started = time.monotonic()\n    try:\n        return work()\n    finally:\n        metrics.observe(\"«feature_snake».«topic_snake»\", time.monotonic() - started)\n"
  test: "\ndef test_«topic_snake»():\n    assert «check»\n"
  checks:
    retry: "subject.«topic_snake»(lambda: 1) == 1"
    validate: subject.«topic_snake»(" a ") == "a"
    cache: subject.«topic_snake»("a") == subject.load_«feature_snake»("a")
    paginate: list(subject.«topic_snake»([1, 2, 3], 2)) == [[1, 2], [3]]
    format: subject.«topic_snake»(12900, "KRW") == "12900 KRW"
    measure: "subject.«topic_snake»(lambda: 1) == 1"

Go:
  path: internal/«area»/«feature_snake».go
  test_path: internal/«area»/«feature_snake»_test.go
  test_command: go test ./...
  jobs: {lint: golangci-lint run, test: go test -race -v ./...}
  lint_failure: golangci
  ecosystem: go
  manifest: go.mod
  manifest_text: "module acme.example/«repo»\n\ngo 1.25\n\nrequire (\n«pins»\n)\n"
  pin: "\tcode.example/«package» v"
  pin_end: ""
  packages: [muxer, h2proxy, jwtcheck, lrucache, tracekit]
  trace: ["acme.example/gateway/internal/«area».«verb»(0xc000«hex6», 0x«hex2»)\n\t/src/«path»:«n90» +0x«hex3»", "level=warn msg=\"«verb» failed\" request=«hex16» upstream=10.0.«n9».«n200»:8080 elapsed=«n9000»ms"]
  header: "package «area»\n\n// «FeaturePascal» holds what «feature» needs between requests.\ntype «FeaturePascal» struct {\n\tstore   Store\n\tmetrics Metrics\n\tseen    Cache\n}\n"
  test_header: "package «area»\n\nimport \"testing\"\n"
  code:
    retry: "func (s *«FeaturePascal») «TopicPascal»(work func() error) (err error) {\n\tfor attempt := range 3 {\n\t\tif err = work(); err == nil {\n\t\t\treturn nil\n\t\t}\n\t\tsleep(«n9»0 << attempt)\n\t}\n\treturn wrap(\"«feature»\", err)\n}\n"
    validate: "func (s *«FeaturePascal») «TopicPascal»(value string) (string, error) {\n\tvalue = trim(value)\n\tif value == \"\" || len(value) > «n20»0 {\n\t\treturn \"\", ErrBadValue\n\t}\n\treturn value, nil\n}\n"
    cache: "func (s *«FeaturePascal») «TopicPascal»(key string) Record {\n\tif found, ok := s.seen.Get(key); ok {\n\t\treturn found\n\t}\n\trecord := s.store.Load(key)\n\ts.seen.Put(key, record, «n60»*Second)\n\treturn record\n}\n"
    paginate: "func (s *«FeaturePascal») «TopicPascal»(rows []Record, size int) (batches [][]Record) {\n\tfor start := 0; start < len(rows); start += size {\n\t\tbatches = append(batches, rows[start:min(start+size, len(rows))])\n\t}\n\treturn batches\n}\n"
    format: "func (s *«FeaturePascal») «TopicPascal»(minor int64, currency string) string {\n\tif currency == \"KRW\" || currency == \"JPY\" {\n\t\treturn decimal(minor, 0) + \" \" + currency\n\t}\n\treturn decimal(minor, 2) + \" \" + currency\n}\n"
    measure: "func (s *«FeaturePascal») «TopicPascal»(work func() error) error {\n\tdefer s.metrics.Time(\"«feature_snake».«topic_snake»\")()\n\treturn work()\n}\n"
  test: "func Test«FeaturePascal»«TopicPascal»(t *testing.T) {\n\ts := newTest«FeaturePascal»(t)\n\tgolden(t, \"«check»\", s.«TopicPascal»)\n}\n"
  checks: &cases {retry: fails_once, validate: blank_value, cache: same_key_twice, paginate: three_rows_by_two, format: won_amount, measure: one_call}

Rust:
  path: src/«area»/«feature_snake».rs
  test_path: tests/«feature_snake».rs
  test_command: cargo test
  jobs: {lint: cargo clippy -- -D warnings, test: cargo test --locked}
  lint_failure: clippy
  ecosystem: rust
  manifest: Cargo.toml
  manifest_text: "[package]\nname = \"«repo»\"\nedition = \"2024\"\n\n[dependencies]\n«pins»\n"
  pin: «package» = "
  pin_end: '"'
  packages: [wordsplit, fastmap, streamlog, bitpacker, hangul-jamo]
  trace: ["  «n40»: indexer::«area»::«feature_snake»::«verb»\n             at ./«path»:«n90»:«n30»", "WARN «area»: slow «verb» shard=«n16» elapsed=«n9000»ms segment=«hex12»"]
  header: "//! «Feature».\n\nuse crate::prelude::*;\n\npub struct «FeaturePascal» {\n    store: Store,\n    seen: Cache<String, Record>,\n}\n"
  test_header: "use indexer::«area»::«feature_snake»::*;\n"
  code:
    retry: "pub fn «topic_snake»<T>(mut work: impl FnMut() -> Result<T>) -> Result<T> {\n    for attempt in 0..2 {\n        if let Ok(value) = work() {\n            return Ok(value);\n        }\n        sleep_ms(«n9»0 << attempt);\n    }\n    work()\n}\n"
    validate: "pub fn «topic_snake»(value: &str) -> Result<&str> {\n    match value.trim() {\n        \"\" => Err(Error::Empty(\"«feature»\")),\n        long if long.len() > «n20»0 => Err(Error::TooLong),\n        fine => Ok(fine),\n    }\n}\n"
    cache: "pub fn «topic_snake»(state: &«FeaturePascal», key: &str) -> Record {\n    state.seen.get_or_insert(key, Duration::from_secs(«n60»), || state.store.load(key))\n}\n"
    paginate: "pub fn «topic_snake»(rows: &[Record]) -> impl Iterator<Item = &[Record]> {\n    rows.chunks(«n9»0)\n}\n"
    format: "pub fn «topic_snake»(minor: i64, currency: &str) -> String {\n    let decimals = if matches!(currency, \"KRW\" | \"JPY\") { 0 } else { 2 };\n    format!(\"{} {currency}\", Decimal::new(minor, decimals))\n}\n"
    measure: "pub fn «topic_snake»<T>(work: impl FnOnce() -> T) -> T {\n    let _timer = metrics::timer(\"«feature_snake».«topic_snake»\");\n    work()\n}\n"
  test: "#[test]\nfn «topic_snake»_«check»() {\n    support::golden(\"«check»\", «topic_snake»);\n}\n"
  checks: *cases

Kotlin:
  path: app/src/main/kotlin/acme/«area»/«FeaturePascal».kt
  test_path: app/src/test/kotlin/acme/«area»/«FeaturePascal»Test.kt
  test_command: ./gradlew test
  jobs: {lint: ./gradlew detekt, test: ./gradlew testDebugUnitTest --stacktrace}
  lint_failure: detekt
  ecosystem: maven
  manifest: gradle/libs.versions.toml
  manifest_text: "[versions]\n«pins»\n"
  pin: «package» = "
  pin_end: '"'
  packages: [netcall, imageload, localdb, injector, uikit]
  trace: ["\tat acme.«area».«FeaturePascal».«verb»(«FeaturePascal».kt:«n90»)", "\tat kotlinx.coroutines.DispatchedTask.run(DispatchedTask.kt:«n200»)", "W/«FeaturePascal»(«n9000»): «verb» took «n9000»ms on the main thread"]
  header: "package acme.«area»\n\nimport acme.core.*\n\nclass «FeaturePascal»(val store: Store, val seen: Cache<String, Record>)\n"
  test_header: "package acme.«area»\n\nimport kotlin.test.Test\n"
  code:
    retry: "suspend fun <T> «FeaturePascal».«topicCamel»(work: suspend () -> T): T {\n    repeat(2) { attempt ->\n        try {\n            return work()\n        } catch (error: IOException) {\n            delay(«n9»0L shl attempt)\n        }\n    }\n    return work()\n}\n"
    validate: "fun «FeaturePascal».«topicCamel»(value: String?): String {\n    val trimmed = value.orEmpty().trim()\n    require(trimmed.length in 1..«n20»0) { \"«Feature» needs a short, non-empty value\" }\n    return trimmed\n}\n"
    cache: "fun «FeaturePascal».«topicCamel»(key: String): Record =\n    seen.getOrPut(key, lifetime = «n60».seconds) { store.load(key) }\n"
    paginate: "fun «FeaturePascal».«topicCamel»(rows: Sequence<Record>): Sequence<List<Record>> =\n    rows.chunked(«n9»0)\n"
    format: "fun «FeaturePascal».«topicCamel»(minor: Long, currency: String): String {\n    val decimals = if (currency in setOf(\"KRW\", \"JPY\")) 0 else 2\n    return \"${minor.toBigDecimal().movePointLeft(decimals)} $currency\"\n}\n"
    measure: "inline fun <T> «FeaturePascal».«topicCamel»(work: () -> T): T =\n    Metrics.timer(\"«feature_snake».«topic_snake»\").use { work() }\n"
  test: "class «FeaturePascal»«TopicPascal»Test {\n    @Test fun «check»() = golden<«FeaturePascal»>(\"«topicCamel»\", \"«check»\")\n}\n"
  checks: *cases

HCL:
  path: terraform/«area»/«feature_snake».tf
  test_path: terraform/«area»/«feature_snake».tftest.hcl
  test_command: terraform test
  jobs: {lint: tflint --recursive, image: docker build images/base, plan: terraform plan}
  lint_failure: tflint
  ecosystem: terraform
  manifest: terraform/versions.auto.tfvars
  manifest_text: "«pins»\n"
  pin: «package» = "
  pin_end: '"'
  packages: [network-module, cluster-module, database-module, dns-module]
  trace: ["«feature_kebab»-«hex9»-«hex5»   0/1   CrashLoopBackOff   «n30»   «n50»m", "Warning  Unhealthy  pod/«feature_kebab»-«hex9»  Readiness probe timed out after «n9»s"]
  header: "module \"«feature_snake»\" {\n  source = \"../modules/service\"\n  name   = \"«feature_kebab»\"\n  region = var.region\n}\n"
  test_header: "variables {\n  region = \"ap-northeast-2\"\n}\n"
  code:
    retry: "resource \"mesh_retry_policy\" \"«feature_snake»_«topic_snake»\" {\n  service    = module.«feature_snake».id\n  attempts   = 3\n  backoff_ms = «n9»0\n}\n"
    validate: "resource \"mesh_request_rule\" \"«feature_snake»_«topic_snake»\" {\n  service      = module.«feature_snake».id\n  reject_empty = true\n  max_length   = «n20»0\n}\n"
    cache: "resource \"mesh_cache\" \"«feature_snake»_«topic_snake»\" {\n  service     = module.«feature_snake».id\n  ttl_seconds = «n60»\n}\n"
    paginate: "resource \"mesh_batching\" \"«feature_snake»_«topic_snake»\" {\n  service    = module.«feature_snake».id\n  batch_size = «n9»0\n}\n"
    format: "resource \"cost_report\" \"«feature_snake»_«topic_snake»\" {\n  service  = module.«feature_snake».id\n  decimals = { KRW = 0, JPY = 0, USD = 2 }\n}\n"
    measure: "resource \"monitor_metric\" \"«feature_snake»_«topic_snake»\" {\n  service = module.«feature_snake».id\n  name    = \"«feature_snake».«topic_snake»\"\n}\n"
  test: "run \"«topic_snake»_«check»\" {\n  command = plan\n}\n"
  checks: *cases
