"""The gender of first names: the lists, the models trained on them, and their use."""
