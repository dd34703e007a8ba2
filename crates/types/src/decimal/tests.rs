use std::hash::{BuildHasher, RandomState};

use super::*;

fn decimal(text: &str) -> Decimal {
    Decimal::parse(text.as_bytes()).unwrap()
}

/// Of every size, so that both the machine and the big integers are used.
pub(crate) fn random_decimal(rng: &mut fastrand::Rng) -> Decimal {
    let sign = if rng.bool() { "-" } else { "" };
    let mut digits = |most: usize| -> String {
        let most = if rng.bool() { 2 } else { most };
        (0..rng.usize(..=most)).map(|_| if rng.bool() { '0' } else { rng.digit(10) }).collect()
    };
    decimal(&format!("{sign}0{}.{}", digits(30), digits(15)))
}

#[test]
fn stays_small() {
    assert_eq!((size_of::<Decimal>(), align_of::<Decimal>()), (40, 8));
}

#[test]
fn reads_numbers_and_nothing_else() {
    for (text, shown) in [
        ("-0.050", "-0.050"),
        ("-0", "0"),
        ("+.5", "0.5"),
        ("007.", "7"),
        ("1.25e1", "12.5"),
        ("12E3", "12000"),
        ("12e-3", "0.012"),
        ("0e99999999999999999999", "0"),
    ] {
        assert_eq!(decimal(text).to_string(), shown);
    }
    assert!(decimal("1e-99999999999999999999").is_zero());
    for text in ["", ".", "-", "1e", "1 ", "1.2.3", "1e65", "inf"] {
        assert_eq!(Decimal::parse(text.as_bytes()), None, "{text}");
    }
    assert_eq!(Decimal::from_f64(f64::NAN), None);
    assert_eq!(Decimal::from_f64(0.1), Some(decimal("0.1")));
}

#[test]
fn divides_to_the_digits_that_mysql_keeps() {
    for (a, b, quotient) in [
        ("2", "3", "0.666666666"),
        ("1.00000", "3", "0.333333333"),
        ("1.000000", "3", "0.333333333333333333"),
        ("-1.0", "3.0", "-0.333333333333333333"),
    ] {
        assert_eq!(decimal(a).checked_div(decimal(b), 4).unwrap().to_string(), quotient);
    }
    assert_eq!(decimal("1").checked_div(Decimal::ZERO, 4), None);
    assert_eq!(decimal("1").checked_rem(Decimal::ZERO), None);
}

#[test]
fn rounds_halves_away_from_zero() {
    for (text, scale, rounded, cut) in [
        ("1.25", 1, "1.3", "1.2"),
        ("-1.25", 1, "-1.3", "-1.2"),
        ("-0.04", 1, "0.0", "0.0"),
        ("1.5", 3, "1.500", "1.500"),
        ("155.5", -1, "160", "150"),
        ("155.5", i32::MIN, "0", "0"),
    ] {
        assert_eq!(decimal(text).round(scale).unwrap().to_string(), rounded);
        assert_eq!(decimal(text).truncate(scale).to_string(), cut);
    }
}

#[test]
fn overflows_past_65_digits() {
    let largest = Decimal::largest(65, 0);
    assert_eq!(largest.to_string(), "9".repeat(65));
    assert_eq!(largest.checked_add(decimal("1")), None);
    assert_eq!(largest.checked_mul(largest), None);
    assert_eq!(largest.round(-1), None);
    let wide = decimal("1e20").round(30).unwrap();
    assert_eq!(wide.checked_mul(wide), Some(decimal("1e40")));
    let least = Decimal::from_scaled(i128::MIN, 0);
    assert_eq!(least.checked_rem(decimal("-1")), Some(Decimal::ZERO));
    assert_eq!(least.abs().to_string(), i128::MIN.unsigned_abs().to_string());
}

#[test]
fn arithmetic_obeys_its_laws() {
    let (rng, hasher) = (&mut fastrand::Rng::with_seed(1), RandomState::new());
    for _ in 0..2000 {
        let (a, b) = (random_decimal(rng), random_decimal(rng));
        assert_eq!(decimal(&a.to_string()).words, a.words);
        assert_eq!(a.to_f64(), a.to_string().parse::<f64>().unwrap());
        assert_eq!(a.checked_add(b).unwrap().checked_sub(b), Some(a));
        assert_eq!(a.checked_sub(b).unwrap().is_negative(), a < b);
        assert_eq!(hasher.hash_one(a), hasher.hash_one(a.round(30).unwrap()));
        assert!(a.floor() <= a && a <= a.ceil());
        assert!(a.ceil().checked_sub(a.floor()).unwrap() <= decimal("1"));
        if let Some(quotient) = a.checked_div(b, 4) {
            let multiple = quotient.truncate(0).checked_mul(b).unwrap();
            assert_eq!(multiple.checked_add(a.checked_rem(b).unwrap()), Some(a), "{a} / {b}");
        }
    }
}
