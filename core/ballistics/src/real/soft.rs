//! IEEE 754 arithmetic in 32-bit integers, rounded to nearest with ties to even.
//!
//! Anything near underflow or overflow, or not finite, goes to the ordinary operator.

const BIAS: u32 = 127;
const HALF: u32 = 1 << 31;

fn exponent(bits: u32) -> u32 {
    (bits << 1) >> 24
}

/// With its hidden one, which is bit 31.
fn mantissa(bits: u32) -> u32 {
    bits << 8 | 1 << 31
}

/// Whether a product or a quotient of two such numbers is certain to be normal.
fn is_moderate(exponent: u32) -> bool {
    exponent.wrapping_sub(BIAS - 62) <= 2 * 62
}

/// `head` is the sign and one less than the exponent. The 24-bit mantissa's hidden one makes that
/// up, and one that was rounded up to the next power of two carries into it by itself.
fn pack(head: u32, mantissa: u32) -> f32 {
    f32::from_bits((head << 23).wrapping_add(mantissa))
}

/// Rounds off `fraction`, which is in 2^32 parts of the last bit of `bits`.
#[inline(always)]
fn round(bits: u32, fraction: u32) -> f32 {
    if fraction < HALF {
        return f32::from_bits(bits);
    }
    let is_tie = fraction << 1 == 0;
    f32::from_bits((bits + 1) & !u32::from(is_tie))
}

/// A mantissa in units of the last bit of a number whose exponent is greater by `gap`, up to 31:
/// the whole units, and the fraction.
#[inline(always)]
fn align(bits: u32, gap: u32) -> (u32, u32) {
    let mantissa = mantissa(bits) >> 8;
    let whole = mantissa >> gap;
    (whole, mantissa.rotate_right(gap) ^ whole)
}

#[inline(never)]
pub fn add(a: f32, b: f32) -> f32 {
    let mut large = a.to_bits();
    let mut small = b.to_bits();
    if large << 1 < small << 1 {
        core::mem::swap(&mut large, &mut small);
    }
    if !(32..254).contains(&exponent(large)) {
        return f32::from_bits(large) + f32::from_bits(small);
    }
    // The bit above the gap is whether the signs differ.
    let apart = (large >> 23).wrapping_sub(small >> 23);
    let gap = apart & 0xFF;
    if gap > 25 {
        return f32::from_bits(large);
    }
    // While the exponent stays the same, the larger number's bits can be added to as they are.
    let (whole, fraction) = align(small, gap);
    if apart & 0x100 == 0 {
        let sum = large + whole;
        if (sum ^ large) >> 23 == 0 {
            return round(sum, fraction);
        }
        let head = large >> 23 << 23;
        return round(head + ((sum - head + (1 << 23)) >> 1), sum << 31 | fraction >> 1);
    }
    let borrowed = whole + u32::from(fraction != 0);
    let fraction = fraction.wrapping_neg();
    if (large << 9) >> 9 >= borrowed {
        return round(large - borrowed, fraction);
    }
    let mut head = (large >> 23) - 2;
    let mut rest = ((mantissa(large) >> 8) - borrowed) << 1 | fraction >> 31;
    if rest == 0 {
        return 0.0;
    }
    // If more than one bit cancels, the gap was at most 1, and so no fraction is left.
    while rest >> 23 == 0 {
        head -= 1;
        rest <<= 1;
    }
    round((head << 23) + rest, fraction << 1)
}

/// `total + term`, and `term - (that - total)`. Those two subtractions cancel 24 bits between them,
/// one at a time, to find what the addition has just rounded off.
#[inline(never)]
pub fn add_with_loss(total: f32, term: f32) -> (f32, f32) {
    let large = total.to_bits();
    let small = term.to_bits();
    let gap = exponent(large).wrapping_sub(exponent(small));
    if !(is_moderate(exponent(large)) && (1..32).contains(&gap)) {
        return add_with_loss_slowly(total, term);
    }
    let (mut whole, mut lost) = align(small, gap);
    let mut head = small >> 31 << 8 | (exponent(large) - 25);
    if lost | (large ^ whole) & 1 > HALF {
        whole += 1;
        lost = lost.wrapping_neg();
        head ^= 0x100;
    }
    let sum = if (large ^ small) >> 31 == 0 { large + whole } else { large - whole };
    // Below a power of two the last bit is worth half as much, and above the next one double.
    if (sum ^ large) >> 23 != 0 || sum << 9 == 0 {
        return add_with_loss_slowly(total, term);
    }
    if lost == 0 {
        return (f32::from_bits(sum), 0.0);
    }
    while lost >> 31 == 0 {
        head -= 1;
        lost <<= 1;
    }
    (f32::from_bits(sum), pack(head, lost >> 8))
}

