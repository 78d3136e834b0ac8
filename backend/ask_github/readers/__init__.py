"""What GitHub's data means, written once for plans, fetching ahead and the agent."""
