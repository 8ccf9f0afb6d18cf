/-! Combinatorial games, Conway's order, and theorems that cgtproof made from strategies. The theorems are at the end. -/

set_option linter.all false
set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option autoImplicit false
