"""The cost benchmark: forty tasks, answered by ask-github and by three other ways to reach GitHub."""
