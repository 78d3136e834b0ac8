"""Tool results, and the small views of them that the model sees."""
