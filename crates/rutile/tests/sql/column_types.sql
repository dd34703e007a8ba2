-- Each type's extremes are stored, indexed and read back.

CREATE TABLE i (
  a TINYINT, b TINYINT UNSIGNED, c SMALLINT, d MEDIUMINT, e INT UNSIGNED, f BIGINT,
  g BIGINT UNSIGNED, z INT(4) ZEROFILL, KEY (f), KEY (g DESC)
);
INSERT INTO i VALUES
  (-128, 0, -32768, -8388608, 0, -9223372036854775808, 0, 7),
  (127, 255, 32767, 8388607, 4294967295, 9223372036854775807, 18446744073709551615, 12345),
  (TRUE, '2', 2.5, 2.5e0, '1e2', -2.5, 9223372036854775808, NULL);
#> affected 3
SELECT * FROM i;
#> a: tinyint, b: tinyint, c: smallint, d: mediumint, e: int, f: bigint, g: bigint, z: int
#> | -128 | 0 | -32768 | -8388608 | 0 | -9223372036854775808 | 0 | 0007 |
#> | 1 | 2 | 3 | 2 | 100 | -3 | 9223372036854775808 | NULL |
#> | 127 | 255 | 32767 | 8388607 | 4294967295 | 9223372036854775807 | 18446744073709551615 | 12345 |
SELECT g FROM i WHERE g > -1 ORDER BY g;
#> g: bigint
#> | 0 |
#> | 9223372036854775808 |
#> | 18446744073709551615 |
SELECT g FROM i WHERE g >= 9223372036854775807.5;
#> g: bigint
#> | 18446744073709551615 |
#> | 9223372036854775808 |
SELECT f FROM i WHERE f < 18446744073709551615 ORDER BY f DESC;
#> f: bigint
#> | 9223372036854775807 |
#> | -3 |
#> | -9223372036854775808 |
SELECT f FROM i WHERE f IN (-3, -3.0, '-3', 9223372036854775808);
#> f: bigint
#> | -3 |
SELECT f + 1 FROM i;
#> error 1690
SELECT b - 1 FROM i;
#> error 1690

CREATE TABLE r (d DECIMAL(5, 2), w DECIMAL(65, 30), f FLOAT, x DOUBLE, p FLOAT(5, 2), KEY (w), KEY (f));
INSERT INTO r VALUES
  (999.99, 99999999999999999999999999999999999.999999999999999999999999999999, 3.4e38, 1.7976931348623157e308, 999.99),
  (-0.005, -0.000000000000000000000000000001, 0.1, 0.1, 1.005),
  ('1e1', 1 / 3, 16777217, 1e-320, -0.001),
  (0, 0, -1.5, 1e15, 2);
#> affected 4
SELECT * FROM r ORDER BY w;
#> d: decimal, w: decimal, f: float, x: double, p: float
#> | -0.01 | -0.000000000000000000000000000001 | 0.1 | 0.1 | 1.00 |
#> | 0.00 | 0.000000000000000000000000000000 | -1.5 | 1e15 | 2.00 |
#> | 10.00 | 0.333333333000000000000000000000 | 16777200 | 1e-320 | 0.00 |
#> | 999.99 | 99999999999999999999999999999999999.999999999999999999999999999999 | 3.4e38 | 1.7976931348623157e308 | 999.99 |
SELECT d FROM r WHERE w < 0;
#> d: decimal
#> | -0.01 |
SELECT d FROM r WHERE f = 0.1;
#> d: decimal
SELECT d FROM r WHERE f > 0.1;
#> d: decimal
#> | -0.01 |
#> | 10.00 |
#> | 999.99 |
SELECT SUM(d), AVG(d), MIN(w), MAX(f) FROM r;
#> SUM(d): decimal, AVG(d): decimal, MIN(w): decimal, MAX(f): float
#> | 1009.98 | 252.495000 | -0.000000000000000000000000000001 | 3.4e38 |

CREATE TABLE s (c CHAR(3), v VARCHAR(3), b BINARY(3), w VARBINARY(3), t TINYTEXT, l LONGBLOB, KEY (b));
INSERT INTO s VALUES ('a ', 'a ', 'a ', 'a ', 'a ', 'a '), ('🦀🦀🦀', 'é    ', '', x'00ff', '', x'00'), (1, 1.5, 12, 1e2, 0.10, DATE '2020-01-02');
#> affected 3
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Note | 1265 | Data truncated for column 'v' at row 2 |
SELECT * FROM s;
#> c: char, v: varchar, b: char, w: varchar, t: blob, l: blob
#> | 1 | 1.5 | 12\u{0} | 100 | 0.10 | 2020-01-02 |
#> | a | a  | a \u{0} | a  | a  | a  |
#> | 🦀🦀🦀 | é   | \u{0}\u{0}\u{0} | \u{0}\xff |  | \u{0} |
SELECT c FROM s WHERE b = 'a ';
#> c: char
SELECT c FROM s WHERE b = 'a \0';
#> c: char
#> | a |
UPDATE s SET l = REPEAT('xy', 600000) WHERE c = 'a';
#> affected 1
SELECT LENGTH(l), MD5(l) FROM s WHERE c = 'a';
#> LENGTH(l): bigint, MD5(l): varchar
#> | 1200000 | 52bdd177935968ec40f22c8af20017d8 |

