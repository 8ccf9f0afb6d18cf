//! Sets of numbers as bits, and matrices of them.

pub const WORD: usize = 64;

/// The empty set may have no words at all.
#[derive(Clone, Default)]
pub struct Bits(pub Vec<u64>);

impl Bits {
    /// The numbers below `length` that `has`. There is room up to a whole word.
    pub fn of(length: usize, has: impl Fn(usize) -> bool) -> Bits {
        let mut bits = Bits(vec![0; length.div_ceil(WORD)]);
        for number in (0..length).filter(|&number| has(number)) {
            bits.0[number / WORD] |= 1 << (number % WORD);
        }
        bits
    }

    #[inline]
    pub fn has(&self, number: u32) -> bool {
        self.0.get(number as usize / WORD).is_some_and(|word| word >> (number as usize % WORD) & 1 == 1)
    }

    #[inline]
    pub fn remove(&mut self, number: u32) {
        self.0[number as usize / WORD] &= !(1 << (number as usize % WORD));
    }

    pub fn without(&self, others: &Bits) -> Bits {
        Bits(self.0.iter().zip(&others.0).map(|(word, other)| word & !other).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }
}

/// The numbers in some words, the first of which holds those from `first` on.
pub fn members(words: &[u64], first: u32) -> impl Iterator<Item = u32> {
    (0..).zip(words).flat_map(move |(place, &word): (u32, _)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| first + place * WORD as u32 + rest.trailing_zeros())
    })
}

/// Adds the transpose of a matrix to another. Its rows are `width` words long, and fill whole blocks of 64.
pub fn add_transposed(matrix: &[u64], width: usize, transposed: &mut [u64]) {
    let height = matrix.len() / width / WORD;
    for (band, rows) in matrix.chunks_exact(width * WORD).enumerate() {
        for (column, lines) in transposed.chunks_exact_mut(height * WORD).enumerate() {
            let mut block = [0; WORD];
            for (word, row) in block.iter_mut().zip(rows.chunks_exact(width)) {
                *word = row[column];
            }
            if block != [0; WORD] {
                transpose(&mut block);
                for (line, word) in lines.chunks_exact_mut(height).zip(block) {
                    line[band] |= word;
                }
            }
        }
    }
}

/// Exchanges the two off-diagonal quarters of the block, and then those of each quarter.
fn transpose(block: &mut [u64; WORD]) {
    fn exchange<const HALF: usize>(block: &mut [u64; WORD]) {
        let mask = u64::MAX / ((1 << HALF) + 1);
        for rows in block.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = rows.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> HALF ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ differing << HALF, *lower ^ differing);
            }
        }
    }
    exchange::<32>(block);
    exchange::<16>(block);
    exchange::<8>(block);
    exchange::<4>(block);
    exchange::<2>(block);
    exchange::<1>(block);
}
