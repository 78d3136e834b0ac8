# {dates} reads these. A phrase sets unit and ago (a calendar period), unit and span (up to now),
# weekday or month (the latest such), or day and last_day; since extends a period up to now. Weeks start on Monday.
rules:
  dates_phrase:
    - "[from] <period> ['s] [동안 | 중]"
    - (for | during | in) <current_period>
    - since (<period> | <weekday> | {day}) {since=yes}
    - (<period> | <weekday> | {day}) (부터 | 이후 [로]) {since=yes}
    - (in | during) <month> | {month:count} 월 [달]
    - on (<weekday> | {day}) | {day} 에
    - between {day} and {last_day:day} | from {day} to {last_day:day} | {day} 부터 {last_day:day} 까지
    - "[in | over | within | during | for | from] (last | past) <span>"
    - ((in | over | within | during | for) last | [in | over | within | during | for | from] past) <unit> {span=1}
    - (최근 | 지난) <span> [간 | 동안 | 이내 | 사이] | <span> (간 | 동안 | 이내)
  period:
    - <current_period>
    - (yesterday | 어제) {unit=day} {ago=1}
    - (그제 | 그저께) {unit=day} {ago=2}
    - (last week | 지난주 | 저번주) {unit=week} {ago=1}
    - 지지난주 {unit=week} {ago=2}
    - (last month | 지난달 | 저번달) {unit=month} {ago=1}
    - (last year | 작년 | 지난해) {unit=year} {ago=1}
  current_period:
    - ([so far] today [so far] | 오늘 | 금일) {unit=day} {ago=0}
    - (this week [so far] | 이번주 | 금주) {unit=week} {ago=0}
    - (this month | 이번달) {unit=month} {ago=0}
    - (this year | 올해) {unit=year} {ago=0}
  span:
    - "{span:count} <unit>"
    - (일주일 {unit=week} | 하루 {unit=day} | 24h {unit=day}) {span=1}
    - couple [of] <unit> {span=2} | 이틀 {unit=day} {span=2} | 사흘 {unit=day} {span=3}
  unit:
    - (hour[s] | 시간) {unit=hour}
    - (day[s] | 일) {unit=day}
    - (week[s] | 주 | 주일) {unit=week}
    - (month[s] | 달 | 개월) {unit=month}
  month:
    - january {month=1} | february {month=2} | march {month=3} | april {month=4} | may {month=5} | june {month=6}
    - july {month=7} | august {month=8} | september {month=9} | october {month=10} | november {month=11}
    - december {month=12}
  weekday:
    - (monday | 월요일) {weekday=0} | (tuesday | 화요일) {weekday=1} | (wednesday | 수요일) {weekday=2}
    - (thursday | 목요일) {weekday=3} | (friday | 금요일) {weekday=4}
    - (saturday | 토요일) {weekday=5} | (sunday | 일요일) {weekday=6}
  # How long something has been idle.
  idle_time:
    - "[last | past | over | more than | at least] ({days:count} [+] (day[s] | 일) | {weeks:count} [+] (week[s] | 주))"
    - "[over | more than] (a week | 일주일) {weeks=1} | [over | more than] (a month | 한 달) {days=30}"
