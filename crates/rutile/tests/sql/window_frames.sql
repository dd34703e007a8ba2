-- ROWS and RANGE frames.
CREATE TABLE point (id INT PRIMARY KEY, k INT, u BIGINT UNSIGNED, d DECIMAL(4, 1), f DOUBLE);
INSERT INTO point VALUES (1, NULL, 0, -1.5, 0.1), (2, 1, 1, 0, 0.2), (3, 2, 2, 0.5, 0.3), (4, 2, 18446744073709551614, NULL, NULL), (5, 5, 18446744073709551615, 2, 1e10), (6, NULL, NULL, 2.5, 0.7);
#> affected 6

SELECT id, SUM(id) OVER (w ROWS 1 PRECEDING) AS a, SUM(id) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS b, SUM(id) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS c, SUM(id) OVER (w ROWS CURRENT ROW) AS d FROM point WINDOW w AS (ORDER BY id) ORDER BY id;
#> id: int, a: decimal, b: decimal, c: decimal, d: decimal
#> | 1 | 1 | 3 | 21 | 1 |
#> | 2 | 3 | 6 | 20 | 2 |
#> | 3 | 5 | 9 | 18 | 3 |
#> | 4 | 7 | 12 | 15 | 4 |
#> | 5 | 9 | 15 | 11 | 5 |
#> | 6 | 11 | 11 | 6 | 6 |
SELECT id, COUNT(*) OVER w AS a, MIN(id) OVER w AS b, FIRST_VALUE(id) OVER w AS c, LAST_VALUE(id) OVER w AS d, NTH_VALUE(id, 2) OVER w AS e FROM point WINDOW w AS (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING) ORDER BY id;
#> id: int, a: bigint, b: bigint, c: bigint, d: bigint, e: bigint
#> | 1 | 2 | 3 | 3 | 4 | 4 |
#> | 2 | 2 | 4 | 4 | 5 | 5 |
#> | 3 | 2 | 5 | 5 | 6 | 6 |
#> | 4 | 1 | 6 | 6 | 6 | NULL |
#> | 5 | 0 | NULL | NULL | NULL | NULL |
#> | 6 | 0 | NULL | NULL | NULL | NULL |
SELECT id, SUM(id) OVER (w ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING) AS a, SUM(id) OVER (w ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING) AS b, SUM(id) OVER (w ROWS 9223372036854775807 PRECEDING) AS c FROM point WINDOW w AS (ORDER BY id) ORDER BY id;
#> id: int, a: decimal, b: decimal, c: decimal
#> | 1 | NULL | NULL | 1 |
#> | 2 | NULL | NULL | 3 |
#> | 3 | 1 | NULL | 6 |
#> | 4 | 3 | NULL | 10 |
#> | 5 | 5 | NULL | 15 |
#> | 6 | 7 | NULL | 21 |
SELECT id, SUM(f) OVER w AS a, AVG(f) OVER w AS b, STDDEV_POP(f) OVER w AS c FROM point WINDOW w AS (ORDER BY id ROWS 2 PRECEDING) ORDER BY id;
#> id: int, a: double, b: double, c: double
#> | 1 | 0.1 | 0.1 | 0 |
#> | 2 | 0.30000000000000004 | 0.15000000000000002 | 0.049999999999999996 |
#> | 3 | 0.6000000000000001 | 0.20000000000000004 | 0.08164965809277258 |
#> | 4 | 0.5 | 0.25 | 0.04999999999999999 |
#> | 5 | 10000000000.3 | 5000000000.15 | 4999999999.85 |
#> | 6 | 10000000000.7 | 5000000000.35 | 4999999999.65 |

