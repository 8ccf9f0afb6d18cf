export const WELCOME = `# New here? The course begins with what a strategy is:
#
#     cgtproof learn
#
# A proof of G -> H is a winning strategy for Left, moving second in H - G. In G ~> H she moves first.

proof half : 0 -> 1/2 = [ | <1> => σ<0>·1 ]
proof f : 0 ~> * = σ<0>·1
proof g : * -> {1/2 | } = [ <0> => σ<1/2>·half | ]

# A cut joins two strategies. Here f moves in the * between them, where Right cannot see, and g answers.

proof h : 0 ~> {1/2 | } = f ; g

#     cgtproof play welcome.cgp h
#     cgtproof steps welcome.cgp h

# A ? is a hole. Fill it by clicking: \`cgtproof tree welcome.cgp up\`

proof up : 0 -> ^ = ?

# Left wins this board. Try to beat her: \`cgtproof play welcome.cgp board\`

proof board : 0 -> domineering(4, 3) = auto
`;
