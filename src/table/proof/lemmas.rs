//! The families that values are written in, with their order, sums and negatives.
//!
//! Each lemma is proved as the final theorem is: a move in the game leads to a worse value, and a move in the value is
//! matched by one in the game that is as good.

pub const NIMBERS: &str = "\
# The nimbers, and that two of them differ.
family Nim(n : nat) = { Nim(k) for k < n }

theorem differ<m : nat, n : nat> if m != n : Nim(m) ~> Nim(n) :=
  if m < n then σ<Nim(m)>·1 else π<Nim(n)>·1
";

pub const NIMBER_SUMS: &str = "\
# Bouton's theorem.
theorem add<a : nat, b : nat> : Nim(a) + Nim(b) = Nim(a xor b) :=
  ( [ <Nim(x) + Nim(y)> => add<x, y>.1 ; differ<x xor y, a xor b>
    | <Nim(k)> => if k xor b < a then π<Nim(k xor b) + Nim(b)>·add<k xor b, b>
                  else π<Nim(a) + Nim(k xor a)>·add<a, k xor a> ],
    [ <Nim(k)> => if k xor b < a then σ<Nim(k xor b) + Nim(b)>·add<k xor b, b>
                  else σ<Nim(a) + Nim(k xor a)>·add<a, k xor a>
    | <Nim(x) + Nim(y)> => differ<a xor b, x xor y> ; add<x, y>.2 ] )
";

pub const NIMBER_NEGATIVES: &str = "\
theorem negate<n : nat> : -Nim(n) = Nim(n) :=
  ( [ <-Nim(k)> => σ<Nim(k)>·negate<k> | <Nim(k)> => π<-Nim(k)>·negate<k> ],
    [ <Nim(k)> => σ<-Nim(k)>·negate<k> | <-Nim(k)> => π<Nim(k)>·negate<k> ] )
";

pub const INTEGERS: &str = "\
# The integers from 0 up, and their order.
family Int(n : nat) = { Int(n - 1) if n > 0 | }

theorem at_most<m : nat, n : nat> if m <= n : Int(m) -> Int(n) :=
  [ <Int(k)> => σ<Int(n - 1)>·at_most<k, n - 1> | ]

theorem less<m : nat, n : nat> if m < n : Int(m) ~> Int(n) :=
  σ<Int(n - 1)>·at_most<m, n - 1>
";

pub const INTEGER_SUMS: &str = "\
theorem add<m : nat, n : nat> : Int(m) + Int(n) = Int(m + n) :=
  ( [ <Int(a) + Int(b)> => σ<Int(a + b)>·add<a, b> | ],
    [ <Int(k)> => if m > 0 then σ<Int(m - 1) + Int(n)>·add<m - 1, n>
                  else σ<Int(m) + Int(n - 1)>·add<m, n - 1> | ] )
";

/// It follows the functions `Step` and `Moves`.
pub const NUMBERS: &str = "\
number Age(p, q) = (if p < q then q - p else p - q) + 2Step(0, 0) - 2Step(p, q)

family Number(p : nat, q : nat) decreasing Age(p, q) =
  { Number(p, q + Step(p, q)) if Moves(p, q) = 1 | Number(p + Step(p, q), q) if Moves(q, p) = 1 }

theorem at_most<p : nat, q : nat, r : nat, s : nat> if p - q <= r - s : Number(p, q) -> Number(r, s)
  decreasing Age(p, q) + Age(r, s) :=
  [ <Number(a, b)> => less<a, b, r, s> | <Number(a, b)> => less<p, q, a, b> ]

theorem less<p : nat, q : nat, r : nat, s : nat> if p - q < r - s : Number(p, q) ~> Number(r, s)
  decreasing Age(p, q) + Age(r, s) :=
  if Moves(r, s) = 1 and p - q <= r - s - Step(r, s)
  then σ<Number(r, s + Step(r, s))>·at_most<p, q, r, s + Step(r, s)>
  else π<Number(p + Step(p, q), q)>·at_most<p + Step(p, q), q, r, s>
";

