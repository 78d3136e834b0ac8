whole: true
