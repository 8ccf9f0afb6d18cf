export const WELCOME = `# A proof of G -> H is a winning strategy for Left,
# moving second in H - G. Type \\sigma for σ.

# 0 ≤ 1/2 and 1/2 ≤ 1, so 0 ≤ 1.
# Under Cuts, turn h into one strategy.
proof f : 0 -> 1/2 = [ | σ₁·1 ]
proof g : 1/2 -> 1 = [ σ₁·1 | ]
proof h : 0 -> 1   = f ; g

# A ? is a hole. Under Proof, fill it by clicking.
proof up : 0 -> ^ = ?

# Left wins this board. Under Play, try to beat her.
proof board : 0 -> domineering(4, 3) = auto
`;
