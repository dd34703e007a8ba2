-- Every way into a table must give the rows that a full scan would.
CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, u TINYINT UNSIGNED, s VARCHAR(20), d DATE, p DECIMAL(6,2), KEY ab (a, b), KEY down (b DESC, a), UNIQUE KEY (u), KEY head (s(3)), KEY (d), KEY (p));
INSERT INTO t VALUES (1, 1, 1, 0, 'apple', '2020-01-01', 1.50), (2, 1, 2, 1, 'Apply', '2020-01-02', -1.50), (3, 1, NULL, 255, 'app', '2020-02-01', 0), (4, 2, 1, NULL, 'ap', NULL, NULL), (5, 2, 3, NULL, 'Äpfel', '2021-01-01', 2), (6, NULL, 3, 7, NULL, '2020-01-01', 1.50), (7, NULL, NULL, 8, '', '2019-12-31', 9999.99), (8, 3, -4, 9, 'banana', '2020-01-31', 3.25);
#> affected 8

-- Points
SELECT s, id FROM t WHERE id = 2;
#> s: varchar, id: int
#> | Apply | 2 |
SELECT id FROM t WHERE id = NULL;
#> id: int
SELECT id FROM t WHERE id IN (7, 2, 2, NULL, 99) ORDER BY id;
#> id: int
#> | 2 |
#> | 7 |
SELECT id FROM t WHERE id = 3 OR id = 1 OR id = 3 ORDER BY id;
#> id: int
#> | 1 |
#> | 3 |
SELECT id FROM t WHERE id = 1 AND id = 2;
#> id: int
SELECT id FROM t WHERE u IS NULL ORDER BY id;
#> id: int
#> | 4 |
#> | 5 |
SELECT id FROM t WHERE u <=> NULL ORDER BY id;
#> id: int
#> | 4 |
#> | 5 |
SELECT id FROM t WHERE u <=> 7;
#> id: int
#> | 6 |
SELECT id FROM t WHERE a = 1 AND (b = 2 OR b IS NULL) ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |
SELECT id FROM t WHERE a IN (1, 2) AND b IN (1, 3) ORDER BY id;
#> id: int
#> | 1 |
#> | 4 |
#> | 5 |
SELECT id FROM t WHERE (a, b) IN ((1, 2), (2, 1), (1, NULL)) ORDER BY id;
#> id: int
#> | 2 |
#> | 4 |

-- Values of another type, or outside the column's range
SELECT id FROM t WHERE id = '2';
#> id: int
#> | 2 |
SELECT id FROM t WHERE id = 2.0;
#> id: int
#> | 2 |
SELECT id FROM t WHERE id = 2.5;
#> id: int
SELECT id FROM t WHERE id > 2.5 AND id <= 4.9e0 ORDER BY id;
#> id: int
#> | 3 |
#> | 4 |
SELECT id FROM t WHERE id < 1e30 AND id > -1e30 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
#> | 4 |
#> | 5 |
#> | 6 |
#> | 7 |
#> | 8 |
SELECT id FROM t WHERE u = -1;
#> id: int
SELECT id FROM t WHERE u > -1 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
#> | 6 |
#> | 7 |
#> | 8 |
SELECT id FROM t WHERE u < 256 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
#> | 6 |
#> | 7 |
#> | 8 |
SELECT id FROM t WHERE b < 18446744073709551615 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 4 |
#> | 5 |
#> | 6 |
#> | 8 |
SELECT id FROM t WHERE p = 1.5 ORDER BY id;
#> id: int
#> | 1 |
#> | 6 |
SELECT id FROM t WHERE p > 1.499 AND p < 2 ORDER BY id;
#> id: int
#> | 1 |
#> | 6 |
SELECT id FROM t WHERE d >= '2020-01-01 00:00:01' AND d < '2020-02-01' ORDER BY id;
#> id: int
#> | 2 |
#> | 8 |

-- Ranges
SELECT id FROM t WHERE a < 2 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
SELECT id FROM t WHERE b > 1 ORDER BY id;
#> id: int
#> | 2 |
#> | 5 |
#> | 6 |
SELECT id FROM t WHERE b <= 1 ORDER BY id;
#> id: int
#> | 1 |
#> | 4 |
#> | 8 |
SELECT id FROM t WHERE id BETWEEN 5 AND 3;
#> id: int
SELECT id FROM t WHERE id > 1 AND id > 5 AND id < 8 ORDER BY id;
#> id: int
#> | 6 |
#> | 7 |
SELECT id FROM t WHERE id BETWEEN 1 AND 3 OR id BETWEEN 2 AND 4 OR id = 8 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
#> | 4 |
#> | 8 |
SELECT id FROM t WHERE a = 1 AND (b < 2 OR b > 9) ORDER BY id;
#> id: int
#> | 1 |
SELECT id FROM t WHERE (a = 1 AND u = 1) OR a = 3 ORDER BY id;
#> id: int
#> | 2 |
#> | 8 |
SELECT id FROM t WHERE (a, b) > (1, 1) ORDER BY id;
#> id: int
#> | 2 |
#> | 4 |
#> | 5 |
#> | 8 |
SELECT id FROM t WHERE id = (SELECT MAX(a) FROM t);
#> id: int
#> | 3 |

