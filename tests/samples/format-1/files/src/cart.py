total = float(0)
