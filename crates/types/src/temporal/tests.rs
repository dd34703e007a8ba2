use super::*;

fn datetime(text: &str) -> DateTime {
    parse_datetime(text.as_bytes(), SqlMode::empty()).unwrap().value
}

#[test]
fn the_calendar_agrees_with_jiff() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let range = datetime("0001-01-01").to_unix_micros()..datetime("9999-12-01").to_unix_micros();
    let mut last = (0, DateTime::from_unix_micros(0));
    for _ in 0..20_000 {
        let micros = rng.i64(range.clone());
        let ours = DateTime::from_unix_micros(micros);
        let theirs =
            jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_microsecond(micros).unwrap());
        assert_eq!(ours, datetime(&theirs.to_string()));
        assert_eq!(ours.weekday() as i8, theirs.weekday().to_monday_zero_offset());
        assert_eq!(ours.day_of_year(), i64::from(theirs.day_of_year()));
        assert_eq!(days_in_month(ours.year, ours.month) as i8, theirs.days_in_month());
        assert_eq!(ours.to_unix_micros(), micros);
        assert_eq!(DateTime::unpack(ours.pack()), ours);
        assert_eq!(ours.pack().cmp(&last.1.pack()), micros.cmp(&last.0));
        last = (micros, ours);
    }
}

#[test]
fn day_numbers_start_in_a_year_without_a_leap_day() {
    for (text, number) in
        [("0000-01-01", 1), ("0000-02-28", 59), ("0000-03-01", 60), ("0001-01-01", 366)]
    {
        assert_eq!(datetime(text).day_number(), number);
        assert_eq!(DateTime::from_day_number(number), Some(datetime(text)));
    }
    assert_eq!(DateTime::MAX.checked_add_micros(1), None);
    assert_eq!(DateTime::ZERO.pack(), 0);
}

#[test]
fn dates_have_many_spellings() {
    let expected = DateTime { hour: 5, minute: 6, second: 7, ..DateTime::from_date(2021, 3, 4) };
    for text in [
        " 21/3/4  5.6.7 ",
        "2021-03-04T05:06:07",
        "210304050607",
        "20210304T050607",
        "2021-3-4 5:6:6.9999995",
    ] {
        assert_eq!(datetime(text), expected, "{text}");
    }
    for text in [
        "",
        "2021",
        "2021-03",
        "2021 03 04",
        "2021-13-01",
        "2021-03-04 24:00:00",
        "2021-03-04 05:06:07+15:00",
    ] {
        assert_eq!(parse_datetime(text.as_bytes(), SqlMode::empty()), None, "{text}");
    }
}

#[test]
fn times_have_many_spellings() {
    for (text, micros) in [
        ("10:11", 10 * HOUR + 11 * MINUTE),
        ("1011", 10 * MINUTE + 11 * SECOND),
        ("-1 10:00:00.5", -34 * HOUR - SECOND / 2),
        ("2021-03-04 05:00:00", 5 * HOUR),
    ] {
        assert_eq!(parse_time(text.as_bytes(), SqlMode::empty()).unwrap().micros, micros, "{text}");
    }
    for text in ["", "x", "10:60", "1e5", "2021-03-04 25:00:00"] {
        assert_eq!(parse_time(text.as_bytes(), SqlMode::empty()), None, "{text}");
    }
}

#[test]
fn offsets_are_zones() {
    let zone = TimeZone::parse("-3:30").unwrap();
    assert_eq!(zone.name(), "-03:30");
    assert_eq!(zone.to_local(datetime("2021-01-01 01:00:00")), datetime("2020-12-31 21:30:00"));
    assert_eq!(zone.to_utc(datetime("2020-12-31 21:30:00")), datetime("2021-01-01 01:00:00"));
    assert_eq!(zone.to_local(DateTime::ZERO), DateTime::ZERO);
    assert_eq!(TimeZone::parse("system"), Some(TimeZone::default()));
    for text in ["", "+14:01", "-14:00", "+01:60", "01:00", "Nowhere/Land"] {
        assert_eq!(TimeZone::parse(text), None, "{text}");
    }
}

#[test]
fn clocks_jump_and_repeat() {
    let paris = TimeZone::parse("europe/paris").unwrap();
    assert_eq!(paris.name(), "Europe/Paris");
    assert!(paris.skips(datetime("2021-03-28 02:30:00")));
    assert_eq!(paris.to_utc(datetime("2021-03-28 02:30:00")), datetime("2021-03-28 01:00:00"));
    assert_eq!(paris.to_utc(datetime("2021-10-31 02:30:00")), datetime("2021-10-31 00:30:00"));
    assert_eq!(paris.to_local(datetime("2021-10-31 01:30:00")), datetime("2021-10-31 02:30:00"));
}
