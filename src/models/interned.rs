//! Gives every built-in model one type, and makes its work count against the limits.

use std::cell::RefCell;
use std::hash::Hasher;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::categories::{Category, GameCategory, Options, Refusal, Value};
use super::text::{Notation, ONLY_ONE};
use crate::trusted::budget::{Budget, Resource};

const BYTES_PER_STEP: u64 = 16;

/// An object, an arrow or a cross-arrow of a [`Model`]. It means nothing to another model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle(usize);

/// A built-in model. All its work counts against the limits of the engine that made it.
pub type Model = Box<dyn Notation<Object = Handle, Arrow = Handle, Cross = Handle>>;

pub type Erased = dyn Notation<Object = Handle, Arrow = Handle, Cross = Handle>;

/// Hashing visits all of a value, so it can measure one of any type.
struct Scales(u64);

impl Hasher for Scales {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

struct Shelf<T> {
    values: RefCell<IndexSet<T, FxBuildHasher>>,
    budget: Rc<Budget>,
}

impl<T: Value> Shelf<T> {
    fn new(budget: &Rc<Budget>) -> Self {
        Shelf { values: RefCell::default(), budget: budget.clone() }
    }

    fn put(&self, value: T) -> Result<Handle, Refusal> {
        let mut scales = Scales(0);
        value.hash(&mut scales);
        self.budget.spend(Resource::Steps, 1 + scales.finish() / BYTES_PER_STEP)?;
        Ok(Handle(self.values.borrow_mut().insert_full(value).0))
    }

    fn put_all(&self, values: Vec<T>) -> Result<Vec<Handle>, Refusal> {
        values.into_iter().map(|value| self.put(value)).collect()
    }

    fn get(&self, handle: &Handle) -> Result<T, Refusal> {
        self.values.borrow().get_index(handle.0).cloned().ok_or_else(|| Refusal::undefined("this is another model's"))
    }

    fn get_all(&self, handles: &Options<Handle>) -> Result<Options<T>, Refusal> {
        handles.try_map(|handle| self.get(handle))
    }
}

struct Interned<C: Notation> {
    model: C,
    objects: Shelf<C::Object>,
    arrows: Shelf<C::Arrow>,
    crosses: Shelf<C::Cross>,
}

pub fn interned(model: impl Notation + 'static, budget: &Rc<Budget>) -> Model {
    Box::new(Interned { model, objects: Shelf::new(budget), arrows: Shelf::new(budget), crosses: Shelf::new(budget) })
}

impl<C: Notation> Interned<C> {
    fn ends(&self, source: &Handle, target: &Handle) -> Result<(C::Object, C::Object), Refusal> {
        self.objects.budget.spend(Resource::Search, 1)?;
        Ok((self.objects.get(source)?, self.objects.get(target)?))
    }
}

impl<C: Notation> Category for Interned<C> {
    type Object = Handle;
    type Arrow = Handle;

    fn identity(&self, object: &Handle) -> Result<Handle, Refusal> {
        self.arrows.put(self.model.identity(&self.objects.get(object)?)?)
    }

    fn compose(&self, f: &Handle, g: &Handle) -> Result<Handle, Refusal> {
        self.arrows.put(self.model.compose(&self.arrows.get(f)?, &self.arrows.get(g)?)?)
    }

    fn arrows(&self, source: &Handle, target: &Handle, most: usize) -> Result<Vec<Handle>, Refusal> {
        let (source, target) = self.ends(source, target)?;
        self.arrows.put_all(self.model.arrows(&source, &target, most)?)
    }

    fn has_arrow(&self, source: &Handle, target: &Handle) -> Result<bool, Refusal> {
        let (source, target) = self.ends(source, target)?;
        self.model.has_arrow(&source, &target)
    }

