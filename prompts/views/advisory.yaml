when: [ghsa_id, summary]
columns: [ghsa_id, severity, summary, "vulnerabilities[].package.name"]
extra: [cve_id, state, published_at]
fields: [cvss.score, "cwes[].cwe_id", withdrawn_at]
body: description
tables: [vulnerabilities]
