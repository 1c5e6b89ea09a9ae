"""`gears-neural`: GEARS proposes the candidates, and a small encoder scores them."""
