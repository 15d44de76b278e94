//! Searches through bytes, 16 at a time where there is simd128. Each gives the length when it finds nothing.

/// Sixteen bytes, or sixteen answers about them, each in its top bit.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod lanes {
    use core::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, u8x16_sub_sat, u64x2, v128, v128_not, v128_or};

    pub const WIDTH: usize = 16;

    #[derive(Clone, Copy)]
    pub struct Lanes(v128);

    impl Lanes {
        #[inline(always)]
        pub fn load(chunk: &[u8; WIDTH]) -> Self {
            let whole = u128::from_le_bytes(*chunk);
            Self(u64x2(whole as u64, (whole >> 64) as u64))
        }
        #[inline(always)]
        pub fn is(self, byte: u8) -> Self {
            Self(u8x16_eq(self.0, u8x16_splat(byte)))
        }
        #[inline(always)]
        pub fn below(self, byte: u8) -> Self {
            // One instruction on x86, where an unsigned comparison takes four.
            Self(u8x16_sub_sat(u8x16_splat(0x7f + byte), self.0))
        }
        #[inline(always)]
        pub fn or(self, other: Self) -> Self {
            Self(v128_or(self.0, other.0))
        }
        #[inline(always)]
        pub fn not(self) -> Self {
            Self(v128_not(self.0))
        }
        #[inline(always)]
        pub fn bits(self) -> u32 {
            u8x16_bitmask(self.0).into()
        }
    }
}

/// The same with one byte.
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod lanes {
    pub const WIDTH: usize = 1;

    #[derive(Clone, Copy)]
    pub struct Lanes(u8);

    impl Lanes {
        #[inline(always)]
        pub fn load([byte]: &[u8; WIDTH]) -> Self {
            Self(*byte)
        }
        #[inline(always)]
        pub fn is(self, byte: u8) -> Self {
            Self((self.0 == byte).into())
        }
        #[inline(always)]
        pub fn below(self, byte: u8) -> Self {
            Self((self.0 < byte).into())
        }
        #[inline(always)]
        pub fn or(self, other: Self) -> Self {
            Self(self.0 | other.0)
        }
        #[inline(always)]
        pub fn not(self) -> Self {
            Self(self.0 ^ 1)
        }
        #[inline(always)]
        pub fn bits(self) -> u32 {
            self.0.into()
        }
    }
}

use lanes::{Lanes, WIDTH};

/// Past the end, bytes read as zero.
#[inline(always)]
fn load(bytes: &[u8], at: usize) -> Lanes {
    match chunk_at(bytes, at) {
        Some(chunk) => Lanes::load(chunk),
        None => load_tail(bytes, at),
    }
}

#[inline(always)]
pub(crate) fn chunk_at<const N: usize>(bytes: &[u8], at: usize) -> Option<&[u8; N]> {
    bytes.get(at..)?.first_chunk()
}

#[cold]
fn load_tail(bytes: &[u8], at: usize) -> Lanes {
    let mut chunk = [0; WIDTH];
    for (to, from) in chunk.iter_mut().zip(bytes.get(at..).unwrap_or_default()) {
        *to = *from;
    }
    Lanes::load(&chunk)
}

/// How many bytes of a `Window` are judged at once.
pub(crate) const STRIDE: usize = 32;
pub(crate) const WINDOW: usize = 256 + STRIDE;

/// The bytes just ahead. Places in it are taken modulo 256, so that no look at it needs a bounds check.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a>(pub &'a [u8; WINDOW]);

impl Window<'_> {
    #[inline(always)]
    pub fn byte(self, at: usize) -> u8 {
        if let Some(byte) = self.0.get(at % 256) { *byte } else { 0 }
    }

    /// A bit for each byte of one stride.
    #[inline(always)]
    fn bits(self, from: usize, test: impl Fn(Lanes) -> Lanes) -> u32 {
        let (mut bits, mut step) = (0, 0);
        while step < STRIDE / 2 {
            let (low, high) = (load(self.0, from % 256 + step), load(self.0, from % 256 + step + STRIDE / 2));
            bits |= (test(low).bits() | test(high).bits() << (STRIDE / 2)) << step;
            step += WIDTH;
        }
        bits
    }

    /// The colons, `#` signs and control characters.
    #[inline(always)]
    pub fn plain_stops(self, from: usize) -> u32 {
        self.bits(from, |lanes| lanes.is(b':').or(lanes.is(b'#')).or(lanes.below(b' ')))
    }

    /// The double quotes, backslashes and control characters.
    #[inline(always)]
    pub fn quoted_stops(self, from: usize) -> u32 {
        self.bits(from, |lanes| lanes.is(b'"').or(lanes.is(b'\\')).or(lanes.below(b' ')))
    }

    /// The bytes that are no spaces.
    #[inline(always)]
    pub fn filled(self, from: usize) -> u32 {
        !self.bits(from, |lanes| lanes.is(b' '))
    }
}

