"""GitHub Actions: workflows, runs, jobs and logs."""

from ask_github.sample.content import Json
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.world.logs import log_lines, stamped
from ask_github.sample.world.model import DAY, Repository, digest, identifier
from ask_github.sample.world.runs import WORKFLOWS, Job, Run, find_job

LONGEST_TAIL = 5000
JOBS_READ = 30  # failed_only looks at one page of a run's jobs
DOWNLOADS = "https://downloads.acme.example/actions"


def _resource(call: Call) -> int:
    if not call["resource_id"]:
        raise Refusal(f"missing required parameter for method {call['method']}: resource_id")
    try:
        return int(call["resource_id"])
    except ValueError:
        raise Refusal(f"invalid resource_id, must be an integer for method {call['method']}") from None


def _find_run(call: Call, action: str, run_id: int) -> Run:
    return call.find(action, f"actions/runs/{run_id}", lambda place: place.runs.get(run_id))[1]


def _find_job(call: Call, action: str, job_id: int) -> Job:
    return call.find(action, f"actions/jobs/{job_id}", lambda place: find_job(place, job_id))[1]


def _find_workflow(call: Call, action: str) -> tuple[Repository, str]:
    wanted = call["resource_id"]
    return call.find(action, f"actions/workflows/{wanted}", lambda place: workflow_file(place, wanted))


def workflow_file(place: Repository, wanted: str) -> str | None:
    return next((file for file in WORKFLOWS if wanted in (file, str(_workflow_id(place, file)))), None)


def _workflow_id(place: Repository, file: str) -> int:
    return identifier(place.name, file, digits=8)


def _workflow(call: Call, place: Repository, file: str) -> Json:
    return {
        "id": _workflow_id(place, file),
        "node_id": shapes.node_id("W", place.name, file),
        "name": WORKFLOWS[file],
        "path": f".github/workflows/{file}",
        "state": "active",
        "created_at": call.time(place.created),
        "updated_at": call.time(place.created),
        "url": f"{place.api_url}/actions/workflows/{_workflow_id(place, file)}",
        "html_url": f"{place.url}/blob/{place.default_branch}/.github/workflows/{file}",
        "badge_url": f"{place.url}/workflows/{WORKFLOWS[file]}/badge.svg",
    }


def _status(run: Run) -> str:
    return "in_progress" if run.running else "completed"


def _seconds(run: Run) -> int:
    return 0 if run.running else max(job.seconds for job in run.jobs)


def _run(call: Call, run: Run) -> Json:
    row = {
        "id": run.id,
        "name": WORKFLOWS[run.workflow],
        "display_title": run.pull.title if run.pull else run.commit.message.partition("\n")[0],
        "workflow_id": _workflow_id(run.place, run.workflow),
        "run_number": run.number,
        "run_attempt": run.attempt,
        "event": run.event,
        "status": _status(run),
        "conclusion": run.conclusion,
        "head_branch": run.branch,
        "head_sha": run.commit.sha,
        "head_commit": {"message": run.commit.message},
        "path": f".github/workflows/{run.workflow}",
        "html_url": run.url,
        "pull_requests": [run.pull.number] if run.pull and not run.pull.closed else [],
        "actor": shapes.minimal_user(run.actor),
        "triggering_actor": shapes.minimal_user(run.actor),
        "created_at": call.time(run.created),
        "updated_at": call.time(run.started + _seconds(run)),
        "run_started_at": call.time(run.started),
    }
    return shapes.without_empty(row)


def _progress(call: Call, run: Run, conclusion: str | None, start: int, end: int) -> Json:
    row = {
        "status": _status(run),
        "conclusion": conclusion,
        "started_at": call.time(run.started + start),
        "completed_at": conclusion and call.time(run.started + end),
    }
    return shapes.without_empty(row)


def check_run(call: Call, job: Job) -> Json:
    row = {"id": job.id, "name": job.name, "html_url": job.url, "details_url": job.url}
    return row | _progress(call, job.run, job.conclusion, 0, job.seconds)


def _job(call: Call, job: Job) -> Json:
    run, end = job.run, job.seconds
    steps = [
        ("Set up job", "success", 0, 2),
        ("Run actions/checkout@v4", "success", 2, 5),
        ("Install dependencies", "success", 5, 30),
        (f"Run {job.command}", job.conclusion, 30, end - 2),
        ("Post Run actions/checkout@v4", "success", end - 2, end - 1),
        ("Complete job", "success", end - 1, end),
    ]
    return {
        "id": job.id,
        "run_id": run.id,
        "name": job.name,
        "workflow_name": WORKFLOWS[run.workflow],
        **_progress(call, run, job.conclusion, 0, end),
        "head_branch": run.branch,
        "head_sha": run.commit.sha,
        "html_url": job.url,
        "run_attempt": run.attempt,
        "runner_id": identifier(job.id),
        "runner_name": f"GitHub Actions {identifier(job.id)}",
        "runner_group_name": "GitHub Actions",
        "labels": ["ubuntu-latest"],
        "steps": [
            {"name": name, "number": number} | _progress(call, run, job.conclusion and outcome, first, last)
            for number, (name, outcome, first, last) in enumerate(steps[:1] if run.running else steps, 1)
        ],
        "created_at": call.time(run.started),
    }


