personal: true
together: [owner, repo]
