//! Limits on work and memory, and the meter that enforces them.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

/// Ceilings on the work done for one call. Reaching one makes the result incomplete.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Distinct game positions held in memory.
    pub positions: u64,
    /// Distinct terms held in memory, e-nodes included.
    pub terms: u64,
    /// Goals visited while checking, comparing and printing.
    pub steps: u64,
    /// Applications of a rewrite rule.
    pub rewrites: u64,
    /// Bytes of printed output.
    pub output: u64,
    /// Moves and comparisons looked at while finding values and strategies.
    pub search: u64,
    /// E-nodes for deciding one equation by saturation. The searches for a refutation are bounded in step with it.
    pub saturation: u64,
    /// Transitions of the automata that decide one question of arithmetic.
    pub transitions: u64,
    /// Bytes in one file. More than [`Limits::LARGEST_FILE`] are never read.
    pub file_size: u64,
    /// Words and symbols in one file. This bounds its nesting too.
    pub tokens: u64,
    /// Files imported, directly or not.
    pub imports: u64,
    /// Diagnostics that are put into words. Leaving the others out changes no verdict.
    pub diagnostics: u64,
}

impl Limits {
    /// Places in a file's decoded text are counted in 32 bits.
    pub const LARGEST_FILE: u64 = 2 << 30;
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            positions: 4_000_000,
            terms: 8_000_000,
            steps: 40_000_000,
            rewrites: 25_000_000,
            output: 256 << 20,
            search: 50_000_000,
            saturation: 50_000,
            transitions: 25_000_000,
            file_size: 256 << 20,
            tokens: 16_000_000,
            imports: 4096,
            diagnostics: 1000,
        }
    }
}

/// Why a [`Watch`] stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interruption {
    /// This much time was allowed.
    Timeout(Duration),
    /// This many bytes of memory were allowed.
    Memory(u64),
    /// The answer is no longer wanted.
    Cancelled,
}

/// Looks in on long work, about every millisecond. The library itself reads no clock.
pub trait Watch {
    /// Is told how many steps of search have been taken. An error ends the work as incomplete.
    fn poll(&self, searched: u64) -> Result<(), Interruption>;

    /// Is told when the work turns to another stage.
    fn enter(&self, stage: Stage) {
        let _ = stage;
    }
}

/// The stages of `normalize`. The middle two take turns, proof by proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading the file, and checking it as written.
    Check,
    /// Running the rules in the e-graph.
    Rewrite,
    /// Reading a normal form out, and checking it.
    Recheck,
    /// Writing the output.
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Positions,
    Terms,
    Steps,
    Rewrites,
    Output,
    Search,
}

/// A limit that was reached. It says nothing against the input: with more room there may be an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Exhausted {
        resource: Resource,
        limit: u64,
    },
    NumberTooLarge,
    NimberTooWide {
        most: u64,
    },
    CountTooLarge {
        bits: u64,
    },
    /// A number, a game or a theorem's proof is nested more deeply than [`DEEPEST`].
    TooDeep,
    /// One question of arithmetic needs more than this many transitions.
    AutomataTooLarge {
        limit: u64,
    },
    /// The answer depends on a product of variables, which no automaton can follow.
    Undecidable,
    Interrupted(Interruption),
}

/// The passes over families and theorems recurse on the call stack, and go no deeper than this.
pub const DEEPEST: u32 = 400;

/// What a statement may still spend after an earlier one used a limit up.
const RESERVE: u64 = 500;

/// A list of this many ids takes about as much memory as one position or term.
const IDS_PER_NODE: u64 = 16;

/// This many transitions of an automaton take about as long as one step.
const TRANSITIONS_PER_STEP: u64 = 16;

/// How much is spent between two calls of the watch.
const POLL_INTERVAL: u64 = 2048;

#[derive(Default)]
pub struct Budget {
    /// Each equation has this anew.
    pub saturation: u64,
    /// Each question of arithmetic has this anew.
    transitions: u64,
    transitions_spent: Cell<u64>,
    limits: [Cell<u64>; 6],
    remaining: [Cell<u64>; 6],
    until_poll: Cell<u64>,
    depth: Cell<u32>,
    watch: Option<Rc<dyn Watch>>,
}

