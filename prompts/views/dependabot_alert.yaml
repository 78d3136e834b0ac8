when: [number, dependency, state]
columns:
  - number
  - dependency.package.name
  - security_advisory.severity
  - state
  - security_advisory.summary
  - security_vulnerability.first_patched_version.identifier
extra: [dependency.manifest_path, created_at, repository]
fields:
  - security_advisory.ghsa_id
  - security_advisory.cve_id
  - security_vulnerability.vulnerable_version_range
  - dismissed_reason
  - fixed_at
body: security_advisory.description
