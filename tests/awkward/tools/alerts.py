"""The three scanners, each of which may be off."""

from ask_github.sample.tools.call import Refusal

OFF = {
    "dependabot": "403 Dependabot alerts are disabled for this repository.",
    "code-scanning": "404 no analysis found",
    "secret-scanning": "404 Secret scanning is disabled on this repository.",
}
ARCHIVED = "403 Dependabot alerts are not available for archived repositories."


def _level(alert):
    return "error" if alert.severity in ("critical", "high") else "warning"


def _details(place, alert):
    location = {"path": "src/cart.py", "start_line": 1, "end_line": 1}
    if alert.scanner == "secret-scanning":
        return {
            "secret_type": "stripe_api_key",
            "secret_type_display_name": "Stripe API Key",
            "secret": f"made-up-secret-{alert.number}",
            "validity": "active",
            "first_location_detected": location,
        }
    if alert.scanner == "code-scanning":
        rule = {"id": "py/path-injection", "name": "py/path-injection", "description": "Unchecked path"}
        instance = {"ref": f"refs/heads/{place.default_branch}", "state": alert.state, "location": location}
        return {
            "rule": rule | {"severity": _level(alert), "security_severity_level": alert.severity},
            "tool": {"name": "CodeQL"},
            "most_recent_instance": instance | {"message": {"text": "The name comes from the request."}},
        }
    package = {"ecosystem": "pip", "name": "yamlreader"}
    return {
        "dependency": {"package": package, "manifest_path": "requirements.txt", "scope": "runtime"},
        "security_advisory": {
            "ghsa_id": "GHSA-aaaa-bbbb",
            "summary": "Unsafe load",
            "severity": alert.severity,
        },
        "security_vulnerability": {
            "package": package,
            "severity": alert.severity,
            "vulnerable_version_range": "< 7.0.2",
            "first_patched_version": {"identifier": "7.0.2"},
        },
    }


def _rows(call, scanner, wanted):
    place = call.repository("list alerts", f"{scanner}/alerts")
    reason = ARCHIVED if place.archived and scanner == "dependabot" else None
    if reason or scanner in place.scanners_off:
        about = f" for repository '{place.full_name}'" if scanner != "code-scanning" else ""
        url = f"{place.api_url}/{scanner}/alerts"
        raise Refusal(f"failed to list alerts{about}: GET {url}: {reason or OFF[scanner]} []")
    return [
        {
            "number": alert.number,
            "state": alert.state,
            "html_url": place.alert_url(alert),
            "created_at": call.time(alert.created),
        }
        | _details(place, alert)
        for alert in reversed(place.alerts)
        if alert.scanner == scanner and wanted(alert)
    ]


def _one(call, scanner):
    rows = _rows(call, scanner, lambda alert: alert.number == call["alertNumber"])
    if not rows:
        raise call.not_found("get alert", f"{scanner}/alerts/{call['alertNumber']}")
    return rows[0]


def list_dependabot_alerts(call):
    def wanted(alert):
        return call["state"] == alert.state and call["severity"] in (None, alert.severity)

    page, info = call.after_cursor(_rows(call, "dependabot", wanted))
    more = {"nextCursor": info["endCursor"]} if info["hasNextPage"] else {}
    return {
        "alerts": page,
        "pageInfo": {name: info[name] for name in ("hasNextPage", "hasPreviousPage")} | more,
    }


def list_code_scanning_alerts(call):
    def wanted(alert):
        states = (alert.state, "open" if alert.state == "open" else "closed")
        return call["state"] in states and call["severity"] in (None, alert.severity, _level(alert))

    return call.page(_rows(call, "code-scanning", wanted))


def list_secret_scanning_alerts(call):
    return call.page(_rows(call, "secret-scanning", lambda alert: call["state"] in (None, alert.state)))


def get_dependabot_alert(call):
    return _one(call, "dependabot")


def get_code_scanning_alert(call):
    return _one(call, "code-scanning")


def get_secret_scanning_alert(call):
    return _one(call, "secret-scanning")


TOOLS = [
    list_dependabot_alerts,
    list_code_scanning_alerts,
    list_secret_scanning_alerts,
    get_dependabot_alert,
    get_code_scanning_alert,
    get_secret_scanning_alert,
]
