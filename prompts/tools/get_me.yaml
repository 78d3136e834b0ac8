role: viewer
