description: Terraform and base images for every environment
language: HCL
topics: [terraform, docker, platform]
stars: 6
people: [tomasz, lena, omar, yuna]
items: 70
days: 420
pull_share: 0.7
open_issue_share: 0.4
open_pull_share: 0.05
milestone: Frankfurt launch
features:
  billing export: [data, 비용 내보내기]
  backup service: [data, 백업 서비스]
  log shipper: [monitoring, 로그 수집기]
  cost dashboard: [monitoring, 비용 대시보드]
releases: []
files:
  images/base/Dockerfile: |
    FROM debian:bullseye-slim
    RUN apt-get update && apt-get upgrade -y
    RUN apt-get install -y --no-install-recommends ca-certificates curl tzdata
    RUN apt-get install -y --no-install-recommends libssl1.1 libpq5
stories:
  68:
    title: Encrypt backups with our own key
    author: lena
    branch: feat/backup-key
    labels: [security, data]
    requested: [tomasz]
    failure: access-denied
    body: The audit asks for a key that we can rotate and revoke. The key already exists; this looks it up for the backup service.
    edits:
      - {path: terraform/data/keys.tf, new: "data \"aws_kms_key\" \"backups\" {\n  key_id = \"alias/acme-backups\"\n}\n"}
  69:
    title: Move the base image to Debian 13
    author: tomasz
    branch: chore/debian-13
    labels: [dependencies]
    requested: [omar]
    failure: missing-package
    body: Bullseye no longer gets security updates. Nothing else should need to change.
    edits:
      - {path: images/base/Dockerfile, old: bullseye, new: trixie}