impl Budget {
    pub fn new(limits: &Limits, watch: Option<Rc<dyn Watch>>) -> Self {
        let Limits { saturation, transitions, .. } = *limits;
        let budget = Budget { saturation, transitions, watch, ..Budget::default() };
        budget.refill(limits);
        budget
    }

    /// Starts afresh, with all that these limits allow of each resource.
    pub fn refill(&self, limits: &Limits) {
        let amounts = [limits.positions, limits.terms, limits.steps, limits.rewrites, limits.output, limits.search];
        for (place, amount) in amounts.into_iter().enumerate() {
            self.limits[place].set(amount);
            self.remaining[place].set(amount);
        }
        self.until_poll.set(POLL_INTERVAL);
    }

    #[inline]
    pub fn spend(&self, resource: Resource, amount: u64) -> Result<(), Limit> {
        let (remaining, exhausted) = self.allowance(resource);
        self.remaining[resource as usize].set(remaining.checked_sub(amount).ok_or(exhausted)?);
        self.until_poll.set(self.until_poll.get().saturating_sub(amount));
        if self.until_poll.get() == 0 { self.poll() } else { Ok(()) }
    }

    /// Starts on a question of arithmetic.
    pub fn begin_question(&self) {
        self.transitions_spent.set(0);
    }

    /// Pays for work on the present question. It counts as steps too, which bounds all the questions together.
    pub fn spend_transitions(&self, amount: usize) -> Result<(), Limit> {
        let before = self.transitions_spent.get();
        let after = before.checked_add(amount as u64).filter(|&after| after <= self.transitions);
        let after = after.ok_or(Limit::AutomataTooLarge { limit: self.transitions })?;
        self.transitions_spent.set(after);
        self.spend(Resource::Steps, after / TRANSITIONS_PER_STEP - before / TRANSITIONS_PER_STEP)
    }

    /// Runs one more level of a recursion.
    #[inline]
    pub fn nested<T, E: From<Limit>>(&self, level: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let depth = self.depth.get();
        if depth == DEEPEST {
            return Err(Limit::TooDeep.into());
        }
        self.depth.set(depth + 1);
        let result = level();
        self.depth.set(depth);
        result
    }

    /// Asks the watch now, before work that spends nothing.
    #[cold]
    pub fn poll(&self) -> Result<(), Limit> {
        let searched = self.limits[Resource::Search as usize].get() - self.allowance(Resource::Search).0;
        let answer = self.watch.as_ref().map_or(Ok(()), |watch| watch.poll(searched).map_err(Limit::Interrupted));
        // After a stop, the next piece of work asks again at once, so that many small ones cannot run on.
        self.until_poll.set(if answer.is_ok() { POLL_INTERVAL } else { 0 });
        answer
    }

    pub fn enter(&self, stage: Stage) {
        if let Some(watch) = &self.watch {
            watch.enter(stage);
        }
    }

    /// How much may still be spent, and the error for spending more.
    #[inline]
    pub fn allowance(&self, resource: Resource) -> (u64, Limit) {
        (
            self.remaining[resource as usize].get(),
            Limit::Exhausted { resource, limit: self.limits[resource as usize].get() },
        )
    }

    /// Pays for the memory of a list of `length` ids.
    pub fn spend_on_list(&self, resource: Resource, length: u64) -> Result<(), Limit> {
        self.spend(resource, length / IDS_PER_NODE)
    }

    /// Keeps small statements checkable after a large one, so that their mistakes still show.
    pub fn renew(&self) {
        for (remaining, limit) in self.remaining.iter().zip(&self.limits) {
            remaining.set(remaining.get().max(RESERVE.min(limit.get())));
        }
    }

    /// Runs optional work with at most `most` of each resource, and says how much search it took.
    pub fn capped<T>(&self, most: u64, work: impl FnOnce() -> T) -> (T, u64) {
        let held_back = self.remaining.each_ref().map(|remaining| remaining.get().saturating_sub(most));
        for (remaining, held) in self.remaining.iter().zip(held_back) {
            remaining.set(remaining.get() - held);
        }
        let before = self.allowance(Resource::Search).0;
        let result = work();
        let searched = before.saturating_sub(self.allowance(Resource::Search).0);
        for (remaining, held) in self.remaining.iter().zip(held_back) {
            remaining.set(remaining.get() + held);
        }
        (result, searched)
    }
}
