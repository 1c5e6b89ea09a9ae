"""What the stages share about English: navigable words, phrases, names and word lists."""
