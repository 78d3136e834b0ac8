role: repository_probe
