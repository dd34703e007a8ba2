-- Every way into a table must give the rows that a full scan would.
CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, u TINYINT UNSIGNED, s VARCHAR(20), d DATE, p DECIMAL(6,2), KEY ab (a, b), KEY down (b DESC, a), UNIQUE KEY (u), KEY head (s(3)), KEY (d), KEY (p));
INSERT INTO t VALUES (1, 1, 1, 0, 'apple', '2020-01-01', 1.50), (2, 1, 2, 1, 'Apply', '2020-01-02', -1.50), (3, 1, NULL, 255, 'app', '2020-02-01', 0), (4, 2, 1, NULL, 'ap', NULL, NULL), (5, 2, 3, NULL, 'Äpfel', '2021-01-01', 2), (6, NULL, 3, 7, NULL, '2020-01-01', 1.50), (7, NULL, NULL, 8, '', '2019-12-31', 9999.99), (8, 3, -4, 9, 'banana', '2020-01-31', 3.25);

-- Points
SELECT s, id FROM t WHERE id = 2;
SELECT id FROM t WHERE id = NULL;
SELECT id FROM t WHERE id IN (7, 2, 2, NULL, 99) ORDER BY id;
SELECT id FROM t WHERE id = 3 OR id = 1 OR id = 3 ORDER BY id;
SELECT id FROM t WHERE id = 1 AND id = 2;
SELECT id FROM t WHERE u IS NULL ORDER BY id;
SELECT id FROM t WHERE u <=> NULL ORDER BY id;
SELECT id FROM t WHERE u <=> 7;
SELECT id FROM t WHERE a = 1 AND (b = 2 OR b IS NULL) ORDER BY id;
SELECT id FROM t WHERE a IN (1, 2) AND b IN (1, 3) ORDER BY id;
SELECT id FROM t WHERE (a, b) IN ((1, 2), (2, 1), (1, NULL)) ORDER BY id;

-- Values of another type, or outside the column's range
SELECT id FROM t WHERE id = '2';
SELECT id FROM t WHERE id = 2.0;
SELECT id FROM t WHERE id = 2.5;
SELECT id FROM t WHERE id > 2.5 AND id <= 4.9e0 ORDER BY id;
SELECT id FROM t WHERE id < 1e30 AND id > -1e30 ORDER BY id;
SELECT id FROM t WHERE u = -1;
SELECT id FROM t WHERE u > -1 ORDER BY id;
SELECT id FROM t WHERE u < 256 ORDER BY id;
SELECT id FROM t WHERE b < 18446744073709551615 ORDER BY id;
SELECT id FROM t WHERE p = 1.5 ORDER BY id;
SELECT id FROM t WHERE p > 1.499 AND p < 2 ORDER BY id;
SELECT id FROM t WHERE d >= '2020-01-01 00:00:01' AND d < '2020-02-01' ORDER BY id;

-- Ranges
SELECT id FROM t WHERE a < 2 ORDER BY id;
SELECT id FROM t WHERE b > 1 ORDER BY id;
SELECT id FROM t WHERE b <= 1 ORDER BY id;
SELECT id FROM t WHERE id BETWEEN 5 AND 3;
SELECT id FROM t WHERE id > 1 AND id > 5 AND id < 8 ORDER BY id;
SELECT id FROM t WHERE id BETWEEN 1 AND 3 OR id BETWEEN 2 AND 4 OR id = 8 ORDER BY id;
SELECT id FROM t WHERE a = 1 AND (b < 2 OR b > 9) ORDER BY id;
SELECT id FROM t WHERE (a = 1 AND u = 1) OR a = 3 ORDER BY id;
SELECT id FROM t WHERE (a, b) > (1, 1) ORDER BY id;
SELECT id FROM t WHERE id = (SELECT MAX(a) FROM t);

-- A prefix holds more than was asked for
SELECT id FROM t WHERE s = 'APPLE';
SELECT id FROM t WHERE s > 'apple' ORDER BY id;
SELECT id FROM t WHERE s < 'apple' ORDER BY id;
SELECT id FROM t WHERE s = 'APPLE' COLLATE utf8mb4_bin;

-- Order
SELECT id FROM t ORDER BY id DESC LIMIT 3;
SELECT id FROM t ORDER BY a, b, id LIMIT 2, 4;
SELECT id FROM t ORDER BY a DESC, b DESC, id DESC;
SELECT id FROM t ORDER BY b DESC, a, id;
SELECT id FROM t ORDER BY b, a DESC, id DESC;
SELECT id FROM t ORDER BY b, a, id;
SELECT id FROM t WHERE a = 1 ORDER BY b DESC;
SELECT id FROM t WHERE a IN (2, 1) ORDER BY b, id;
SELECT id FROM t WHERE id IN (2, 8, 5) ORDER BY id DESC LIMIT 2;
SELECT id FROM t ORDER BY s, id LIMIT 5;

-- The ends of an index
SELECT MIN(a), MAX(a), MIN(id), MAX(b), MIN(b) FROM t;
SELECT MIN(b), MAX(b) FROM t WHERE a = 1;
SELECT MIN(b) FROM t WHERE a = 9;
SELECT MAX(id) FROM t WHERE s < 'b';
SELECT MIN(s), MAX(s) FROM t;

-- Hints change no result
SELECT id FROM t FORCE INDEX (down) WHERE a = 1 ORDER BY id;
SELECT id FROM t IGNORE INDEX (PRIMARY) WHERE id < 3 ORDER BY id;

-- Writes that change the index that they read
UPDATE t SET a = a + 1 WHERE a >= 2;
UPDATE t SET id = id + 1 ORDER BY id DESC;
DELETE FROM t WHERE b > 0 ORDER BY b DESC, a LIMIT 2;
SELECT id, a, b FROM t ORDER BY id;
