"""What every other package may use: settings, errors, the caller, the question and the clock."""
