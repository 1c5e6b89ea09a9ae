"""The gender of first names: the lists, the models trained on them, and their use."""

# Here, so that the command line can show it without loading the lists' reader.
MIN_BIRTHS = 2000
