# How each toolchain lays out a feature, and the code and test that each kind of change adds.
TypeScript:
  path: src/«area»/«featureCamel».ts
  test_path: src/«area»/«featureCamel».test.ts
  test_command: npm test
  jobs: {lint: npm run lint, typecheck: npx tsc --noEmit, test: npx jest --ci}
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