#[inline(never)]
fn add_with_loss_slowly(total: f32, term: f32) -> (f32, f32) {
    let sum = add(total, term);
    (sum, sub(term, sub(sum, total)))
}

#[inline]
pub fn sub(a: f32, b: f32) -> f32 {
    add(a, -b)
}

#[inline(never)]
pub fn mul(a: f32, b: f32) -> f32 {
    let x = a.to_bits();
    let y = b.to_bits();
    if !(is_moderate(exponent(x)) && is_moderate(exponent(y))) {
        // Level winds and upright normals make zeros common.
        let is_zero = (x << 1).min(y << 1) == 0 && exponent(x | y) != 0xFF;
        return if is_zero { f32::from_bits((x ^ y) & 1 << 31) } else { a * b };
    }
    // The signs add as the exponents do, and their carry falls off the top.
    product((x >> 23) + (y >> 23) - BIAS, x, y)
}

#[inline(never)]
pub fn square(a: f32) -> f32 {
    let x = a.to_bits();
    if !is_moderate(exponent(x)) {
        return mul(a, a);
    }
    product(2 * exponent(x) - BIAS, x, x)
}

/// Multiplies the mantissas of `x` and `y`. `head` is as for [`pack`], if the product fills 48 bits.
#[inline(always)]
fn product(head: u32, x: u32, y: u32) -> f32 {
    // The top 32 of those bits, from a multiplier that gives only 32.
    let x_high = mantissa(x) >> 16;
    let x_low = x & 0xFF;
    let y_high = mantissa(y) >> 16;
    let y_low = y & 0xFF;
    let middle = x_high * y_low + x_low * y_high + ((x_low * y_low) >> 8);
    let top = x_high * y_high + (middle >> 8);
    let (head, top) = if top >> 31 == 0 { (head - 1, top << 1) } else { (head, top) };
    // Only what looks like a tie depends on the other 16.
    if top & 0xFF == 0x80 {
        return round(pack(head, top >> 8).to_bits(), HALF | x.wrapping_mul(y) & 0xFFFF);
    }
    pack(head, ((top >> 7) + 1) >> 1)
}

#[inline(never)]
pub fn div(a: f32, b: f32) -> f32 {
    let x = a.to_bits();
    let y = b.to_bits();
    if !(is_moderate(exponent(x)) && is_moderate(exponent(y))) {
        return a / b;
    }
    let mut head = (x >> 23).wrapping_sub(y >> 23).wrapping_add(BIAS - 1);
    let root = inverse_root(mantissa(y) >> 1);
    // A little low, so that no digit is too large and no remainder is negative.
    let inverse = ((root * root) >> 16) - 8;
    let mut rest = mantissa(x) >> 8;
    let divisor = mantissa(y) >> 8;
    if rest < divisor {
        head = head.wrapping_sub(1);
        rest <<= 1;
    }
    // Long division, eight bits a digit. A digit may be one too small, and the next makes it up.
    let mut quotient = 0;
    for _ in 0..3 {
        let digit = ((rest >> 9) * inverse) >> 22;
        rest = (rest << 8).wrapping_sub(digit.wrapping_mul(divisor));
        quotient = (quotient << 8) + digit;
    }
    if rest >= divisor {
        quotient += 1;
    }
    // A quotient is never exactly halfway.
    pack(head, (quotient + 1) >> 1)
}

#[inline(never)]
pub fn sqrt(a: f32) -> f32 {
    let head = a.to_bits() >> 23;
    if !(1..255).contains(&head) {
        return libm::sqrtf(a);
    }
    let square = mantissa(a.to_bits()) >> (head & 1);
    let mut root = mantissa_root(square);
    // The two sides are so close that their low 32 bits tell them apart.
    if (square << 16).wrapping_sub(root.wrapping_mul(root)) as i32 > root as i32 {
        root += 1;
    }
    pack((head + BIAS) / 2 - 1, root)
}

