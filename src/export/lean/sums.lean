/-! Sums and negatives. -/

namespace Game

def add (G H : Game) : Game :=
  mk (G.left.attach.map (fun ⟨x, _⟩ => add x H) ++ H.left.attach.map (fun ⟨x, _⟩ => add G x))
     (G.right.attach.map (fun ⟨y, _⟩ => add y H) ++ H.right.attach.map (fun ⟨y, _⟩ => add G y))
termination_by sizeOf G + sizeOf H
decreasing_by options_are_smaller

def neg (G : Game) : Game := mk (G.right.attach.map fun ⟨y, _⟩ => neg y) (G.left.attach.map fun ⟨x, _⟩ => neg x)
termination_by sizeOf G
decreasing_by options_are_smaller

instance : Add Game := ⟨add⟩
instance : Neg Game := ⟨neg⟩
instance : Sub Game := ⟨fun G H => G + -H⟩

theorem sub_eq (G H : Game) : G - H = G + -H := rfl

theorem add_eq (G H : Game) :
    G + H = mk (G.left.map (· + H) ++ H.left.map (G + ·)) (G.right.map (· + H) ++ H.right.map (G + ·)) := by
  show add G H = _; rw [add]; simp; exact ⟨rfl, rfl⟩

theorem neg_eq (G : Game) : -G = mk (G.right.map (- ·)) (G.left.map (- ·)) := by
  show neg G = _; rw [neg]; simp; exact ⟨fun _ _ => rfl, fun _ _ => rfl⟩

theorem left_mk (l r : List Game) : (mk l r).left = l := rfl
theorem right_mk (l r : List Game) : (mk l r).right = r := rfl
theorem left_add (G H : Game) : (G + H).left = G.left.map (· + H) ++ H.left.map (G + ·) := by rw [add_eq]; rfl
theorem right_add (G H : Game) : (G + H).right = G.right.map (· + H) ++ H.right.map (G + ·) := by rw [add_eq]; rfl
theorem left_neg (G : Game) : (-G).left = G.right.map (- ·) := by rw [neg_eq]; rfl
theorem right_neg (G : Game) : (-G).right = G.left.map (- ·) := by rw [neg_eq]; rfl

theorem ext : ∀ {G H : Game}, G.left = H.left → G.right = H.right → G = H
  | mk _ _, mk _ _, rfl, rfl => rfl

/-- Induction on options. -/
theorem by_options {p : Game → Prop} (step : ∀ G, (∀ x ∈ G.left, p x) → (∀ y ∈ G.right, p y) → p G) (G : Game) : p G :=
  step G (fun x _ => by_options step x) (fun y _ => by_options step y)
termination_by sizeOf G
decreasing_by options_are_smaller

theorem map_same {f : Game → Game} {l : List Game} (h : ∀ x ∈ l, f x = x) : l.map f = l :=
  (List.map_congr_left h).trans (List.map_id l)

theorem append_same {a b c d : List Game} (first : a = c) (second : b = d) : a ++ b = c ++ d := by rw [first, second]

theorem add_zero (G : Game) : G + mk [] [] = G := by
  induction G using by_options with | step G l r =>
  apply ext <;> simp only [left_add, right_add, left_mk, right_mk, List.map_nil, List.append_nil, map_same l, map_same r]

theorem zero_add (G : Game) : mk [] [] + G = G := by
  induction G using by_options with | step G l r =>
  apply ext <;> simp only [left_add, right_add, left_mk, right_mk, List.map_nil, List.nil_append, map_same l, map_same r]

theorem neg_neg (G : Game) : - -G = G := by
  induction G using by_options with | step G l r =>
  apply ext <;> simp only [left_neg, right_neg, List.map_map] <;> exact map_same ‹_›

theorem neg_add (G H : Game) : -(G + H) = -G + -H := by
  induction G using by_options generalizing H with | step G gl gr =>
  induction H using by_options with | step H hl hr =>
  apply ext <;> simp only [left_neg, right_neg, left_add, right_add, List.map_append, List.map_map]
  · exact append_same (List.map_congr_left (gr · · H)) (List.map_congr_left hr)
  · exact append_same (List.map_congr_left (gl · · H)) (List.map_congr_left hl)