def _artifacts(call: Call, run: Run) -> list[Json]:
    url = f"{run.place.api_url}/actions/artifacts/{run.id + 1}"
    artifact = {
        "id": run.id + 1,
        "name": "reports",
        "size_in_bytes": identifier(run.id, digits=6),
        "url": url,
        "archive_download_url": f"{url}/zip",
        "expired": run.started < -90 * DAY,
        "created_at": call.time(run.started + _seconds(run)),
        "expires_at": call.time(run.started + 90 * DAY),
        "workflow_run": {"id": run.id, "head_branch": run.branch, "head_sha": run.commit.sha},
    }
    return [] if run.running else [artifact]


def _list_runs(call: Call) -> Json:
    action, workflow = "list workflow runs", None
    if call["resource_id"]:
        workflow = _find_workflow(call, action)[1]
    wanted = call["workflow_runs_filter"] or {}
    found = [
        run
        for run in call.repository(action, "actions/runs").runs.values()
        if workflow in (None, run.workflow)
        and wanted.get("actor") in (None, run.actor)
        and wanted.get("branch") in (None, run.branch)
        and wanted.get("event") in (None, run.event)
        and wanted.get("status") in (None, _status(run))
    ]
    return {"total_count": len(found), "workflow_runs": [_run(call, run) for run in call.page(found)]}


@tool
def actions_list(call: Call) -> Json:
    match call["method"]:
        case "list_workflows":
            place = call.repository("list workflows", "actions/workflows")
            workflows = [_workflow(call, place, file) for file in WORKFLOWS]
            return {"total_count": len(workflows), "workflows": call.page(workflows)}
        case "list_workflow_jobs":
            jobs = _find_run(call, "list workflow jobs", _resource(call)).jobs
            return {"jobs": {"total_count": len(jobs), "jobs": [_job(call, job) for job in call.page(jobs)]}}
        case "list_workflow_run_artifacts":
            artifacts = _artifacts(call, _find_run(call, "list workflow run artifacts", _resource(call)))
            return {"total_count": len(artifacts), "artifacts": call.page(artifacts)}
    return _list_runs(call)


@tool
def actions_get(call: Call) -> Json:
    match call["method"]:
        case "get_workflow":
            return _workflow(call, *_find_workflow(call, "get workflow"))
        case "get_workflow_job":
            return _job(call, _find_job(call, "get workflow job", _resource(call)))
        case "download_workflow_run_artifact":
            wanted = _resource(call)
            call.find(
                "get artifact download URL",
                f"actions/artifacts/{wanted}/zip",
                lambda place: place.runs.get(wanted - 1),
            )
            return {
                "artifact_id": wanted,
                "download_url": _link(wanted),
                "message": "Artifact is available for download",
            }
    run = _find_run(call, "get workflow run", _resource(call))
    match call["method"]:
        case "get_workflow_run_usage":
            billable = {"total_ms": 1000 * sum(job.seconds for job in run.jobs), "jobs": len(run.jobs)}
            return {"billable": {"UBUNTU": billable}, "run_duration_ms": 1000 * _seconds(run)}
        case "get_workflow_run_logs_url":
            return {"logs_url": _link(run.id), "message": "Workflow run logs are available for download"}
    return _run(call, run)


def _link(resource: int) -> str:
    return f"{DOWNLOADS}/{digest(resource)}"


def _log(call: Call, job: Job) -> Json:
    if job.run.running or not job.run.has_logs:
        raise call.not_found("get job logs", f"actions/jobs/{job.id}/logs")
    if not call["return_content"]:
        note = "This is only a link. Pass return_content=true for the text."
        return {
            "job_id": job.id,
            "logs_url": _link(job.id),
            "message": "Job logs are available for download",
            "note": note,
        }
    lines = stamped(job, log_lines(job), call.present)
    tail = min(call["tail_lines"], LONGEST_TAIL) if call["tail_lines"] > 0 else 500
    return {
        "job_id": job.id,
        "logs_content": "\n".join(lines[-tail:]),
        "message": "Job logs content retrieved successfully",
        "original_length": len(lines),
    }


@tool
def get_job_logs(call: Call) -> Json:
    if not call["failed_only"]:
        if not call["job_id"]:
            raise Refusal("job_id is required when failed_only is false")
        return _log(call, _find_job(call, "get job logs", call["job_id"]))
    if not call["run_id"]:
        raise Refusal("run_id is required when failed_only is true")
    run = _find_run(call, "list workflow jobs", call["run_id"])
    jobs = run.jobs[:JOBS_READ]
    logs = [_log(call, job) | {"job_name": job.name} for job in jobs if job.failed]
    counts = {"failed_jobs": len(logs), "run_id": run.id, "total_jobs": len(jobs)}
    if not logs:
        return counts | {"message": "No failed jobs found in this workflow run"}
    return counts | {
        "logs": logs,
        "message": f"Retrieved logs for {len(logs)} failed jobs",
        "return_format": {"content": bool(call["return_content"]), "urls": not call["return_content"]},
    }
