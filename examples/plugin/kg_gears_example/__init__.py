"""A plugin for kg-gears that reads SubRip subtitles and writes GraphML."""
