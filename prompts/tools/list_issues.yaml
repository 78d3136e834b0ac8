hint: "`since` means updated since, not created."
implied:
  - given: direction
    defaults: {orderBy: CREATED_AT}
  - given: orderBy
    defaults: {direction: DESC}