theorem add_assoc (G H K : Game) : G + H + K = G + (H + K) := by
  induction G using by_options generalizing H K with | step G gl gr =>
  induction H using by_options generalizing K with | step H hl hr =>
  induction K using by_options with | step K kl kr =>
  apply ext <;> simp only [left_add, right_add, List.map_append, List.map_map, List.append_assoc]
  · exact append_same (List.map_congr_left (gl · · H K)) (append_same (List.map_congr_left (hl · · K)) (List.map_congr_left kl))
  · exact append_same (List.map_congr_left (gr · · H K)) (append_same (List.map_congr_left (hr · · K)) (List.map_congr_left kr))

theorem each_left_add {p : Game → Prop} {G H : Game} (g : ∀ x ∈ G.left, p (x + H)) (h : ∀ x ∈ H.left, p (G + x)) :
    ∀ x ∈ (G + H).left, p x := by
  rw [left_add]; exact List.forall_mem_append.2 ⟨List.forall_mem_map.2 g, List.forall_mem_map.2 h⟩

theorem each_right_add {p : Game → Prop} {G H : Game} (g : ∀ y ∈ G.right, p (y + H)) (h : ∀ y ∈ H.right, p (G + y)) :
    ∀ y ∈ (G + H).right, p y := by
  rw [right_add]; exact List.forall_mem_append.2 ⟨List.forall_mem_map.2 g, List.forall_mem_map.2 h⟩

theorem left_first {G x : Game} (H : Game) (h : x ∈ G.left) : x + H ∈ (G + H).left := by
  rw [left_add]; exact List.mem_append_left _ (List.mem_map_of_mem h)
theorem left_second {H x : Game} (G : Game) (h : x ∈ H.left) : G + x ∈ (G + H).left := by
  rw [left_add]; exact List.mem_append_right _ (List.mem_map_of_mem h)
theorem right_first {G y : Game} (H : Game) (h : y ∈ G.right) : y + H ∈ (G + H).right := by
  rw [right_add]; exact List.mem_append_left _ (List.mem_map_of_mem h)
theorem right_second {H y : Game} (G : Game) (h : y ∈ H.right) : G + y ∈ (G + H).right := by
  rw [right_add]; exact List.mem_append_right _ (List.mem_map_of_mem h)

theorem first_move {G H : Game} (f : G ⧏ H) : (∃ x ∈ H.left, G ≤ x) ∨ (∃ y ∈ G.right, y ≤ H) :=
  Classical.byContradiction fun none =>
    f (le_iff.2 ⟨fun x h g => none (.inl ⟨x, h, g⟩), fun y h g => none (.inr ⟨y, h, g⟩)⟩)

theorem swap (G H : Game) : G + H ≤ H + G := by
  induction G using by_options generalizing H with | step G gl gr =>
  induction H using by_options with | step H hl hr =>
  exact le_iff.2 ⟨
    each_left_add (fun x h => lf_of_left (left_second H h) (gl x h H)) (fun x h => lf_of_left (left_first G h) (hl x h)),
    each_right_add (fun y h => lf_of_right (right_second G h) (hr y h)) (fun y h => lf_of_right (right_first H h) (gr y h H))⟩

theorem beside (G H K : Game) : (G ≤ H → G + K ≤ H + K) ∧ (G ⧏ H → G + K ⧏ H + K) := by
  induction G using by_options generalizing H K with | step G gl gr =>
  induction H using by_options generalizing K with | step H hl hr =>
  induction K using by_options with | step K kl kr =>
  refine ⟨fun f => le_iff.2 ⟨each_left_add ?_ ?_, each_right_add ?_ ?_⟩, fun f => ?_⟩
  · exact fun x h => (gl x h H K).2 ((le_iff.1 f).1 x h)
  · exact fun x h => lf_of_left (left_second H h) ((kl x h).1 f)
  · exact fun y h => (hr y h K).2 ((le_iff.1 f).2 y h)
  · exact fun y h => lf_of_right (right_second G h) ((kr y h).1 f)
  · rcases first_move f with ⟨x, h, g⟩ | ⟨y, h, g⟩
    · exact lf_of_left (left_first K h) ((hl x h K).1 g)
    · exact lf_of_right (right_first K h) ((gr y h H K).1 g)

theorem sum {G H G' H' : Game} (f : G ≤ H) (g : G' ≤ H') : G + G' ≤ H + H' :=
  cut ((beside ..).1 f) (cut (swap ..) (cut ((beside ..).1 g) (swap ..)))

