//! The expected values are MySQL 8.4's.

use rutile_types::temporal::DateTime;

use super::week::{ISO, Week};
use crate::tests::check;

#[test]
fn reads_fields() {
    check(&[
        ("(year date)", "2020"),
        ("(year '0001-01-01')", "1"),
        ("(month '2021-00-01')", "0"),
        ("(dayofweek '2021-00-01')", "NULL !1292"),
        ("(dayname date)", "Thursday"),
        ("(hour '-100:11:12')", "100"),
        ("(microsecond datetime)", "678000"),
        ("(to_days 20210304)", "738218"),
        ("(extract 'YEAR_MONTH' datetime)", "202001"),
        ("(extract 'DAY_MINUTE' '2020-02-29~05:06:07')", "290506"),
        ("(extract 'DAY_HOUR' datetime)", "203"),
        ("(extract 'HOUR_SECOND' '-10:59:59')", "-105959"),
        ("(week '2021-01-01')", "0"),
        ("(yearweek '2021-01-01')", "202052"),
        ("(yearweek '2024-12-31' 1)", "202501"),
        ("(last_day '2020-02-00')", "2020-02-29"),
    ]);
}

#[test]
fn the_type_of_a_sum_follows_its_operands() {
    check(&[
        ("(date_add date 1 'DAY')", "2020-01-03"),
        ("(date_add date 1.5 'SECOND')", "2020-01-02 00:00:01.5"),
        ("(date_add '2020-01-31' 1 'MONTH')", "2020-02-29"),
        ("(date_add '2020-01-31' '1.5' 'SECOND_MICROSECOND')", "2020-01-31 00:00:01.500000"),
        ("(date_sub datetime '-1:2' 'DAY_SECOND')", "2020-01-02 03:05:07.678"),
        ("(date_add time 20 'HOUR')", "30:11:12.3"),
        ("(date_add time 900 'HOUR')", "NULL !1441"),
        ("(date_add date 9223372036854775807 'WEEK')", "NULL !1441"),
        ("(date_add date '1:2:3' 'YEAR_MONTH')", "NULL !1441"),
        ("(timestampadd 'QUARTER' -1 date)", "2019-10-02"),
        ("(addtime '2020-12-31~23:00:00' '1~1:0:0')", "2021-01-02 00:00:00"),
        ("(addtime time '838:00:00')", "838:59:59.0 !1292"),
        ("(timestamp date time)", "2020-01-02 10:11:12.3"),
    ]);
}

#[test]
fn measures_distances() {
    check(&[
        ("(datediff datetime '2019-12-31~23:59:59')", "2"),
        ("(timestampdiff 'MONTH' '2020-01-31' '2020-02-29')", "0"),
        ("(timestampdiff 'YEAR' '2021-01-02~03:04:06' datetime)", "-1"),
        ("(timediff datetime '2020-01-01~00:00:00')", "27:04:05.678"),
        ("(timediff date '2020-01-03')", "-24:00:00"),
        ("(timediff datetime time)", "NULL"),
        ("(period_add 6912 1)", "207001"),
        ("(period_diff 202113 1)", "error 1210"),
    ]);
}

#[test]
fn builds_dates_and_times() {
    check(&[
        ("(makedate 70 366)", "1971-01-01"),
        ("(maketime -1 2 3.5)", "-01:02:03.5"),
        ("(maketime 1 60 0)", "NULL"),
        ("(sec_to_time 3020400)", "838:59:59 !1292"),
        ("(from_days 365)", "0000-00-00"),
        ("(convert_tz datetime '+01:00' '-05:30')", "2020-01-01 20:34:05.678"),
        ("(convert_tz datetime '+01:00' 'x')", "NULL"),
        ("(unix_timestamp (from_unixtime 1600000000.25))", "1600000000.25"),
        ("(unix_timestamp '1960-01-01')", "0"),
        ("(from_unixtime -1)", "NULL"),
        ("(now 7)", "error 1426"),
    ]);
}

#[test]
fn writes_and_reads_by_a_format() {
    check(&[
        (
            "(date_format datetime '%a~%D~%b~%y,~%r.%f~%j~%x-%v~%%%q')",
            "Thu 2nd Jan 20, 03:04:05 AM.678000 002 2020-01 %q",
        ),
        ("(time_format '-100:11:12' '%H~%h~%p')", "-100 04 AM"),
        ("(time_format time '%M')", "NULL"),
        ("(str_to_date '4th~Sept~2021' '%D~%M~%Y')", "2021-09-04"),
        ("(str_to_date '200442~Monday' '%X%V~%W')", "2004-10-18"),
        ("(str_to_date '11:12:13~PM!' '%r')", "23:12:13 !1292"),
        ("(str_to_date '2021-02-30' '%Y-%m-%d')", "NULL !1411"),
        ("(str_to_date '04.03.2021' (get_format 'DATE' 'eur'))", "2021-03-04 00:00:00.000000"),
    ]);
}

#[test]
fn an_iso_week_belongs_to_the_year_of_its_thursday() {
    let first = DateTime::from_date(1990, 1, 1).day_number();
    for number in first..first + 40 * 365 {
        let date = DateTime::from_day_number(number).unwrap();
        let thursday = DateTime::from_day_number(number + 3 - i64::from(date.weekday())).unwrap();
        let week = Week::of(date, ISO);
        assert_eq!(
            (week.year, week.number),
            (thursday.year.into(), (thursday.day_of_year() + 6) / 7)
        );
    }
}

#[test]
fn every_format_of_a_whole_date_reads_back() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let formats = ["%Y-%m-%d", "%D~%M~%Y", "%Y~%j", "%x~%v~%a", "%X~%V~%w", "%Y~%U~%W", "%Y~%u~%W"];
    for _ in 0..500 {
        let date = format!("{}-{:02}-{:02}", rng.u16(1000..9999), rng.u8(1..=12), rng.u8(1..=28));
        let format = rng.choice(formats).unwrap();
        check(&[(&format!("(str_to_date (date_format '{date}' '{format}') '{format}')"), &date)]);
    }
}
