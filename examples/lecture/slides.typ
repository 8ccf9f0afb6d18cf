// Run ./make, which draws the files that are read below.
#set page(paper: "presentation-16-9", margin: 1.3cm)
#set text(size: 19pt)

#let title(body) = { pagebreak(weak: true); block(below: 1em, text(1.3em, rgb("#3333B3"), body)) }
// A fragment labels its titles, so that each can begin a slide.
#show <cgt-title>: title

#align(center + horizon)[
  #text(1.8em, rgb("#3333B3"))[Cut elimination for games]

  Seven rules, and why their order does not matter
]

#title[*A game is its options*]
Left moves along a solid line, and Right along a dashed one. Who cannot move loses.

#include "game.typ"

#title[*A proof is a strategy*]
$G -> H$ says that Left wins $H - G$ if she moves second, and $G ~> H$ if she moves first.
A _dituple_ has her reply to each of Right's moves. With $sigma$ she moves in $H$, and with $pi$ in $-G$.

#include "flip.typ"

#title[*A cut joins two strategies*]
From $f : G -> H$ and $g : H -> K$ we get $f thick ; g : G -> K$.

Left imagines a game $H - H$ beside $K - G$, and plays it against herself. Right never sees those moves.

Seven rules work them out in advance. Each removes a cut, or moves it up the tree.

#include "rules.typ"
#include "through.typ"
#include "twice.typ"

#title[*Church and Rosser*]
A term may have several cuts that a rule can rewrite. Does it matter which goes first?

*Theorem* (Cockett, Cruttwell and Saff). Every order of rewriting ends, and all end at the same proof without cuts.

So two proofs are the same strategy just when they have the same normal form.

#include "orders.typ"
#include "classes.typ"
