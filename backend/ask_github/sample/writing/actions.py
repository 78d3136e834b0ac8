"""Starting, repeating and cancelling workflow runs."""

from ask_github.sample.content import Json
from ask_github.sample.tools.actions import workflow_file
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.world.runs import Run, start_run
from ask_github.sample.writing.write import Write

# What each method's error calls it, its request, its message and its status.
RUN_METHODS = {
    "rerun_workflow_run": (
        "rerun workflow run",
        "POST {}/rerun",
        "Workflow run has been queued for re-run",
        201,
    ),
    "rerun_failed_jobs": (
        "rerun failed jobs",
        "POST {}/rerun-failed-jobs",
        "Failed jobs have been queued for re-run",
        201,
    ),
    "cancel_workflow_run": ("cancel workflow run", "POST {}/cancel", "Workflow run has been cancelled", 202),
    "delete_workflow_run_logs": (
        "delete workflow run logs",
        "DELETE {}/logs",
        "Workflow run logs have been deleted",
        204,
    ),
}
STATUSES = {201: "201 Created", 202: "202 Accepted", 204: "204 No Content"}


def _outcome(message: str, status: int) -> Json:
    return {"message": message, "status": STATUSES[status], "status_code": status}


def _begin(call: Call, action: str, request: str) -> Write:
    write = Write(call, action, request)
    if not write.may_push:
        raise write.refusal("403 Must have admin rights to Repository.")
    return write


@tool
def actions_run_trigger(call: Call) -> Json:
    if call["method"] == "run_workflow":
        return _dispatch(call)
    if not call["run_id"]:
        raise Refusal("missing required parameter: run_id")
    action, request, message, status = RUN_METHODS[call["method"]]
    write = _begin(call, action, request.format(f"actions/runs/{call['run_id']}"))
    run = write.place.runs.get(call["run_id"])
    if run is None:
        raise write.not_found()
    _change(write, run, call["method"])
    return _outcome(message, status) | {"run_id": run.id}


def _change(write: Write, run: Run, method: str) -> None:
    if method == "cancel_workflow_run":
        if not run.running:
            raise write.refusal("409 Cannot cancel a workflow run that is completed.")
        run.running, run.cancelled = False, True
    elif run.running:
        raise write.refusal("403 This workflow is already running")
    elif method == "delete_workflow_run_logs":
        run.has_logs = False
    elif method == "rerun_failed_jobs" and run.conclusion == "success":
        raise write.refusal("403 This workflow run cannot be retried")
    else:
        run.restart(write.at)


def _dispatch(call: Call) -> Json:
    for name in ("workflow_id", "ref"):
        if not call[name]:
            raise Refusal(f"{name} is required for run_workflow action")
    wanted, ref = call["workflow_id"], call["ref"]
    write = _begin(call, "run workflow", f"POST actions/workflows/{wanted}/dispatches")
    file, commit = workflow_file(write.place, wanted), write.place.resolve(ref)
    if file is None:
        raise write.not_found()
    if commit is None or commit.sha.startswith(ref):
        raise write.invalid(f"No ref found for: {ref}")
    if "workflow_dispatch" not in str(commit.files.get(f".github/workflows/{file}")):
        raise write.invalid("Workflow does not have 'workflow_dispatch' trigger")
    if call["inputs"]:
        raise write.invalid(f"Unexpected inputs provided: {', '.join(call['inputs'])}")
    start_run(write.place, file, "workflow_dispatch", ref.removeprefix("refs/heads/"), commit, write.at)
    kind = "workflow_id" if wanted.isdecimal() else "workflow_file"
    given = {"workflow_type": kind, "workflow_id": wanted, "ref": ref, "inputs": call["inputs"]}
    return _outcome("Workflow run has been queued", 204) | given
