task: list or create milestones
command: gh api repos/OWNER/REPO/milestones
words: '\b(list|create) (a |the |all )?milestone|마일스톤.{0,3} ?(목록|생성|만들)'
unless_tools: [list_milestones]
