# Which job fails, and its script (see logs.yaml).
coupon-test:
  job: test
  log:
    - [jest, 900]
    - |
      «red»FAIL«off» src/checkout/totals.test.ts
        «red»● applyCoupons › never takes the total below zero«off»

          expect(received).toBe(expected) // Object.is equality

          Expected: «green»0«off»
          Received: «red»-2000«off»

             9 |   test("never takes the total below zero", () => {
          > 10 |     expect(applyCoupons(8000, [{ amountOff: 5000 }, { amountOff: 5000 }])).toBe(0);
               |                                                                            ^
            11 |   });

            at Object.toBe (src/checkout/totals.test.ts:10:76)
    - [jest, 150]
    - [coverage, 560]
    - |
      Test Suites: «red»1 failed«off», «green»211 passed«off», 212 total
      Tests:       «red»1 failed«off», «green»1413 passed«off», 1414 total
      Time:        148.2 s
      ##[error]Process completed with exit code 1.

refund-test:
  job: test
  log:
    - [pytest, 500]
    - tests/billing/test_refunds.py::test_shares_add_up_to_the_refund «red»FAILED«off»
    - [pytest, 400]
    - |
      =================================== FAILURES ===================================
      «red»_______________________ test_shares_add_up_to_the_refund _______________________«off»

          def test_shares_add_up_to_the_refund():
              shares = split_refund(10000, [1, 1, 1])
      >       assert sum(shares) == 10000
      «red»E       assert 9999 == 10000«off»
      «red»E        +  where 9999 = sum([3333, 3333, 3333])«off»

      tests/billing/test_refunds.py:6: AssertionError
      =========================== short test summary info ============================
      «red»FAILED«off» tests/billing/test_refunds.py::test_shares_add_up_to_the_refund - assert 9999 == 10000
      «red»=================== 1 failed, 900 passed in 94.31s (0:01:34) ===================«off»
      ##[error]Process completed with exit code 1.
      Print service container logs: postgres17
      [command]/usr/bin/docker logs --details «hex64»
    - [postgres, 520]

missing-property:
  job: typecheck
  log:
    - [bundler, 520]
    - |
      «cyan»src/orders/OrderRow.tsx«off»:«yellow»5«off»:«yellow»21«off» - «red»error«off»«grey» TS2339: «off»Property 'customerName' does not exist on type 'Order'.

      5   return <td>{order.customerName}</td>;
                            «red»~~~~~~~~~~~~«off»

      Found 1 error in src/orders/OrderRow.tsx«grey»:5«off»

      ##[error]Process completed with exit code 2.

data-race:
  job: test
  log:
    - [go_test, 450]
    - |
      === RUN   TestLimiterConcurrent
      ==================
      WARNING: DATA RACE
      Write at 0x00c0001a4120 by goroutine 58:
        runtime.mapassign_faststr()
            /opt/hostedtoolcache/go/1.25.3/x64/src/internal/runtime/maps/runtime_faststr.go:263 +0x0
        acme.example/gateway/internal/limits.(*Limiter).Reset()
            /home/runner/work/gateway/gateway/internal/limits/limiter.go:22 +0x8c

      Previous read at 0x00c0001a4120 by goroutine 57:
        acme.example/gateway/internal/limits.(*Limiter).Allow()
            /home/runner/work/gateway/gateway/internal/limits/limiter.go:16 +0xb4
      ==================
          testing.go:1617: race detected during execution of test
      --- FAIL: TestLimiterConcurrent (0.04s)
      FAIL
      FAIL	acme.example/gateway/internal/limits	1.284s
    - [go_test, 480]
    - |
      PASS
      ok  	acme.example/gateway/internal/routing	3.902s
      FAIL
      ##[error]Process completed with exit code 1.

