//! The nodes of a syntax tree. They lie in two lists, so that two threads can each parse half of a text.

use std::ops::{Index, IndexMut};

/// A node's number has its list in the highest bit. A text is too short to fill the others.
const PLACE_BITS: u32 = 31;

pub struct Nodes<T> {
    lists: [Vec<T>; 2],
    /// The list that new nodes go into.
    filling: usize,
}

impl<T> Default for Nodes<T> {
    fn default() -> Self {
        Nodes { lists: Default::default(), filling: 0 }
    }
}

#[inline]
fn locate(number: u32) -> (usize, usize) {
    ((number >> PLACE_BITS) as usize, (number & ((1 << PLACE_BITS) - 1)) as usize)
}

impl<T> Nodes<T> {
    /// Nodes whose numbers are not those of any first half.
    pub fn second_half() -> Self {
        Nodes { filling: 1, ..Nodes::default() }
    }

    pub fn append(&mut self, Nodes { lists: [_, second], .. }: Self) {
        (self.lists[1], self.filling) = (second, 1);
    }

    #[inline]
    pub fn next_number(&self) -> u32 {
        (self.filling << PLACE_BITS | self.lists[self.filling].len()) as u32
    }

    #[inline]
    pub fn push(&mut self, node: T) -> u32 {
        let number = self.next_number();
        self.lists[self.filling].push(node);
        number
    }

    pub fn reserve(&mut self, more: usize) {
        self.lists[self.filling].reserve(more);
    }

    /// Drops the nodes from this number on.
    pub fn truncate(&mut self, number: u32) {
        self.lists[self.filling].truncate(locate(number).1);
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.lists.iter().flatten()
    }
}

impl<T> Index<u32> for Nodes<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        let (list, place) = locate(number);
        &self.lists[list][place]
    }
}

impl<T> IndexMut<u32> for Nodes<T> {
    fn index_mut(&mut self, number: u32) -> &mut T {
        let (list, place) = locate(number);
        &mut self.lists[list][place]
    }
}
