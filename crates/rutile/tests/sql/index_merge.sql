-- An OR across indexes gives each row once, and locks only what its branches reach.

CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, v INT, KEY (a), KEY (b));
INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900)
SELECT i, IF(i = 9, NULL, i DIV 2), IF(i = 4, NULL, i DIV 3), 0 FROM n;
#> affected 900
ANALYZE TABLE t;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.t | analyze | status | OK |

-- @rutile
EXPLAIN SELECT v FROM t WHERE a = 3 OR b = 2;
#> EXPLAIN: varchar
#> | Union all (rows=5) |
#> |   Scan t using a: a = 3 (rows=2) |
#> |   Project: t.v (rows=1) |
#> |     Filter: case(t.a = 3, 0, 1) (rows=1) |
#> |       Scan t using b: b = 2 (rows=3) |
SELECT id FROM t WHERE a = 3 OR b = 2 ORDER BY id;
#> id: int
#> | 6 |
#> | 7 |
#> | 8 |
SELECT id FROM t WHERE a = 3 OR b = 3 ORDER BY id;
#> id: int
#> | 6 |
#> | 7 |
#> | 9 |
#> | 10 |
#> | 11 |
SELECT COUNT(*) FROM t WHERE a = 2 OR b = 1 OR id = 5 OR a IS NULL;
#> COUNT(*): bigint
#> | 4 |
SELECT v FROM t WHERE a = 3 OR b = 2;
#> v: int
#> | 0 |
#> | 0 |
#> | 0 |
SELECT id FROM t WHERE (a BETWEEN 2 AND 3 AND v = 1) OR b IN (2, 1, NULL) ORDER BY id DESC LIMIT 4;
#> id: int
#> | 8 |
#> | 7 |
#> | 6 |
#> | 5 |
SELECT id FROM t WHERE (a = 3 OR b = 2) AND id > (SELECT MIN(id) + 5 FROM t) ORDER BY id;
#> id: int
#> | 7 |
#> | 8 |
SELECT x.id, y.id FROM t x LEFT JOIN t y ON y.a = x.a OR y.b = x.b WHERE x.id IN (4, 6, 9) ORDER BY 1, 2;
#> id: int, id: int
#> | 4 | 4 |
#> | 4 | 5 |
#> | 6 | 6 |
#> | 6 | 7 |
#> | 6 | 8 |
#> | 9 | 9 |
#> | 9 | 10 |
#> | 9 | 11 |
SELECT v FROM t WHERE a = 3 OR b = 2 FOR SHARE;
#> v: int
#> | 0 |
#> | 0 |
#> | 0 |

BEGIN;
UPDATE t SET v = v + 1, b = 2 WHERE a = 3 OR b = 2 OR a = 20;
#> affected 5
SELECT * FROM t WHERE a = 3 OR b = 2 ORDER BY id;
#> id: int, a: int, b: int, v: int
#> | 6 | 3 | 2 | 1 |
#> | 7 | 3 | 2 | 1 |
#> | 8 | 4 | 2 | 1 |
#> | 40 | 20 | 2 | 1 |
#> | 41 | 20 | 2 | 1 |
-- @connection b
UPDATE t SET v = 5 WHERE id = 500;
#> affected 1
INSERT INTO t VALUES (1000, 300, 200, 0);
#> affected 1
INSERT INTO t VALUES (1001, 300, 2, 0);
#> blocks
-- @connection c
INSERT INTO t VALUES (1002, 3, 200, 0);
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
#> c resumes: affected 1
DELETE FROM t WHERE a = 3 OR b = 2;
#> affected 7

-- Without a primary key, equal rows are still different rows.
CREATE TABLE h (a INT, b INT, KEY (a), KEY (b));
INSERT INTO h VALUES (1, 2), (1, 2), (1, 3), (4, 2), (5, 5);
#> affected 5
SELECT * FROM h WHERE a = 1 OR b = 2 ORDER BY a, b FOR UPDATE;
#> a: int, b: int
#> | 1 | 2 |
#> | 1 | 2 |
#> | 1 | 3 |
#> | 4 | 2 |
DELETE FROM h WHERE a = 1 OR b = 2;
#> affected 4