moved-value:
  job: test
  log:
    - [compiling, 900]
    - |
      «bold»«green»   Compiling«off» indexer v0.0.0 (/home/runner/work/indexer/indexer)
      «bold»«red»error[E0382]«off»«bold»: borrow of moved value: `batch`«off»
       --> src/ingest/writer.rs:5:33
        |
      3 | pub fn flush(segment: &mut Segment, batch: Vec<Document>) -> Result<()> {
        |                                     ----- move occurs because `batch` has type `Vec<Document>`, which does not implement the `Copy` trait
      4 |     segment.append(batch)?;
        |                    ----- value moved here
      5 |     metrics::count("documents", batch.len());
        |                                 «red»^^^^^ value borrowed here after move«off»

      For more information about this error, try `rustc --explain E0382`.
      «bold»«red»error«off»: could not compile `indexer` (lib) due to 1 previous error
      ##[error]Process completed with exit code 101.

deep-link-test:
  job: test
  log:
    - [gradle, 700]
    - |
      acme.orders.DeepLinksTest > link_without_order_id_opens_the_list «red»FAILED«off»
          java.lang.NullPointerException
              at acme.orders.DeepLinksKt.destination(DeepLinks.kt:4)
              at acme.orders.DeepLinksTest.link_without_order_id_opens_the_list(DeepLinksTest.kt:14)
    - [gradle, 90]
    - |
      268 tests completed, 1 failed

      > Task :app:testDebugUnitTest «red»FAILED«off»

      «red»FAILURE: Build failed with an exception.«off»

      * What went wrong:
      Execution failed for task ':app:testDebugUnitTest'.
      > There were failing tests. See the report at: file:///home/runner/work/mobile/mobile/app/build/reports/tests/index.html

      * Exception is:
      org.gradle.api.tasks.TaskExecutionException: Execution failed for task ':app:testDebugUnitTest'.
    - [gradle_trace, 160]
    - "«red»BUILD FAILED«off» in 4m 12s\n##[error]Process completed with exit code 1."

missing-package:
  job: image
  log:
    - [docker, 900]
    - |
      #8 [4/4] RUN apt-get install -y --no-install-recommends libssl1.1 libpq5
      #8 0.412 Reading package lists...
      #8 0.987 E: Unable to locate package libssl1.1
      #8 ERROR: process "/bin/sh -c apt-get install -y --no-install-recommends libssl1.1 libpq5" did not complete successfully: exit code: 100
      ------
      Dockerfile:4
      --------------------
         4 | >>> RUN apt-get install -y --no-install-recommends libssl1.1 libpq5
      --------------------
      ERROR: failed to build: failed to solve: exit code: 100
      ##[error]Process completed with exit code 1.

access-denied:
  job: plan
  log:
    - [terraform_plan, 800]
    - |
      «red»╷«off»
      «red»│«off» «bold»«red»Error: «off»reading KMS Key (alias/acme-backups): AccessDeniedException: role ci-plan is not authorized to perform: kms:DescribeKey
      «red»│«off»
      «red»│«off»   with data.aws_kms_key.backups,
      «red»│«off»   on terraform/data/keys.tf line 1, in data "aws_kms_key" "backups":
      «red»│«off»    1: data "aws_kms_key" "backups" {
      «red»╵«off»
      ##[error]Terraform exited with code 1.
      ##[error]Process completed with exit code 1.

# What a generated pull request may fail on: the code that it adds has no documentation.
eslint:
  job: lint
  log: ["/home/runner/work/«repo»/«repo»/«path»\n  «n12»:1  «red»error«off»  Exported function has no doc comment  «grey»jsdoc/require-jsdoc«off»\n\n«red»✖ 1 problem (1 error, 0 warnings)«off»", &exit "##[error]Process completed with exit code 1."]
ruff:
  job: lint
  log: ["«path»:«n12»:5: «red»D103«off» Missing docstring in public function\nFound 1 error.", *exit]
golangci:
  job: lint
  log: ["«path»:«n12»:1: «red»exported method should have a comment«off» (revive)\n1 issues:\n* revive: 1", *exit]
clippy:
  job: lint
  log: [[compiling, 200], "«red»error«off»: missing documentation for a function\n --> «path»:«n12»:1\n«red»error«off»: could not compile `indexer` (lib) due to 1 previous error", *exit]
detekt:
  job: lint
  log: ["«path»:«n12»:5: The function is missing documentation. [UndocumentedPublicFunction]\n> Task :app:detekt «red»FAILED«off»\n«red»BUILD FAILED«off» in 41s", *exit]
tflint:
  job: lint
  log: ["1 issue(s) found:\n\n«red»Error«off»: resource has no owner tag (required_tags)\n\n  on «path» line «n12»", *exit]
