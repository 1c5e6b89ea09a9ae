"""English literature in, a knowledge graph out, with every edge explained."""
