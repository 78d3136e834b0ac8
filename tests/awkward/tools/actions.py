"""Workflows, runs, jobs and logs."""

from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Refusal

JOBS_READ = 30
MOST_FILTERED_RUNS = 1000
JOB_SECONDS = 200


def _run_named(call, wanted):
    if not str(wanted).isdecimal():
        raise Refusal(f"invalid resource_id, must be an integer for method {call['method']}")
    return call.find("get workflow run", f"actions/runs/{wanted}", lambda place: place.runs.get(int(wanted)))[
        1
    ]


def _job_named(call, wanted):
    def look(place):
        run = place.runs.get(int(wanted) // 1000)
        return run and next((job for job in run.every_job if job.id == int(wanted)), None)

    return call.find("get workflow job", f"actions/jobs/{wanted}", look)[1]


def _workflow_named(call, action):
    def look(place):
        names = {name: each for each in place.workflows for name in (str(each.id), each.path.split("/")[-1])}
        return names.get(call["resource_id"])

    return call.find(action, f"actions/workflows/{call['resource_id']}", look)


def _status(run):
    return "in_progress" if run.running else "completed"


def _workflow(call, place, workflow):
    return {
        "id": workflow.id,
        "name": workflow.name,
        "path": workflow.path,
        "state": workflow.state,
        "created_at": call.time(place.created),
        "updated_at": call.time(place.created),
        "html_url": f"{place.url}/blob/{place.default_branch}/{workflow.path}",
    }


def _run(call, run):
    pull = run.pull
    row = {
        "id": run.id,
        "name": run.workflow.name,
        "display_title": pull.title if pull else run.commit.message.partition("\n")[0],
        "workflow_id": run.workflow.id,
        "run_number": run.number,
        "run_attempt": len(run.attempts),
        "event": run.event,
        "status": _status(run),
        "conclusion": run.conclusion,
        "head_branch": run.branch,
        "head_sha": run.commit.sha,
        "head_commit": {"message": run.commit.message},
        "path": run.workflow.path,
        "html_url": run.url,
        # GitHub names no pull request of a fork.
        "pull_requests": [pull.number] if pull and not pull.closed and not pull.fork_owner else [],
        "actor": shapes.minimal_user(run.actor),
        "triggering_actor": shapes.minimal_user(run.actor),
        "created_at": call.time(run.created),
        "updated_at": call.time(run.started() + JOB_SECONDS),
        "run_started_at": call.time(run.started()),
    }
    return shapes.without_empty(row)


def _progress(call, job):
    started = job.run.started(job.attempt)
    row = {
        "status": _status(job.run),
        "conclusion": job.conclusion,
        "started_at": call.time(started),
        "completed_at": job.conclusion and call.time(started + JOB_SECONDS),
    }
    return shapes.without_empty(row)


def check_run(call, job):
    return {"id": job.id, "name": job.name, "html_url": job.url, "details_url": job.url} | _progress(
        call, job
    )


def _job(call, job):
    run, progress = job.run, _progress(call, job)
    set_up = progress | {"name": "Set up job", "number": 1, "status": "completed", "conclusion": "success"}
    return progress | {
        "id": job.id,
        "run_id": run.id,
        "name": job.name,
        "workflow_name": run.workflow.name,
        "head_branch": run.branch,
        "head_sha": run.commit.sha,
        "html_url": job.url,
        "run_attempt": job.attempt,
        "labels": ["ubuntu-latest"],
        "steps": [set_up, progress | {"name": "Run pytest", "number": 2}],
        "created_at": progress["started_at"],
    }


def _runs(call):
    action, wanted = "list workflow runs", call["workflow_runs_filter"] or {}
    workflow = _workflow_named(call, action)[1] if call["resource_id"] else None
    found = [
        run
        for run in call.repository(action, "actions/runs").runs.values()
        if workflow in (None, run.workflow)
        and wanted.get("actor") in (None, run.actor)
        and wanted.get("branch") in (None, run.branch)
        and wanted.get("event") in (None, run.event)
        and wanted.get("status") in (None, _status(run))
    ]
    page = call.page(found[:MOST_FILTERED_RUNS] if wanted else found)
    return {"total_count": len(found), "workflow_runs": [_run(call, run) for run in page]}


def actions_list(call):
    match call["method"]:
        case "list_workflows":
            place = call.repository("list workflows", "actions/workflows")
            rows = [_workflow(call, place, each) for each in call.page(place.workflows)]
            return shapes.without_empty(
                {"total_count": len(place.workflows), "workflows": rows}, "total_count"
            )
        case "list_workflow_jobs":
            run = _run_named(call, call["resource_id"])
            jobs = run.every_job if call["workflow_jobs_filter"] == {"filter": "all"} else run.jobs()
            return {"jobs": {"total_count": len(jobs), "jobs": [_job(call, job) for job in call.page(jobs)]}}
        case "list_workflow_run_artifacts":
            return {"total_count": 0, "artifacts": []}
    return _runs(call)


def actions_get(call):
    match call["method"]:
        case "get_workflow":
            return _workflow(call, *_workflow_named(call, "get workflow"))
        case "get_workflow_job":
            return _job(call, _job_named(call, call["resource_id"]))
        case "get_workflow_run":
            return _run(call, _run_named(call, call["resource_id"]))
    raise NotImplementedError(call["method"])


def _log_lines(job):
    lines = ["##[group]Run pytest", "pytest", "##[endgroup]"]
    lines += [f"tests/test_part_{rank}.py ........ [{rank * 5:3}%]" for rank in range(20)]
    if job.conclusion == "success":
        return [*lines, "===== 160 passed in 41.20s ====="]
    if job.conclusion != "failure":
        return [*lines, "##[error]The operation was canceled."]
    return [
        *lines,
        "=========================== short test summary info ============================",
        f"FAILED tests/test_cart.py::{job.cause} - AssertionError: the totals differ",
        "===== 1 failed, 159 passed in 41.20s =====",
        "##[error]Process completed with exit code 1.",
        "Post job cleanup.",
    ]


def _log(call, job):
    if job.run.running:
        raise call.not_found("get job logs", f"actions/jobs/{job.id}/logs")
    if not call["return_content"]:
        link = f"https://downloads.acme.example/{job.id}"
        return {"job_id": job.id, "logs_url": link, "message": "Job logs are available for download"}
    stamp = call.time(job.run.started(job.attempt)).replace("Z", ".0000000Z")
    lines = [f"{stamp} {line}" for line in _log_lines(job)]
    return {
        "job_id": job.id,
        "logs_content": "\n".join(lines[-call["tail_lines"] :]),
        "message": "Job logs content retrieved successfully",
        "original_length": len(lines),
    }


def get_job_logs(call):
    if not call["failed_only"]:
        if not call["job_id"]:
            raise Refusal("job_id is required when failed_only is false")
        return _log(call, _job_named(call, call["job_id"]))
    run = _run_named(call, call["run_id"])
    jobs = run.jobs()[:JOBS_READ]
    logs = [_log(call, job) | {"job_name": job.name} for job in jobs if job.conclusion == "failure"]
    counts = {"failed_jobs": len(logs), "run_id": run.id, "total_jobs": len(jobs)}
    if not logs:
        return counts | {"message": "No failed jobs found in this workflow run"}
    return counts | {"logs": logs, "message": f"Retrieved logs for {len(logs)} failed jobs"}


TOOLS = [actions_list, actions_get, get_job_logs]
