"""The tools of GitHub's server v1.10: the sample's in full, and the others in outline."""

from copy import deepcopy

from ask_github.sample.definitions import definitions

TEXT, NUMBER, FLAG = {"type": "string"}, {"type": "number"}, {"type": "boolean"}
REPOSITORY = {"owner": TEXT, "repo": TEXT}
ISSUE, PULL = REPOSITORY | {"issue_number": NUMBER}, REPOSITORY | {"pullNumber": NUMBER}
PAGES = {"page": NUMBER, "perPage": NUMBER}
GIST = {"filename": TEXT, "content": TEXT, "description": TEXT}
PROJECT = {"owner": TEXT, "project_number": NUMBER}


def _methods(names):
    return {"method": TEXT | {"enum": names.split()}}


# A description, and the arguments that a test or a shipped prompt names.
_OTHER_READS = {
    "get_code_quality_finding": ("One finding about code quality.", REPOSITORY),
    "get_gist": ("The files of one gist.", {"gist_id": TEXT}),
    "get_global_security_advisory": ("One advisory from GitHub's public database.", {"ghsaId": TEXT}),
    "list_gists": ("A user's gists.", PAGES | {"username": TEXT}),
    "list_global_security_advisories": ("Advisories in GitHub's public database.", {"cveId": TEXT}),
    "list_issue_fields": ("The custom fields that issues can have.", REPOSITORY),
    "list_issue_types": ("The types that issues can have.", REPOSITORY),
    "list_org_repository_security_advisories": ("Advisories across an organisation.", {"org": TEXT}),
    "list_repository_security_advisories": ("A repository's own advisories.", REPOSITORY),
    "list_starred_repositories": ("Repositories that a user starred.", PAGES | {"username": TEXT}),
    "projects_get": ("One project, or one of its items, fields or views.", PROJECT),
    "projects_list": (
        "Projects, or the items, fields or views of one.",
        PROJECT
        | {"per_page": NUMBER, "after": TEXT, "before": TEXT, "fields": {"type": "array", "items": TEXT}},
    ),
    "search_orgs": ("Find organisations.", PAGES | {"query": TEXT}),
}
_OTHER_WRITES = {
    "add_reply_to_pull_request_comment": (
        "Answer a review comment.",
        PULL | {"commentId": NUMBER, "body": TEXT},
    ),
    "assign_copilot_to_issue": ("Hand an issue to Copilot.", ISSUE),
    "assign_copilot_to_issue_with_intent": ("Hand an issue to Copilot, with a reason.", ISSUE),
    "create_gist": ("Make a gist.", GIST | {"public": FLAG}),
    "create_repository": ("Make a repository.", {"name": TEXT, "private": FLAG}),
    "delete_repository": ("Remove a repository for good.", REPOSITORY),
    "discussion_comment_write": (
        "Add, change or remove a comment in a discussion.",
        REPOSITORY
        | {"discussionNumber": NUMBER, "commentNodeID": TEXT, "body": TEXT}
        | _methods("add reply update delete mark_answer unmark_answer"),
    ),
    "dismiss_notification": ("Mark one notification as read or done.", {"threadID": TEXT, "state": TEXT}),
    "fork_repository": ("Make a fork.", REPOSITORY),
    "label_write": (
        "Define, change or remove a repository's label.",
        REPOSITORY | {"name": TEXT, "color": TEXT, "description": TEXT} | _methods("create update delete"),
    ),
    "manage_notification_subscription": (
        "Follow or mute a notification's thread.",
        {"notificationID": TEXT, "action": TEXT},
    ),
    "manage_repository_notification_subscription": (
        "Watch or mute a repository.",
        REPOSITORY | {"action": TEXT},
    ),
    "mark_all_notifications_read": ("Mark every notification as read.", REPOSITORY),
    "projects_write": (
        "Make a project, or change its items or views.",
        PROJECT
        | _methods(
            "add_project_item update_project_item update_project_items delete_project_item "
            "create_project_status_update create_project_view update_project_view delete_project_view "
            "create_project create_iteration_field"
        ),
    ),
    "request_copilot_review": ("Ask Copilot to review a pull request.", PULL),
    "star_repository": ("Give a repository a star.", REPOSITORY),
    "sub_issue_write": (
        "Add, remove or move a sub-issue.",
        ISSUE | {"method": TEXT, "sub_issue_id": NUMBER},
    ),
    "unstar_repository": ("Take a star back.", REPOSITORY),
    "update_gist": ("Change a gist's file.", GIST | {"gist_id": TEXT}),
    "update_pull_request_branch": (
        "Bring a pull request up to date with its base.",
        PULL | {"expectedHeadSha": TEXT},
    ),
}


def current_tools():
    """As `tools/list` sends them, in a list that a test may change."""
    whole = [tool.model_dump(by_alias=True, exclude_none=True) for tool in definitions(writes=True).values()]
    return whole + [
        {
            "name": name,
            "description": description,
            "inputSchema": {"type": "object", "properties": deepcopy(properties)},
            "annotations": {"readOnlyHint": name in _OTHER_READS},
        }
        for name, (description, properties) in (_OTHER_READS | _OTHER_WRITES).items()
    ]
