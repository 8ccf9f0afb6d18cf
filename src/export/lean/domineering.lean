/-! Domineering. A board is the list of its free cells, each a row and a column, counted from 0. -/

namespace Game

abbrev Cell := Nat × Nat

/-- The boards that are left by a domino on some free cell and on the `next` one. -/
def placements (next : Cell → Cell) (free : List Cell) : List (List Cell) :=
  (free.filter fun cell => free.contains (next cell)).map fun cell =>
    free.filter fun other => other != cell && other != next cell

def beneath (cell : Cell) : Cell := (cell.1 + 1, cell.2)
def rightOf (cell : Cell) : Cell := (cell.1, cell.2 + 1)

theorem fewer_cells {next : Cell → Cell} {free after : List Cell} (h : after ∈ placements next free) :
    after.length < free.length := by
  obtain ⟨cell, placed, rfl⟩ := List.mem_map.1 h
  exact List.length_filter_lt_length_iff_exists.2 ⟨cell, (List.mem_filter.1 placed).1, by simp⟩

/-- Left places upright dominoes, and Right flat ones. -/
def board (free : List Cell) : Game :=
  mk ((placements beneath free).attach.map fun ⟨after, _⟩ => board after)
     ((placements rightOf free).attach.map fun ⟨after, _⟩ => board after)
termination_by free.length
decreasing_by all_goals exact fewer_cells ‹_›

/-- The empty board. -/
def domineering (rows columns : Nat) : Game :=
  board ((List.range rows).flatMap fun row => (List.range columns).map fun column => (row, column))

theorem board_is {free : List Cell} {a b : List (List Cell)} {l r : List Game} {K : Game} (left : Maps board a l)
    (right : Maps board b r) (moves : (placements beneath free, placements rightOf free) = (a, b)) (game : mk l r = K) :
    board free = K := by
  cases moves; rw [board, ← game, ← left.eq, ← right.eq]; simp

end Game
