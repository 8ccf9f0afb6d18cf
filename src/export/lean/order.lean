/-- A finite game: Left's options, then Right's. -/
inductive Game : Type where
  | mk (left right : List Game)

namespace Game

def left : Game → List Game | mk options _ => options
def right : Game → List Game | mk _ options => options

theorem left_smaller {G x : Game} (h : x ∈ G.left) : sizeOf x < sizeOf G := by
  cases G; have := List.sizeOf_lt_of_mem h; simp [left] at this ⊢; omega

theorem right_smaller {G x : Game} (h : x ∈ G.right) : sizeOf x < sizeOf G := by
  cases G; have := List.sizeOf_lt_of_mem h; simp [right] at this ⊢; omega

/-- Proves that a recursion on options ends. -/
scoped macro "options_are_smaller" : tactic => `(tactic| all_goals (
  try have := left_smaller ‹_ ∈ left _›
  try have := right_smaller ‹_ ∈ right _›
  omega))

/-- Conway's order: `G ≤ H` unless some `Gᴸ ≥ H` or some `Hᴿ ≤ G`. -/
def le (G H : Game) : Prop := (∀ x ∈ G.left, ¬ le H x) ∧ (∀ y ∈ H.right, ¬ le y G)
termination_by sizeOf G + sizeOf H
decreasing_by options_are_smaller

instance : LE Game := ⟨le⟩

/-- Less than or confused with. -/
def lf (G H : Game) : Prop := ¬ H ≤ G
scoped infix:50 " ⧏ " => lf

theorem le_iff {G H : Game} : G ≤ H ↔ (∀ x ∈ G.left, x ⧏ H) ∧ (∀ y ∈ H.right, G ⧏ y) :=
  Iff.of_eq (le.eq_1 G H)

theorem lf_of_left {G H x : Game} (h : x ∈ H.left) (f : G ≤ x) : G ⧏ H := fun g => (le_iff.1 g).1 x h f
theorem lf_of_right {G H y : Game} (h : y ∈ G.right) (f : y ≤ H) : G ⧏ H := fun g => (le_iff.1 g).2 y h f

/-! The rules of strategies. Options count from 1. -/

theorem sigma {G H x : Game} (k : Nat) (f : G ≤ x) (h : H.left[k - 1]? = some x) : G ⧏ H :=
  lf_of_left (List.mem_of_getElem? h) f

theorem pi {G H y : Game} (k : Nat) (f : y ≤ H) (h : G.right[k - 1]? = some y) : G ⧏ H :=
  lf_of_right (List.mem_of_getElem? h) f

def Each (p : Game → Prop) : List Game → Prop
  | [] => True
  | x :: rest => p x ∧ Each p rest

theorem Each.all {p : Game → Prop} : ∀ {games : List Game}, Each p games → ∀ x ∈ games, p x
  | [], _ => nofun
  | _ :: _, ⟨first, rest⟩ => List.forall_mem_cons.2 ⟨first, rest.all⟩

theorem dituple {G H : Game} (s : Each (· ⧏ H) G.left) (r : Each (G ⧏ ·) H.right) : G ≤ H :=
  le_iff.2 ⟨s.all, r.all⟩

theorem copycat (G : Game) : G ≤ G :=
  le_iff.2 ⟨fun x h => lf_of_left h (copycat x), fun y h => lf_of_right h (copycat y)⟩
termination_by sizeOf G
decreasing_by options_are_smaller

theorem cut {G H K : Game} (f : G ≤ H) (g : H ≤ K) : G ≤ K :=
  le_iff.2 ⟨fun x h back => (le_iff.1 f).1 x h (cut g back), fun y h back => (le_iff.1 g).2 y h (cut back f)⟩
termination_by sizeOf G + sizeOf H + sizeOf K
decreasing_by options_are_smaller

theorem cross_cut {G H K : Game} (f : G ⧏ H) (g : H ≤ K) : G ⧏ K := fun back => f (cut g back)
theorem cut_cross {G H K : Game} (f : G ≤ H) (g : H ⧏ K) : G ⧏ K := fun back => g (cut back f)

/-! To restate a theorem about games that are equal as forms. -/

inductive Maps {α : Type} (f : α → Game) : List α → List Game → Prop
  | nil : Maps f [] []
  | cons {x y xs ys} : f x = y → Maps f xs ys → Maps f (x :: xs) (y :: ys)

theorem Maps.eq {α : Type} {f : α → Game} {xs ys} (h : Maps f xs ys) : xs.map f = ys := by
  induction h <;> simp_all

theorem braces_of (K : Game) {a b l r} (left : Maps (fun x => x) a l) (right : Maps (fun x => x) b r) (game : mk l r = K) :
    mk a b = K := by
  rw [← game, ← left.eq, ← right.eq]; simp

theorem le_of {G H A B : Game} (f : G ≤ H) (a : A = G) (b : B = H) : A ≤ B := a ▸ b ▸ f
theorem lf_of {G H A B : Game} (f : G ⧏ H) (a : A = G) (b : B = H) : A ⧏ B := a ▸ b ▸ f
theorem of_le {G H A B : Game} (f : A ≤ B) (a : A = G) (b : B = H) : G ≤ H := a ▸ b ▸ f
theorem of_lf {G H A B : Game} (f : A ⧏ B) (a : A = G) (b : B = H) : G ⧏ H := a ▸ b ▸ f

end Game