CREATE TABLE d (d DATE, dt DATETIME, f DATETIME(6), ts TIMESTAMP(2) NULL, t TIME(1), y YEAR, KEY (d), KEY (ts), KEY (t), KEY (y));
INSERT INTO d VALUES
  ('1000-01-01', '9999-12-31 23:59:59', '2024-02-29 01:02:03.0000005', '1970-01-01 00:00:01', '-838:59:59', 1901),
  (20240229, '24-2-29 1:2:3.5', 20240229010203.25, '2038-01-19 03:14:07.99', '1 2:03:04.05', 69),
  ('2024-03-01 10:00:00', DATE '2024-03-01', '2024-03-01T10:00:00+02:00', '2024-03-01 00:00:00', 1234, '0');
#> affected 3
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Note | 1292 | Incorrect date value: '2024-03-01 10:00:00' for column 'd' at row 3 |
SELECT * FROM d ORDER BY t;
#> d: date, dt: datetime, f: datetime, ts: timestamp, t: time, y: year
#> | 1000-01-01 | 9999-12-31 23:59:59 | 2024-02-29 01:02:03.000001 | 1970-01-01 00:00:01.00 | -838:59:59.0 | 1901 |
#> | 2024-03-01 | 2024-03-01 00:00:00 | 2024-03-01 08:00:00.000000 | 2024-03-01 00:00:00.00 | 00:12:34.0 | 2000 |
#> | 2024-02-29 | 2024-02-29 01:02:04 | 2024-02-29 01:02:03.250000 | 2038-01-19 03:14:07.99 | 26:03:04.1 | 2069 |
SELECT d FROM d WHERE d > '2024-02-29 00:00:01';
#> d: date
#> | 2024-03-01 |
SELECT d FROM d WHERE d = 20240229;
#> d: date
#> | 2024-02-29 |
SELECT y FROM d WHERE y = 69;
#> y: year
#> | 2069 |
SELECT t FROM d WHERE t < '00:00:00';
#> t: time
#> | -838:59:59.0 |
SET time_zone = '+05:30';
INSERT INTO d (dt, ts) VALUES ('2024-03-01 05:30:00', '2024-03-01 05:30:00');
#> affected 1
SELECT dt, ts FROM d;
#> dt: datetime, ts: timestamp
#> | 2024-02-29 01:02:04 | 2038-01-19 08:44:07.99 |
#> | 2024-03-01 00:00:00 | 2024-03-01 05:30:00.00 |
#> | 2024-03-01 05:30:00 | 2024-03-01 05:30:00.00 |
#> | 9999-12-31 23:59:59 | 1970-01-01 05:30:01.00 |
SELECT COUNT(*) FROM d WHERE ts = '2024-03-01 05:30:00';
#> COUNT(*): bigint
#> | 2 |
SET time_zone = '+00:00';
SELECT ts, COUNT(*) FROM d GROUP BY ts;
#> ts: timestamp, COUNT(*): bigint
#> | 1970-01-01 00:00:01.00 | 1 |
#> | 2024-03-01 00:00:00.00 | 2 |
#> | 2038-01-19 03:14:07.99 | 1 |

CREATE TABLE e (e ENUM('z', 'a', '1'), s SET('x', 'b', 'c'), b BIT(10), w BIT(64), KEY (e), KEY (s), KEY (b));
INSERT INTO e VALUES ('A', 'c,x,c', b'101', 18446744073709551615), (1, 6, 1023, 0), ('1', '', 'a', NULL), ('2', 'B', NULL, x'0102');
#> affected 4
SELECT e, e + 0, s, s + 0, b + 0, HEX(w), b FROM e ORDER BY e, s;
#> e: char, e + 0: double, s: char, s + 0: double, b + 0: bigint, HEX(w): varchar, b: bit
#> | z | 1 | b,c | 6 | 1023 | 0 | \u{3}\xff |
#> | a | 2 | b | 2 | NULL | 102 | NULL |
#> | a | 2 | x,c | 5 | 5 | FFFFFFFFFFFFFFFF | \u{0}\u{5} |
#> | 1 | 3 |  | 0 | 97 | NULL | \u{0}a |
SELECT e FROM e WHERE e > 'a';
#> e: char
#> | z |
SELECT e FROM e WHERE e > 1;
#> e: char
#> | 1 |
#> | a |
#> | a |
SELECT s FROM e WHERE s = 'x,c' OR s = 2;
#> s: char
#> | b |
#> | x,c |
SELECT b + 0 FROM e WHERE b >= 97;
#> b + 0: bigint
#> | 1023 |
#> | 97 |
