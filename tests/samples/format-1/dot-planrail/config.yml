# Kept by hand.
checks: []
auto_fix:
  max_iterations: 2
