//! What a search remembers of the states it has met, in tables of a fixed size.

/// A set of keys as a Bloom filter: one memory access each, and it never grows. It may take a new key for an old
/// one, rarely, which costs no more than a slightly coarser search.
pub(super) struct Seen(Vec<u64>);

impl Seen {
    /// For about this many expanded states.
    pub fn new(states: usize) -> Self {
        Self(vec![0; states.clamp(1 << 15, 1 << 21).next_power_of_two()])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn place(&self, key: u64) -> (usize, u64) {
        let bits = 1 << (key & 63) | 1 << (key >> 6 & 63) | 1 << (key >> 12 & 63) | 1 << (key >> 18 & 63);
        ((key >> 32) as usize & (self.0.len() - 1), bits)
    }

    pub fn has(&self, key: u64) -> bool {
        let (word, bits) = self.place(key);
        self.0[word] & bits == bits
    }

    /// Whether the key is new.
    pub fn insert(&mut self, key: u64) -> bool {
        let (word, bits) = self.place(key);
        let before = self.0[word];
        self.0[word] |= bits;
        before & bits != bits
    }
}

/// How many states of each kind have been met. Kinds that share a slot share a count.
pub(super) struct Counts(Vec<u16>);

impl Counts {
    const SLOTS: usize = 1 << 17;

    pub fn new() -> Self {
        Self(vec![0; Self::SLOTS])
    }

    /// Counts one more, and returns how many came before it.
    pub fn add(&mut self, kind: u32) -> u32 {
        let count = &mut self.0[kind as usize % Self::SLOTS];
        u32::from(std::mem::replace(count, count.saturating_add(1)))
    }
}