    fn objects(&self, most: usize) -> Result<Option<Vec<Handle>>, Refusal> {
        self.model.objects(most)?.map(|objects| self.objects.put_all(objects)).transpose()
    }
}

impl<C: Notation> GameCategory for Interned<C> {
    type Cross = Handle;

    fn diproduct(&self, options: &Options<Handle>) -> Result<Handle, Refusal> {
        self.objects.put(self.model.diproduct(&self.objects.get_all(options)?)?)
    }

    fn dituple(
        &self,
        source: &Options<Handle>,
        target: &Options<Handle>,
        replies: &Options<Handle>,
    ) -> Result<Handle, Refusal> {
        let (source, target) = (self.objects.get_all(source)?, self.objects.get_all(target)?);
        self.arrows.put(self.model.dituple(&source, &target, &self.crosses.get_all(replies)?)?)
    }

    fn injection(&self, target: &Options<Handle>, k: usize, f: &Handle) -> Result<Handle, Refusal> {
        self.crosses.put(self.model.injection(&self.objects.get_all(target)?, k, &self.arrows.get(f)?)?)
    }

    fn projection(&self, source: &Options<Handle>, j: usize, f: &Handle) -> Result<Handle, Refusal> {
        self.crosses.put(self.model.projection(&self.objects.get_all(source)?, j, &self.arrows.get(f)?)?)
    }

    fn cross_then_arrow(&self, m: &Handle, g: &Handle) -> Result<Handle, Refusal> {
        self.crosses.put(self.model.cross_then_arrow(&self.crosses.get(m)?, &self.arrows.get(g)?)?)
    }

    fn arrow_then_cross(&self, f: &Handle, m: &Handle) -> Result<Handle, Refusal> {
        self.crosses.put(self.model.arrow_then_cross(&self.arrows.get(f)?, &self.crosses.get(m)?)?)
    }

    fn crosses(&self, source: &Handle, target: &Handle, most: usize) -> Result<Vec<Handle>, Refusal> {
        let (source, target) = self.ends(source, target)?;
        self.crosses.put_all(self.model.crosses(&source, &target, most)?)
    }

    fn has_cross(&self, source: &Handle, target: &Handle) -> Result<bool, Refusal> {
        let (source, target) = self.ends(source, target)?;
        self.model.has_cross(&source, &target)
    }
}

fn the_only(found: &[Handle]) -> Result<Handle, Refusal> {
    match found {
        [only] => Ok(*only),
        [] => Err(Refusal::undefined("there is nothing for `_` to stand for")),
        _ => Err(Refusal::undefined("`_` could stand for more than one")),
    }
}

impl<C: Notation> Notation for Interned<C> {
    fn write_object(&self, object: &Handle) -> Result<String, Refusal> {
        self.model.write_object(&self.objects.get(object)?)
    }

    fn read_object(&self, text: &str) -> Result<Handle, Refusal> {
        self.objects.put(self.model.read_object(text.trim())?)
    }

    fn write_arrow(&self, arrow: &Handle) -> Result<String, Refusal> {
        self.model.write_arrow(&self.arrows.get(arrow)?)
    }

    fn write_cross(&self, cross: &Handle) -> Result<String, Refusal> {
        self.model.write_cross(&self.crosses.get(cross)?)
    }

    fn read_arrow(&self, text: &str, source: &Handle, target: &Handle) -> Result<Handle, Refusal> {
        if text.trim() == ONLY_ONE {
            return the_only(&self.arrows(source, target, 2)?);
        }
        let (source, target) = self.ends(source, target)?;
        self.arrows.put(self.model.read_arrow(text.trim(), &source, &target)?)
    }

    fn read_cross(&self, text: &str, source: &Handle, target: &Handle) -> Result<Handle, Refusal> {
        if text.trim() == ONLY_ONE {
            return the_only(&self.crosses(source, target, 2)?);
        }
        let (source, target) = self.ends(source, target)?;
        self.crosses.put(self.model.read_cross(text.trim(), &source, &target)?)
    }
}
