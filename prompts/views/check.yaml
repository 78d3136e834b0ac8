# A check run, or a step of a job.
when: [name, status, started_at || conclusion]
columns: [id || number, name, conclusion || status]
extra: [output.title, started_at, completed_at]
