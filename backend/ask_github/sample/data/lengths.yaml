# Characters at each percentile, measured in hub4j/github-api at 79e0fc61d. Bodies come from its recorded API
# responses, each URL once and without test accounts, and diffs from its last 500 first-parent commits. It is
# one Java library, so a company's own lengths may differ.
# The last column repeats the 99th percentile, so that one outlier cannot decide a benchmark.
percentiles: [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 99, 100]
issue: [0, 79, 155, 227, 319, 385, 522, 752, 1122, 2237, 3674, 10458, 10458]
pull: [0, 0, 55, 79, 126, 197, 278, 445, 867, 4640, 8035, 12794, 12794]
commit: [0, 95, 163, 164, 164, 164, 174, 174, 174, 511, 898, 2411, 2411]
comment: [2, 33, 55, 78, 109, 140, 169, 248, 325, 553, 816, 1792, 1792]
# Whole diffs, from that project's git history. Above the 90th percentile, written pull requests take over.
diff: [216, 441, 881, 1585, 2167, 3157, 4244, 6430, 11611, 21614, 21614, 21614, 21614]