-- A prefix holds more than was asked for
SELECT id FROM t WHERE s = 'APPLE';
#> id: int
#> | 1 |
SELECT id FROM t WHERE s > 'apple' ORDER BY id;
#> id: int
#> | 2 |
#> | 8 |
SELECT id FROM t WHERE s < 'apple' ORDER BY id;
#> id: int
#> | 3 |
#> | 4 |
#> | 5 |
#> | 7 |
SELECT id FROM t WHERE s = 'APPLE' COLLATE utf8mb4_bin;
#> id: int

-- Order
SELECT id FROM t ORDER BY id DESC LIMIT 3;
#> id: int
#> | 8 |
#> | 7 |
#> | 6 |
SELECT id FROM t ORDER BY a, b, id LIMIT 2, 4;
#> id: int
#> | 3 |
#> | 1 |
#> | 2 |
#> | 4 |
SELECT id FROM t ORDER BY a DESC, b DESC, id DESC;
#> id: int
#> | 8 |
#> | 5 |
#> | 4 |
#> | 2 |
#> | 1 |
#> | 3 |
#> | 6 |
#> | 7 |
SELECT id FROM t ORDER BY b DESC, a, id;
#> id: int
#> | 6 |
#> | 5 |
#> | 2 |
#> | 1 |
#> | 4 |
#> | 8 |
#> | 7 |
#> | 3 |
SELECT id FROM t ORDER BY b, a DESC, id DESC;
#> id: int
#> | 3 |
#> | 7 |
#> | 8 |
#> | 4 |
#> | 1 |
#> | 2 |
#> | 5 |
#> | 6 |
SELECT id FROM t ORDER BY b, a, id;
#> id: int
#> | 7 |
#> | 3 |
#> | 8 |
#> | 1 |
#> | 4 |
#> | 2 |
#> | 6 |
#> | 5 |
SELECT id FROM t WHERE a = 1 ORDER BY b DESC;
#> id: int
#> | 2 |
#> | 1 |
#> | 3 |
SELECT id FROM t WHERE a IN (2, 1) ORDER BY b, id;
#> id: int
#> | 3 |
#> | 1 |
#> | 4 |
#> | 2 |
#> | 5 |
SELECT id FROM t WHERE id IN (2, 8, 5) ORDER BY id DESC LIMIT 2;
#> id: int
#> | 8 |
#> | 5 |
SELECT id FROM t ORDER BY s, id LIMIT 5;
#> id: int
#> | 6 |
#> | 7 |
#> | 4 |
#> | 5 |
#> | 3 |

-- The ends of an index
SELECT MIN(a), MAX(a), MIN(id), MAX(b), MIN(b) FROM t;
#> MIN(a): int, MAX(a): int, MIN(id): int, MAX(b): int, MIN(b): int
#> | 1 | 3 | 1 | 3 | -4 |
SELECT MIN(b), MAX(b) FROM t WHERE a = 1;
#> MIN(b): int, MAX(b): int
#> | 1 | 2 |
SELECT MIN(b) FROM t WHERE a = 9;
#> MIN(b): int
#> | NULL |
SELECT MAX(id) FROM t WHERE s < 'b';
#> MAX(id): int
#> | 7 |
SELECT MIN(s), MAX(s) FROM t;
#> MIN(s): varchar, MAX(s): varchar
#> |  | banana |

-- Hints change no result
SELECT id FROM t FORCE INDEX (down) WHERE a = 1 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
SELECT id FROM t IGNORE INDEX (PRIMARY) WHERE id < 3 ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |

-- Writes that change the index that they read
UPDATE t SET a = a + 1 WHERE a >= 2;
#> affected 3
UPDATE t SET id = id + 1 ORDER BY id DESC;
#> affected 8
DELETE FROM t WHERE b > 0 ORDER BY b DESC, a LIMIT 2;
#> affected 2
SELECT id, a, b FROM t ORDER BY id;
#> id: int, a: int, b: int
#> | 2 | 1 | 1 |
#> | 3 | 1 | 2 |
#> | 4 | 1 | NULL |
#> | 5 | 3 | 1 |
#> | 8 | NULL | NULL |
#> | 9 | 4 | -4 |