theorem cross_sum {G H G' H' : Game} (f : G ⧏ H) (g : G' ≤ H') : G + G' ⧏ H + H' :=
  cross_cut ((beside ..).2 f) (sum (copycat H) g)

theorem sum_cross {G H G' H' : Game} (f : G ≤ H) (g : G' ⧏ H') : G + G' ⧏ H + H' :=
  cut_cross (swap ..) (cross_cut (cross_sum g f) (swap ..))

theorem neg_le_neg (G H : Game) : (-H ≤ -G ↔ G ≤ H) ∧ (-G ≤ -H ↔ H ≤ G) := by
  induction G using by_options generalizing H with | step G gl gr =>
  induction H using by_options with | step H hl hr =>
  rw [le_iff, le_iff (G := G), le_iff (G := -G), le_iff (G := H)]
  simp +contextual only [left_neg, right_neg, List.forall_mem_map, lf, gl, gr, hl, hr, and_comm, and_self]

theorem negative {G H : Game} (f : G ≤ H) : -H ≤ -G := (neg_le_neg G H).1.2 f
theorem cross_negative {G H : Game} (f : G ⧏ H) : -H ⧏ -G := fun back => f ((neg_le_neg G H).2.1 back)

theorem unit (G : Game) : mk [] [] ≤ G + -G := by
  induction G using by_options with | step G l r =>
  refine le_iff.2 ⟨nofun, each_right_add (fun y h => ?_) ?_⟩
  · exact lf_of_left (left_second y (left_neg G ▸ List.mem_map_of_mem h)) (r y h)
  · exact right_neg G ▸ List.forall_mem_map.2 fun x h => lf_of_left (left_first (-x) h) (l x h)

theorem counit (G : Game) : -G + G ≤ mk [] [] := by
  simpa only [neg_add, neg_neg, neg_eq (mk [] []), left_mk, right_mk, List.map_nil] using negative (unit G)

theorem mk_add_mk (l r l' r' : List Game) : mk l r + mk l' r' =
    mk (l.map (· + mk l' r') ++ l'.map (mk l r + ·)) (r.map (· + mk l' r') ++ r'.map (mk l r + ·)) := add_eq ..

theorem mk_add_mk_add (l r l' r' : List Game) (G : Game) : mk l r + (mk l' r' + G) =
    mk (l.map (· + mk l' r') ++ l'.map (mk l r + ·)) (r.map (· + mk l' r') ++ r'.map (mk l r + ·)) + G := by
  rw [← add_assoc, mk_add_mk]

theorem neg_mk (l r : List Game) : -mk l r = mk (r.map (- ·)) (l.map (- ·)) := neg_eq ..

/-- Uses a theorem whose games are the same forms as the goal's, once the named games are written out. -/
scoped macro "same_forms" "[" games:Lean.Parser.Tactic.simpLemma,* "]" proof:term : tactic => `(tactic|
  simpa only [sub_eq, add_zero, zero_add, add_assoc, neg_neg, neg_add, mk_add_mk, mk_add_mk_add, neg_mk,
    List.map_cons, List.map_nil, List.cons_append, List.nil_append, $games,*] using $proof)

scoped macro "as_written" "[" games:Lean.Parser.Tactic.simpLemma,* "]" proof:term : tactic => `(tactic|
  first | exact $proof | same_forms [$games,*] $proof)

theorem add_is {G H K : Game} {a b c d} (ga : Maps (· + H) G.left a) (hb : Maps (G + ·) H.left b)
    (gc : Maps (· + H) G.right c) (hd : Maps (G + ·) H.right d) (game : mk (a ++ b) (c ++ d) = K) : G + H = K := by
  rw [add_eq, ga.eq, hb.eq, gc.eq, hd.eq, game]

theorem neg_is {G K : Game} {l r} (left : Maps (- ·) G.right l) (right : Maps (- ·) G.left r) (game : mk l r = K) :
    -G = K := by
  rw [neg_eq, left.eq, right.eq, game]

theorem add_of {G H K A B : Game} (e : G + H = K) (a : A = G) (b : B = H) : A + B = K := a ▸ b ▸ e
theorem neg_of {G K A : Game} (e : -G = K) (a : A = G) : -A = K := a ▸ e

end Game