pub const NUMBER_SUMS: &str = "\
theorem add<p : nat, q : nat, r : nat, s : nat> : Number(p, q) + Number(r, s) = Number(p + r, q + s)
  decreasing Age(p, q) + Age(r, s) :=
  ( [ <Number(a, b) + Number(c, d)> => add<a, b, c, d>.1 ; less<a + c, b + d, p + r, q + s>
    | <Number(x, y)> =>
        if Moves(q, p) = 1 and Step(p, q) <= Step(p + r, q + s)
        then π<Number(p + Step(p, q), q) + Number(r, s)>·
             (add<p + Step(p, q), q, r, s>.1 ; at_most<p + Step(p, q) + r, q + s, x, y>)
        else π<Number(p, q) + Number(r + Step(r, s), s)>·
             (add<p, q, r + Step(r, s), s>.1 ; at_most<p + r + Step(r, s), q + s, x, y>) ],
    [ <Number(x, y)> =>
        if Moves(p, q) = 1 and Step(p, q) <= Step(p + r, q + s)
        then σ<Number(p, q + Step(p, q)) + Number(r, s)>·
             (at_most<x, y, p + r, q + Step(p, q) + s> ; add<p, q + Step(p, q), r, s>.2)
        else σ<Number(p, q) + Number(r, s + Step(r, s))>·
             (at_most<x, y, p + r, q + s + Step(r, s)> ; add<p, q, r, s + Step(r, s)>.2)
    | <Number(a, b) + Number(c, d)> => less<p + r, q + s, a + c, b + d> ; add<a, b, c, d>.2 ] )
";

pub const NUMBER_NEGATIVES: &str = "\
theorem negate<p : nat, q : nat> : -Number(p, q) = Number(q, p) decreasing Age(p, q) :=
  ( [ <-Number(a, b)> => σ<Number(b, a)>·negate<a, b> | <Number(b, a)> => π<-Number(a, b)>·negate<a, b> ],
    [ <Number(b, a)> => σ<-Number(a, b)>·negate<a, b> | <-Number(a, b)> => π<Number(b, a)>·negate<a, b> ] )
";

/// It follows the functions `Left`, `Right` and `Order`.
pub const LISTED: &str = "\
family Value(i : nat) = { Value(j) for j < i if Left(i, j) = 1 | Value(j) for j < i if Right(i, j) = 1 }

theorem at_most<i : nat, j : nat> if Order(i, j) = 1 : Value(i) -> Value(j) :=
  [ <Value(a)> => less<a, j> | <Value(b)> => less<i, b> ]

theorem less<i : nat, j : nat> if Order(j, i) = 0 : Value(i) ~> Value(j) :=
  choose k where Left(j, k) = 1 and Order(i, k) = 1 or Right(i, k) = 1 and Order(k, j) = 1 in
  if Left(j, k) = 1 and Order(i, k) = 1 then σ<Value(k)>·at_most<i, k> else π<Value(k)>·at_most<k, j>
";

/// It follows the function `Sum`, which has `rows` and `columns`.
pub fn listed_sums(rows: usize, columns: usize) -> String {
    format!(
        "\
theorem add<i : nat, j : nat> if i < {rows} and j < {columns} : Value(i) + Value(j) = Value(Sum(i, j)) :=
  ( [ <Value(a) + Value(b)> => add<a, b>.1 ; less<Sum(a, b), Sum(i, j)>
    | <Value(k)> =>
        choose a, b where (Right(i, a) = 1 and b = j or a = i and Right(j, b) = 1) and Order(Sum(a, b), k) = 1 in
        π<Value(a) + Value(b)>·(add<a, b>.1 ; at_most<Sum(a, b), k>) ],
    [ <Value(k)> =>
        choose a, b where (Left(i, a) = 1 and b = j or a = i and Left(j, b) = 1) and Order(k, Sum(a, b)) = 1 in
        σ<Value(a) + Value(b)>·(at_most<k, Sum(a, b)> ; add<a, b>.2)
    | <Value(a) + Value(b)> => less<Sum(i, j), Sum(a, b)> ; add<a, b>.2 ] )
"
    )
}

/// It follows the function `Minus`, which has `count` entries.
pub fn listed_negatives(count: usize) -> String {
    format!(
        "\
theorem negate<i : nat> if i < {count} : -Value(i) = Value(Minus(i)) :=
  ( [ <-Value(a)> => σ<Value(Minus(a))>·negate<a> | <Value(k)> => π<-Value(Minus(k))>·negate<Minus(k)> ],
    [ <Value(k)> => σ<-Value(Minus(k))>·negate<Minus(k)> | <-Value(a)> => π<Value(Minus(a))>·negate<a> ] )
"
    )
}
