use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

/// Up to `N` entities. Each keeps its slot for life, so a desync report names it alike on all peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent, bound = "T: Serialize + DeserializeOwned")]
pub struct Pool<T, const N: usize>(#[serde(with = "BigArray")] [Option<T>; N]);

impl<T: Copy, const N: usize> Pool<T, N> {
    /// Takes the first free slot. A full pool skips the spawn and answers `false`.
    pub fn spawn(&mut self, entity: T) -> bool {
        self.0.iter_mut().find(|slot| slot.is_none()).map(|slot| *slot = Some(entity)).is_some()
    }

    /// The entities, by slot.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    /// The same, to change them.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }

    /// Each entity with its slot.
    pub fn slots(&self) -> impl Iterator<Item = (usize, &T)> {
        self.0.iter().enumerate().filter_map(|(slot, entity)| Some((slot, entity.as_ref()?)))
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Updates each entity, and removes those for which `keep` answers `false`.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for slot in &mut self.0 {
            slot.take_if(|entity| !keep(entity));
        }
    }
}

impl<T: Copy, const N: usize> Default for Pool<T, N> {
    fn default() -> Self {
        Self([None; N])
    }
}

/// By slot, for an update that needs the rest of the state: copy the entity out, then write it back.
impl<T, const N: usize> std::ops::Index<usize> for Pool<T, N> {
    type Output = Option<T>;

    fn index(&self, slot: usize) -> &Option<T> {
        &self.0[slot]
    }
}

impl<T, const N: usize> std::ops::IndexMut<usize> for Pool<T, N> {
    fn index_mut(&mut self, slot: usize) -> &mut Option<T> {
        &mut self.0[slot]
    }
}
