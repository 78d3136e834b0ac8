"""Dependabot, code scanning and secret scanning alerts, from data/alerts.yaml."""

from collections.abc import Callable

from ask_github.sample.content import Json, content
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, tool
from ask_github.sample.world.model import DAY, Commit, Repository, blob_sha, digest, identifier
from ask_github.sample.world.organisation import repository

SCORES = {"critical": 9.8, "high": 7.5, "medium": 5.3, "low": 3.1}
SCANNER = "CodeQL"

Shape = Callable[[Call, Repository, Json], Json]


def _alerts(place: Repository, kind: str) -> dict[int, Json]:
    written = enumerate(content("alerts")[kind].get(place.name, ()), 1)
    return {number: {"number": number, "state": "open"} | alert for number, alert in written}


def _common(call: Call, place: Repository, kind: str, alert: Json) -> Json:
    created, state = -alert["days"] * DAY, alert["state"]
    updated = call.time(created if state == "open" else created // 2)
    row = {
        "number": alert["number"],
        "state": state,
        "url": f"{place.api_url}/{kind}/alerts/{alert['number']}",
        "html_url": f"{place.url}/security/{kind}/{alert['number']}",
        "created_at": call.time(created),
        "updated_at": updated,
    }
    return row if state == "open" else row | {f"{state}_at": updated}


def _listed(call: Call, kind: str, shape: Shape, wanted: Callable[[Json], bool]) -> list[Json]:
    place = call.repository("list alerts", f"{kind}/alerts")
    alerts = [alert for alert in reversed(_alerts(place, kind).values()) if wanted(alert)]
    return [_common(call, place, kind, alert) | shape(call, place, alert) for alert in alerts]


def _one(call: Call, kind: str, shape: Shape) -> Json:
    number = call["alertNumber"]
    place, alert = call.find(
        "get alert", f"{kind}/alerts/{number}", lambda place: _alerts(place, kind).get(number)
    )
    return _common(call, place, kind, alert) | shape(call, place, alert)


def _dependency(call: Call, place: Repository, alert: Json) -> Json:
    language, severity = content("languages")[place.spec["language"]], alert["severity"]
    package = {"ecosystem": language["ecosystem"], "name": alert["package"]}
    key = digest(alert["package"], alert["summary"])
    ghsa, cve = f"GHSA-{key[:4]}-{key[4:8]}-{key[8:12]}", f"CVE-2099-{identifier(key, digits=5)}"
    vulnerability = {
        "package": package,
        "severity": severity,
        "vulnerable_version_range": f"< {alert['patched']}",
        "first_patched_version": {"identifier": alert["patched"]},
    }
    advisory = {
        "ghsa_id": ghsa,
        "cve_id": cve,
        "summary": alert["summary"],
        "description": content("alerts")["advisory"].format(**alert),
        "vulnerabilities": [vulnerability],
        "severity": severity,
        "cvss": {"score": SCORES[severity]},
        "cwes": [{"cwe_id": f"CWE-{alert['cwe']}"}],
        "identifiers": [{"value": ghsa, "type": "GHSA"}, {"value": cve, "type": "CVE"}],
        "references": [
            {"url": f"https://code.example/{alert['package']}/{path}"} for path in (ghsa, f"commit/{key}")
        ],
        "published_at": call.time(-(alert["days"] + 1) * DAY),
    }
    return {
        "dependency": {"package": package, "manifest_path": language["manifest"], "scope": "runtime"},
        "security_advisory": advisory,
        "security_vulnerability": vulnerability,
    }


@tool
def list_dependabot_alerts(call: Call) -> Json:
    def wanted(alert: Json) -> bool:
        return call["state"] == alert["state"] and call["severity"] in (None, alert["severity"])

    page, info = call.after_cursor(_listed(call, "dependabot", _dependency, wanted))
    page_info = {name: info[name] for name in ("hasNextPage", "hasPreviousPage")}
    return {
        "alerts": page,
        "pageInfo": page_info | ({"nextCursor": info["endCursor"]} if info["hasNextPage"] else {}),
    }


@tool
def get_dependabot_alert(call: Call) -> Json:
    return _one(call, "dependabot", _dependency)


def _scanned(place: Repository) -> Commit:
    """Nothing is scanned again after a write."""
    return repository(place.name).head


def _location(place: Repository, alert: Json) -> Json:
    text = str(_scanned(place).files[alert["path"]])
    line = text.count("\n", 0, text.index(alert["quote"])) + 1
    return {"path": alert["path"], "start_line": line, "end_line": line}


def _level(alert: Json) -> str:
    return "error" if alert["severity"] in ("critical", "high") else "warning"


def _finding(call: Call, place: Repository, alert: Json) -> Json:
    rule = {
        "id": alert["rule"],
        "name": alert["rule"],
        "severity": _level(alert),
        "security_severity_level": alert["severity"],
        "description": alert["summary"],
        "tags": ["security", f"external/cwe/cwe-{alert['cwe']:03}"],
    }
    instance = {
        "ref": "refs/heads/main",
        "analysis_key": "dynamic/github-code-scanning/codeql:analyze",
        "category": f"/language:{place.spec['language'].lower()}",
        "state": alert["state"],
        "commit_sha": _scanned(place).sha,
        "message": {"text": alert["message"]},
        "location": _location(place, alert),
    }
    return {"rule": rule, "tool": {"name": SCANNER, "version": "2.23.1"}, "most_recent_instance": instance}


@tool
def list_code_scanning_alerts(call: Call) -> list[Json]:
    def wanted(alert: Json) -> bool:
        return (
            call["state"] in (alert["state"], "open" if alert["state"] == "open" else "closed")
            and call["severity"] in (None, alert["severity"], _level(alert))
            and call["ref"] in (None, "main", "refs/heads/main")
            and (call["tool_name"] or SCANNER).lower() == SCANNER.lower()
        )

    return list(call.page(_listed(call, "code-scanning", _finding, wanted)))


@tool
def get_code_scanning_alert(call: Call) -> Json:
    return _one(call, "code-scanning", _finding)


def _secret(call: Call, place: Repository, alert: Json) -> Json:
    # Assembled here, so that no scanner takes this repository for a leak.
    value = "_".join(alert["prefix"].split()) + "_" + digest(place.name, alert["number"])[:36]
    location = _location(place, alert) | {"blob_sha": blob_sha(_scanned(place).files[alert["path"]])}
    row = {
        "secret_type": alert["type"],
        "secret_type_display_name": alert["name"],
        "secret": value,
        "validity": "active" if alert["state"] == "open" else "inactive",
        "resolution": alert.get("resolution"),
        "resolved_by": "resolution" in alert and shapes.full_user("lena"),
        "first_location_detected": location,
        "publicly_leaked": False,
        "push_protection_bypassed": False,
    }
    return shapes.without_empty(row, "publicly_leaked", "push_protection_bypassed")


@tool
def list_secret_scanning_alerts(call: Call) -> list[Json]:
    def wanted(alert: Json) -> bool:
        return (
            call["state"] in (None, alert["state"])
            and call["resolution"] in (None, alert.get("resolution"))
            and alert["type"] in (call["secret_type"] or alert["type"]).split(",")
        )

    return list(call.page(_listed(call, "secret-scanning", _secret, wanted)))


@tool
def get_secret_scanning_alert(call: Call) -> Json:
    return _one(call, "secret-scanning", _secret)