-- A NULL key is in range only of other NULLs.
SELECT id, SUM(id) OVER (w RANGE 1 PRECEDING) AS a, SUM(id) OVER (w RANGE BETWEEN 1 FOLLOWING AND 3 FOLLOWING) AS b, SUM(id) OVER (w RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS c, SUM(id) OVER (w RANGE CURRENT ROW) AS d FROM point WINDOW w AS (ORDER BY k) ORDER BY id;
#> id: int, a: decimal, b: decimal, c: decimal, d: decimal
#> | 1 | 7 | 7 | 7 | 7 |
#> | 2 | 2 | 7 | 7 | 2 |
#> | 3 | 9 | 5 | 9 | 7 |
#> | 4 | 9 | 5 | 9 | 7 |
#> | 5 | 5 | NULL | 16 | 5 |
#> | 6 | 7 | 7 | 7 | 7 |
SELECT id, SUM(id) OVER (w RANGE 1 PRECEDING) AS a, SUM(id) OVER (w RANGE BETWEEN 1 FOLLOWING AND 3 FOLLOWING) AS b, SUM(id) OVER (w RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) AS c FROM point WINDOW w AS (ORDER BY k DESC) ORDER BY id;
#> id: int, a: decimal, b: decimal, c: decimal
#> | 1 | 7 | 7 | 7 |
#> | 2 | 9 | NULL | 7 |
#> | 3 | 7 | 2 | 9 |
#> | 4 | 7 | 2 | 9 |
#> | 5 | 5 | 7 | 16 |
#> | 6 | 7 | 7 | 7 |
SELECT id, SUM(id) OVER (ORDER BY d RANGE BETWEEN 1.5 PRECEDING AND 0.5 FOLLOWING) AS a, SUM(id) OVER (ORDER BY f RANGE 0.25 PRECEDING) AS b, SUM(id) OVER (ORDER BY k RANGE 0.5 PRECEDING) AS c, SUM(id) OVER (PARTITION BY id % 2 ORDER BY id * 2 RANGE 4 PRECEDING) AS d FROM point ORDER BY id;
#> id: int, a: decimal, b: decimal, c: decimal, d: decimal
#> | 1 | 1 | 1 | 7 | 1 |
#> | 2 | 6 | 3 | 2 | 2 |
#> | 3 | 5 | 6 | 7 | 4 |
#> | 4 | 4 | 4 | 7 | 6 |
#> | 5 | 14 | 5 | 5 | 8 |
#> | 6 | 11 | 6 | 7 | 10 |
SELECT id, COUNT(*) OVER (ORDER BY u RANGE 1 PRECEDING) AS a FROM point WHERE u > 0 ORDER BY id;
#> id: int, a: bigint
#> | 2 | 1 |
#> | 3 | 2 |
#> | 4 | 1 |
#> | 5 | 2 |

CREATE TABLE event (id INT PRIMARY KEY, day DATE, at DATETIME, stamp TIMESTAMP NULL, took TIME);
INSERT INTO event VALUES (1, '2024-01-30', '2024-01-30 12:00:00', '2024-01-30 12:00:00', '-00:30:00'), (2, '2024-01-31', '2024-01-30 13:30:00', '2024-01-30 13:00:00', '00:20:00'), (3, '2024-02-29', '2024-01-31 12:00:00', '2024-01-30 14:00:01', '01:20:00'), (4, NULL, NULL, NULL, NULL), (5, '2024-03-01', '2024-01-31 12:00:01', '2024-02-01 00:00:00', '30:00:00');
#> affected 5
SELECT id, SUM(id) OVER (ORDER BY day RANGE INTERVAL 1 DAY PRECEDING) AS a, SUM(id) OVER (ORDER BY day RANGE BETWEEN CURRENT ROW AND INTERVAL 1 MONTH FOLLOWING) AS b, SUM(id) OVER (ORDER BY day DESC RANGE INTERVAL 24 HOUR PRECEDING) AS c FROM event ORDER BY id;
#> id: int, a: decimal, b: decimal, c: decimal
#> | 1 | 1 | 6 | 3 |
#> | 2 | 3 | 5 | 2 |
#> | 3 | 3 | 8 | 8 |
#> | 4 | 4 | 4 | 4 |
#> | 5 | 8 | 5 | 5 |
SELECT id, SUM(id) OVER (ORDER BY at RANGE INTERVAL '1:30' HOUR_MINUTE PRECEDING) AS a, SUM(id) OVER (ORDER BY stamp RANGE INTERVAL 1 HOUR PRECEDING) AS b, SUM(id) OVER (ORDER BY took RANGE INTERVAL 1 HOUR PRECEDING) AS c FROM event ORDER BY id;
#> id: int, a: decimal, b: decimal, c: decimal
#> | 1 | 1 | 1 | 1 |
#> | 2 | 3 | 3 | 3 |
#> | 3 | 3 | 3 | 5 |
#> | 4 | 4 | 4 | 4 |
#> | 5 | 8 | 5 | 5 |

-- Wide frames over many batches.
CREATE TABLE digit (d INT PRIMARY KEY);
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10);
#> affected 11
CREATE TABLE series (n INT PRIMARY KEY, v INT);
INSERT INTO series SELECT n, NULLIF(n * 7919 % 1009 % 97, 3) FROM (SELECT a.d * 121 + b.d * 11 + c.d AS n FROM digit AS a, digit AS b, digit AS c) AS s;
#> affected 1331
SELECT SUM(n * a), SUM(n * b), SUM(n * c), SUM(n * d), SUM(n * e), SUM(n * f) FROM (SELECT n, SUM(v) OVER w AS a, COUNT(v) OVER w AS b, MIN(v) OVER w AS c, MAX(CONCAT(v)) OVER w AS d, BIT_XOR(v) OVER w AS e, SUM(v * 100000000000000000000) OVER w AS f FROM series WINDOW w AS (PARTITION BY n DIV 300 ORDER BY n ROWS BETWEEN 9 PRECEDING AND 4 FOLLOWING)) AS s;
#> SUM(n * a): decimal, SUM(n * b): decimal, SUM(n * c): decimal, SUM(n * d): double, SUM(n * e): decimal, SUM(n * f): decimal
#> | 571610090 | 12081093 | 3729116 | 78253959 | 54617306 | 57161009000000000000000000000 |
SELECT SUM(n * a), SUM(n * b), SUM(n * c) FROM (SELECT n, SUM(n) OVER (ORDER BY v RANGE BETWEEN 20 PRECEDING AND 2 PRECEDING) AS a, MAX(v) OVER (ORDER BY n ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) AS b, SUM(v) OVER (ORDER BY n) AS c FROM series) AS s;
#> SUM(n * a): decimal, SUM(n * b): decimal, SUM(n * c): decimal
#> | 134072166971 | 84477598 | 36783886497 |
SELECT n, a, b, ROUND(c, 6) AS c FROM (SELECT n, SUM(v / 7e0) OVER w AS a, VAR_POP(v) OVER w AS b, VAR_SAMP(v) OVER (w ROWS 200 PRECEDING) AS c FROM series WINDOW w AS (ORDER BY n)) AS s WHERE n % 333 = 0 ORDER BY n;
#> n: int, a: double, b: double, c: double
#> | 0 | 0 | 0 | NULL |
#> | 333 | 2235.000000000001 | 780.2538567493116 | 790.547586 |
#> | 666 | 4448.857142857144 | 775.6777846601625 | 763.732349 |
#> | 999 | 6686.428571428572 | 778.8363627812925 | 796.246891 |
SELECT n, a FROM (SELECT n, JSON_ARRAYAGG(v) OVER (ORDER BY n ROWS BETWEEN 5 PRECEDING AND 2 FOLLOWING) AS a FROM series) AS s WHERE n % 333 = 0 ORDER BY n;
#> n: int, a: json
#> | 0 | [0, 80, 24] |
#> | 333 | [72, 16, 96, 40, 81, 25, 66, 10] |
#> | 666 | [0, 41, 82, 26, 67, 11, 91, 35] |
#> | 999 | [83, 27, 10, 51, 92, 36, 77, 21] |