/// 256 times the root of a number of at least 2^30: the nearest integer, or one less.
#[inline]
pub fn mantissa_root(square: u32) -> u32 {
    let inverse = inverse_root(square);
    let rough = ((square >> 16) * inverse) >> 15;
    // One step of Newton's method.
    let rest = square.wrapping_sub(rough.wrapping_mul(rough)) as i32;
    (rough << 8).wrapping_add_signed(((rest >> 5) * inverse as i32) >> 19)
}

/// 2^31 over the root of a number of at least 2^30, to 14 bits.
#[inline]
fn inverse_root(square: u32) -> u32 {
    /// By the top byte. The first quarter is unused, and saves a subtraction and a bounds check.
    static TABLE: [u16; 257] = {
        let mut table = [u16::MAX; 257];
        let mut byte = 65;
        while byte < table.len() {
            table[byte] = ((1_u64 << 38) / byte as u64).isqrt() as u16;
            byte += 1;
        }
        table
    };
    let byte = (square >> 24) as usize;
    let before = u32::from(TABLE[byte]);
    let after = u32::from(TABLE[byte + 1]);
    before - (((before - after) * ((square << 8) >> 16)) >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[track_caller]
    fn assert_same(ours: f32, hardware: f32, case: (f32, &str, f32)) {
        let same = ours.to_bits() == hardware.to_bits() || (ours.is_nan() && hardware.is_nan());
        assert!(same, "{case:?} is {hardware:e}, not {ours:e}");
    }

    fn check_operators(a: f32, b: f32) {
        assert_same(add(a, b), a + b, (a, "+", b));
        assert_same(sub(a, b), a - b, (a, "-", b));
        assert_same(mul(a, b), a * b, (a, "*", b));
        assert_same(div(a, b), a / b, (a, "/", b));
        assert_same(square(a), a * a, (a, "*", a));
        let (sum, lost) = add_with_loss(a, b);
        assert_same(sum, a + b, (a, "+, with the loss,", b));
        assert_same(lost, b - ((a + b) - a), (a, "loses, of", b));
    }

    /// Every sign and exponent, with the fractions that make ties, carries and cancellations.
    fn edge_cases() -> impl Iterator<Item = f32> {
        const FRACTIONS: [u32; 7] = [0, 1, 3, 0x3F_FFFF, 0x40_0000, 0x7F_FFFE, 0x7F_FFFF];
        (0..512).flat_map(|head| FRACTIONS.map(|fraction| f32::from_bits(head << 23 | fraction)))
    }

    #[test]
    fn the_operators_match_the_hardware_on_every_pair_of_edge_cases() {
        edge_cases().for_each(|a| edge_cases().for_each(|b| check_operators(a, b)));
    }

    #[test]
    fn the_operators_match_the_hardware_on_random_pairs() {
        let mut random = Random::new(3);
        for _ in 0..10_000_000 {
            // Short mantissas make ties, and shared leading bits make cancellations.
            let a = random.bits() & u32::MAX << random.between(0, 23);
            let b =
                (a ^ random.bits() >> random.between(0, 31)) & u32::MAX << random.between(0, 23);
            check_operators(f32::from_bits(a), f32::from_bits(b));
        }
    }

    #[test]
    fn division_matches_the_hardware_for_every_divisor() {
        for divisor in (1.0_f32.to_bits()..2.0_f32.to_bits()).map(f32::from_bits) {
            // The largest quotient has the largest digits, and so the largest errors in them.
            for a in [divisor.next_down(), divisor, 2.0_f32.next_down()] {
                assert_same(div(a, divisor), a / divisor, (a, "/", divisor));
            }
        }
    }

    #[test]
    fn the_root_matches_the_hardware_for_every_mantissa() {
        let mantissas = (1.0_f32.to_bits()..4.0_f32.to_bits()).map(f32::from_bits);
        for a in mantissas.chain(edge_cases()) {
            assert_same(sqrt(a), a.sqrt(), (a, "to the", 0.5));
        }
    }
}
