//! The operators on games that are built in. docs/operators.md defines them.

/// Declares each with its name, its number of arguments, and what those are.
macro_rules! operators {
    ($($operator:ident $name:literal $arity:literal $usage:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum GameOperator { $($operator,)* }

        impl GameOperator {
            pub const ALL: &[GameOperator] = &[$(GameOperator::$operator,)*];

            pub fn name(self) -> &'static str {
                match self { $(GameOperator::$operator => $name,)* }
            }

            pub fn arity(self) -> usize {
                match self { $(GameOperator::$operator => $arity,)* }
            }

            /// What it takes, to follow its name in a sentence.
            pub fn usage(self) -> &'static str {
                match self { $(GameOperator::$operator => $usage,)* }
            }
        }
    };
}

operators! {
    Cool "cool" 2 "a game, and a temperature, which is a number above -1",
    Heat "heat" 2 "a game, and the game to heat it by",
    Overheat "overheat" 3 "a game, the game that 1 becomes, and the game to heat by",
    Freeze "freeze" 1 "one game",
    Multiple "multiple" 2 "an integer and a game",
    NortonProduct "norton_product" 2 "a game, and the game that 1 becomes",
    OrdinalSum "ordinal_sum" 2 "two games, the base and the branch",
    OrdinalProduct "ordinal_product" 2 "two games",
    ConwayProduct "conway_product" 2 "two games",
    ConjunctiveSum "conjunctive_sum" 2 "two games",
    SelectiveSum "selective_sum" 2 "two games",
    ReducedCanonicalForm "reduced_canonical_form" 1 "one game",
    Companion "companion" 1 "one game",
    Pow "pow" 2 "a game whose canonical form is {0 | H}, and a positive number",
    PowTo "pow_to" 2 "a game, and a number from 0 up",
    AtomicWeight "atomic_weight" 1 "one game",
    Mean "mean" 1 "one game",
    Temperature "temperature" 1 "one game",
    LeftStop "left_stop" 1 "one game",
    RightStop "right_stop" 1 "one game",
    Onside "onside" 1 "one game",
    Offside "offside" 1 "one game",
    Upsum "upsum" 2 "two games",
    Downsum "downsum" 2 "two games",
    Degree "degree" 1 "one game",
}

impl GameOperator {
    /// The family of the library that has the same forms, and its module. Theorems can speak of that.
    pub fn family(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            GameOperator::OrdinalSum => ("Colon", "std/families"),
            GameOperator::OrdinalProduct => ("OrdinalProduct", "std/operators"),
            GameOperator::ConwayProduct => ("ConwayProduct", "std/operators"),
            GameOperator::ConjunctiveSum => ("ConjunctiveSum", "std/operators"),
            GameOperator::SelectiveSum => ("SelectiveSum", "std/operators"),
            _ => return None,
        })
    }
}