/// `stops` must hold past the end, which every search here does by stopping at zero.
#[inline(always)]
fn find(mut at: usize, stops: impl Fn(usize) -> Lanes) -> usize {
    loop {
        match stops(at).bits() {
            0 => at += WIDTH,
            bits => return at + bits.trailing_zeros() as usize,
        }
    }
}

#[inline(always)]
pub(crate) fn past_spaces(bytes: &[u8], from: usize) -> usize {
    find(from, |at| load(bytes, at).is(b' ').not())
}

/// The next `a`, `b` or control character.
#[inline(always)]
pub(crate) fn either_or_control(bytes: &[u8], from: usize, a: u8, b: u8) -> usize {
    find(from, |at| {
        let lanes = load(bytes, at);
        lanes.is(a).or(lanes.is(b)).or(lanes.below(b' '))
    })
}

/// The next line feed.
pub(crate) fn line_end(bytes: &[u8], from: usize) -> usize {
    until(bytes, from, &|from| find_rare(bytes, from, |lanes, _| lanes.is(b'\n').or(lanes.is(0))))
}

/// The next line feed that no space follows, or before it what may be part of `...`, `…` or `<snip>`.
pub(crate) fn unindented_line_or_dots(bytes: &[u8], from: usize) -> usize {
    until(bytes, from, &|from| {
        find_rare(bytes, from, |lanes, next| {
            let pairs =
                lanes.is(b'\n').not().or(next.is(b' ')).not().or(lanes.is(b'.').not().or(next.is(b'.').not()).not());
            pairs.or(lanes.is(0xe2)).or(lanes.is(b'<')).or(lanes.is(0))
        })
    })
}

/// Whether the two bytes stand side by side anywhere.
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) fn has_pair(bytes: &[u8], [first, second]: [u8; 2]) -> bool {
    let found = until(bytes, 0, &|from| {
        find_rare(bytes, from, |lanes, next| lanes.is(first).not().or(next.is(second).not()).not().or(lanes.is(0)))
    });
    found < bytes.len()
}

/// The next control character other than a tab, a line feed, or a carriage return before a line feed.
pub(crate) fn odd_control(bytes: &[u8], mut from: usize) -> usize {
    // Most texts have no control but line feeds, which takes a third of the work to see.
    while let Some(block) = chunk_at::<{ 4 * WIDTH }>(bytes, from) {
        #[inline(always)]
        fn odd(lanes: Lanes) -> Lanes {
            lanes.below(b' ').not().or(lanes.is(b'\n')).not()
        }
        let (first, second) = (odd(load(block, 0)).or(odd(load(block, WIDTH))), odd(load(block, 2 * WIDTH)));
        if first.or(second).or(odd(load(block, 3 * WIDTH))).bits() != 0 {
            break;
        }
        from += 4 * WIDTH;
    }
    find_rare(bytes, from, |lanes, next| {
        let crlf = lanes.is(b'\r').not().or(next.is(b'\n').not()).not();
        lanes.below(b' ').not().or(lanes.is(b'\n')).or(lanes.is(b'\t')).or(crlf).not()
    })
}

/// `find` for what is far off, judged from each byte and the next. It checks bounds once in four steps.
#[inline(always)]
fn find_rare(bytes: &[u8], mut at: usize, stops: impl Fn(Lanes, Lanes) -> Lanes) -> usize {
    while let Some(block) = bytes.get(at..).and_then(<[u8]>::first_chunk::<{ 4 * WIDTH + 1 }>) {
        let first = stops(load(block, 0), load(block, 1)).or(stops(load(block, WIDTH), load(block, WIDTH + 1)));
        let second = stops(load(block, 2 * WIDTH), load(block, 2 * WIDTH + 1));
        if first.or(second).or(stops(load(block, 3 * WIDTH), load(block, 3 * WIDTH + 1))).bits() != 0 {
            break;
        }
        at += 4 * WIDTH;
    }
    find(at, |at| stops(load(bytes, at), load(bytes, at + 1)))
}

/// Repeats a search past the zero bytes that are really in the text.
#[inline(always)]
fn until(bytes: &[u8], mut from: usize, search: &impl Fn(usize) -> usize) -> usize {
    loop {
        let found = search(from);
        if bytes.get(found) != Some(&0) {
            return found.min(bytes.len());
        }
        from = found + 1;
    }
}
