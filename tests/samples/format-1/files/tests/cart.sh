grep -q round src/cart.py
