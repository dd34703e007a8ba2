-- What INSERT, UPDATE and DELETE may name.
CREATE TABLE t (a INT PRIMARY KEY, b INT DEFAULT 7, twice INT AS (b * 2));
CREATE TABLE u (a INT PRIMARY KEY, c INT);
INSERT INTO t (a) VALUES (1), (2);
#> affected 2
INSERT INTO t VALUES (3, DEFAULT(b) + 1, DEFAULT);
#> affected 1
INSERT INTO u SET c = (SELECT MAX(b) FROM t), a = 1;
#> affected 1
INSERT INTO u SELECT a + 1, c + 1 FROM u;
#> affected 1
INSERT INTO t VALUES (4, 1, 2);
#> error 3105
INSERT INTO t (a, a) VALUES (4, 4);
#> error 1110
INSERT INTO t (nope) VALUES (4);
#> error 1054
INSERT INTO u VALUES (8, 8), (9);
#> error 1136
INSERT INTO u SELECT 1;
#> error 1136
INSERT INTO u VALUES (9, (SELECT MAX(c) FROM u));
#> error 1093

-- ON DUPLICATE KEY UPDATE reads the existing row and the new one.
INSERT INTO u VALUES (1, 100) ON DUPLICATE KEY UPDATE c = c + VALUES(c);
#> affected 2
INSERT INTO u VALUES (2, 100) AS new ON DUPLICATE KEY UPDATE c = u.c + new.c;
#> affected 2
INSERT INTO u VALUES (2, 1) AS new (x, y) ON DUPLICATE KEY UPDATE c = c + y;
#> affected 2
INSERT INTO u VALUES (2, 1) AS new ON DUPLICATE KEY UPDATE c = c + 1;
#> error 1052
INSERT INTO u SELECT a, b FROM t ON DUPLICATE KEY UPDATE c = c + t.b;
#> affected 5
SELECT * FROM u ORDER BY a;
#> a: int, c: int
#> | 1 | 115 |
#> | 2 | 117 |
#> | 3 | 8 |

-- Each assignment sees those before it.
UPDATE u SET c = 1, c = c + a ORDER BY a DESC LIMIT 2;
#> affected 2
UPDATE t SET b = (SELECT c FROM u WHERE u.a = t.a), twice = DEFAULT WHERE a > 1;
#> affected 2
UPDATE t JOIN u USING (a) SET b = b + c WHERE a = 3;
#> affected 1
UPDATE t, u SET b = 0, c = 0 WHERE t.a = 1 AND u.a = 1;
#> affected 2
UPDATE t LEFT JOIN u ON u.a = t.a + 2 SET c = t.a * 100;
#> affected 1
UPDATE t JOIN (SELECT MAX(b) AS m FROM t) d SET b = m WHERE a = 2;
#> affected 1
SELECT * FROM t JOIN u USING (a) ORDER BY a;
#> a: int, b: int, twice: int, c: int
#> | 1 | 0 | 0 | 0 |
#> | 2 | 8 | 16 | 3 |
#> | 3 | 8 | 16 | 100 |
UPDATE t SET twice = 1;
#> error 3105
UPDATE t SET nope = 1;
#> error 1054
UPDATE t SET b = COUNT(*);
#> error 1111
UPDATE t, u SET a = 1;
#> error 1052
UPDATE t, u SET b = 1 LIMIT 1;
#> error 1221
UPDATE t, (SELECT 1 AS n) d SET n = 2;
#> error 1288
UPDATE t SET b = (SELECT MAX(b) FROM t);
#> error 1093

DELETE FROM t WHERE a IN (SELECT a FROM t);
#> error 1093
DELETE FROM t WHERE a IN (SELECT a FROM (SELECT MIN(a) AS a FROM t) d);
#> affected 1
DELETE t FROM t AS x;
#> error 1109
WITH doomed AS (SELECT 2 AS a) DELETE x, u FROM t AS x JOIN u USING (a) JOIN doomed USING (a);
#> affected 2
DELETE FROM u USING u LEFT JOIN t USING (a) WHERE t.a IS NULL;
#> affected 1
SELECT * FROM t, u;
#> a: int, b: int, twice: int, a: int, c: int
#> | 3 | 8 | 16 | 3 | 100 |
