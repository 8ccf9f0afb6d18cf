//! Stores that only grow.
//!
//! Nothing in one can be replaced or removed, so an index means the same for ever. That is why anybody may add to the
//! kernel's games and terms through a shared reference, while the kernel remembers what it has checked.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const PAGE_SIZE: usize = 256;

type Page<T> = Box<[OnceCell<T>; PAGE_SIZE]>;
type Shelf<T> = Box<[OnceCell<Page<T>>]>;

/// A list whose items never move. They lie in pages, and shelf k has room for 2ᵏ pages.
pub struct Arena<T> {
    shelves: [OnceCell<Shelf<T>>; 32],
    len: Cell<usize>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena { shelves: Default::default(), len: Cell::new(0) }
    }
}

/// The shelf of an index, and the place of its page on that shelf.
#[inline]
fn locate(index: usize) -> (usize, usize) {
    let page_number = index / PAGE_SIZE + 1;
    let shelf = page_number.ilog2() as usize;
    (shelf, page_number - (1 << shelf))
}

impl<T> Arena<T> {
    pub fn len(&self) -> usize {
        self.len.get()
    }

    /// Gives the new item's index.
    pub fn push(&self, item: T) -> usize {
        let index = self.len.replace(self.len() + 1);
        let (shelf, place) = locate(index);
        let pages = self.shelves[shelf].get_or_init(|| (0..1usize << shelf).map(|_| OnceCell::new()).collect());
        let page = pages[place].get_or_init(|| Box::new([const { OnceCell::new() }; PAGE_SIZE]));
        page[index % PAGE_SIZE].get_or_init(|| item);
        index
    }

    /// The items that are there now, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len()).map(|index| &self[index])
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        let (shelf, place) = locate(index);
        let item = self.shelves[shelf].get().and_then(|pages| pages[place].get()?[index % PAGE_SIZE].get());
        item.expect("an index comes from `push`")
    }
}

/// An arena that holds each key once, with a value beside it.
pub struct Interner<K, V> {
    entries: Arena<(K, V)>,
    table: RefCell<HashTable<Slot>>,
}

/// It keeps its key's hash, so that the table can grow without reading any key.
struct Slot {
    hash: u32,
    index: u32,
}

fn hash_of(key: &impl Hash) -> u32 {
    let hash = FxBuildHasher.hash_one(key);
    (hash ^ (hash >> 32)) as u32
}

/// The table reads both the top and the bottom bits of a 64-bit hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) * 0x1_0000_0001
}

impl<K, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { entries: Arena::default(), table: RefCell::default() }
    }
}

impl<K: Eq + Hash, V> Interner<K, V> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn key(&self, index: usize) -> &K {
        &self.entries[index].0
    }

    #[inline]
    pub fn value(&self, index: usize) -> &V {
        &self.entries[index].1
    }

    pub fn find(&self, key: &K) -> Option<u32> {
        let hash = hash_of(key);
        let is_match = |slot: &Slot| slot.hash == hash && self.key(slot.index as usize) == key;
        self.table.borrow().find(widened(hash), is_match).map(|slot| slot.index)
    }

    /// Adds a key that [`find`](Self::find) did not find. `None` means that the indices have run out.
    pub fn insert(&self, key: K, value: V) -> Option<u32> {
        let slot = Slot { hash: hash_of(&key), index: u32::try_from(self.len()).ok()? };
        self.entries.push((key, value));
        let mut table = self.table.borrow_mut();
        Some(table.insert_unique(widened(slot.hash), slot, |slot| widened(slot.hash)).get().index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_keeps_its_index_and_its_address_while_the_store_grows() {
        let store = Interner::default();
        store.insert(0, 0);
        let first = store.key(0);
        for number in 1..200_000 {
            assert_eq!(store.find(&(3 * number)), None);
            assert_eq!(store.insert(3 * number, number), Some(number));
        }
        assert!(std::ptr::eq(first, store.key(0)));
        for number in 0..200_000 {
            assert_eq!((store.find(&(3 * number)), *store.value(number as usize)), (Some(number), number));
        }
        assert_eq!(store.entries.iter().count(), 200_000);
    }
}