-- A month after the 31st at 01:00 comes before a month after the 30th at 23:00. No frame differs from its definition.
CREATE TABLE tick (n INT PRIMARY KEY, at DATETIME);
INSERT INTO tick SELECT n, TIMESTAMP '2023-01-20 00:00:00' + INTERVAL n * 17 HOUR FROM series WHERE n < 110;
#> affected 110
-- @rutile
SELECT COUNT(*), SUM(s <> (SELECT SUM(n) FROM tick WHERE at BETWEEN w.at - INTERVAL 1 MONTH AND w.at + INTERVAL 1 MONTH)) AS wrong FROM (SELECT at, SUM(n) OVER (ORDER BY at RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND INTERVAL 1 MONTH FOLLOWING) AS s FROM tick) AS w;
#> COUNT(*): bigint, wrong: decimal
#> | 110 | 0 |

-- Bad frames.
SELECT SUM(id) OVER (ROWS BETWEEN UNBOUNDED FOLLOWING AND CURRENT ROW) FROM point;
#> error 3584
SELECT SUM(id) OVER (ROWS BETWEEN CURRENT ROW AND UNBOUNDED PRECEDING) FROM point;
#> error 3585
SELECT SUM(id) OVER (ROWS BETWEEN CURRENT ROW AND 1 PRECEDING) FROM point;
#> error 3586
SELECT SUM(id) OVER (ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW) FROM point;
#> error 3586
SELECT SUM(id) OVER (ROWS 1.5 PRECEDING) FROM point;
#> error 3586
SELECT SUM(id) OVER (ROWS INTERVAL 1 DAY PRECEDING) FROM point;
#> error 3596
SELECT SUM(id) OVER (RANGE 1 PRECEDING) FROM point;
#> error 3587
SELECT SUM(id) OVER (ORDER BY k, id RANGE 1 PRECEDING) FROM point;
#> error 3587
SELECT SUM(id) OVER (ORDER BY CONCAT(k) RANGE 1 PRECEDING) FROM point;
#> error 3587
SELECT SUM(id) OVER (ORDER BY k RANGE INTERVAL 1 DAY PRECEDING) FROM point;
#> error 3589
SELECT SUM(id) OVER (ORDER BY day RANGE 1 PRECEDING) FROM event;
#> error 3588
SELECT SUM(id) OVER (ORDER BY day RANGE INTERVAL id DAY PRECEDING) FROM event;
#> error 3590
SELECT SUM(id) OVER (ORDER BY day RANGE INTERVAL -1 DAY PRECEDING) FROM event;
#> error 3586
SELECT SUM(id) OVER (ORDER BY day RANGE INTERVAL NULL DAY PRECEDING) FROM event;
#> error 3586
