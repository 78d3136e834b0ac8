"""Limits that GitHub applies without saying so. They are facts, so no operator's entry can lose them."""

LARGEST_PAGES = {"list_notifications": 50}

ROW_LIMITS = {
    "pull_request_read.get_commits": 250,
    "pull_request_read.get_files": 3000,
    "get_pull_request_files": 3000,
    "get_commit": 3000,
    "get_file_contents": 1000,
    "get_team_members": 100,
}
"""The last row that an operation gives, however many there are."""

JOBS_READ_FOR_FAILURES = 30
"""`get_job_logs` looks for a run's failed jobs among this many."""
