description: The caller's unread notifications, in every repository unless one is given.
patterns:
  - "[do i have] ([<amount>]; [my | user 's]; [unread | new]; [github]) (notifications | inbox) [do i have]"
  - what ('s | is) in my [github] inbox
  - ([내 | 제 | 나한테 온]; [안 읽은 | 읽지 않은 | 새 | 새로 온]; [github]) (알림 | 노티) [온 <ko_thing> | 뭐 왔 <ko_past>] [<amount_after>]
  - anything [new] in my [github] (notifications | inbox) | [unread | new] notifications for me
  - new in my [github] (notifications | inbox)
plan:
  - id: notifications
    tool: list_notifications
    arguments: {owner: "{{ repo.owner if repo }}", repo: "{{ repo.name if repo }}"}
    rows: "{{ 'all' if how_many else 50 }}"
    require: notifications.total is not none or not how_many
shows: [title, link, reason, repository, date, count]
answer: |
  {% call(note) listing(notifications, t('Unread notifications', '읽지 않은 알림'), repo, count, how_many, everything) %}
  {{ link(note, note.repository.full_name) }} {{ line(note.subject.title) }} ({{ note.reason | replace('_', ' ') }}, {{ day(note.updated_at) }})
  {% endcall %}
instruction: Summarise these notifications, those that need the user's action first.
tests:
  - request: show my notifications
    calls: [list_notifications]
    text: [Unread notifications]
    max_cost_usd: 0
    expect: {notifications: {count: 23, rows: [web#29831352696, api#24208289302, ..., api#38313339076]}}
  - request: Do I have any unread notifications?
    expect: {notifications: {count: 23, rows: [web#29831352696, api#24208289302, ..., api#38313339076]}}
  - request: 안 읽은 알림 있어?
    expect: {notifications: {count: 23, rows: [web#29831352696, api#24208289302, ..., api#38313339076]}}
  - request: how many notifications in acme/web
    expect: {notifications: {count: 7, rows: [29831352696, 12770128522, ..., 38601012855]}}
near_misses:
  - mark my notifications as read
  - 알림 다 읽음 처리해줘
