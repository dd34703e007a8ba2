-- Views and common table expressions.
CREATE TABLE t (a INT PRIMARY KEY, b INT);
INSERT INTO t VALUES (1, 10), (2, 20), (3, 20);
#> affected 3
CREATE VIEW everything AS SELECT * FROM t;
CREATE VIEW totals (b, n) AS SELECT b, COUNT(*) FROM t GROUP BY b;
CREATE VIEW large AS SELECT a, n + 1 AS more FROM everything JOIN totals USING (b) WHERE b > 10;

SELECT * FROM totals ORDER BY b;
#> b: int, n: bigint
#> | 10 | 1 |
#> | 20 | 2 |
SELECT * FROM large WHERE a > 2;
#> a: int, more: bigint
#> | 3 | 3 |
SELECT x.a, y.a FROM everything x JOIN everything y ON x.b = y.b AND x.a < y.a;
#> a: int, a: int
#> | 2 | 3 |
SELECT a, more FROM t LEFT JOIN large USING (a) ORDER BY a;
#> a: int, more: bigint
#> | 1 | NULL |
#> | 2 | 3 |
#> | 3 | 3 |
SELECT b FROM everything GROUP BY a ORDER BY a;
#> b: int
#> | 10 |
#> | 20 |
#> | 20 |
SELECT test.totals.n FROM totals ORDER BY 1;
#> n: bigint
#> | 1 |
#> | 2 |
-- A view sees nothing of the query that uses it.
WITH t AS (SELECT 9 AS a, 9 AS b) SELECT COUNT(*) FROM everything;
#> COUNT(*): bigint
#> | 3 |

WITH c AS (SELECT a FROM t WHERE a > 1) SELECT * FROM c x, c y WHERE x.a < y.a;
#> a: int, a: int
#> | 2 | 3 |
WITH c (n) AS (SELECT MIN(a) FROM t), d AS (SELECT n + 1 AS m FROM c) SELECT * FROM c, d;
#> n: int, m: bigint
#> | 1 | 2 |
WITH t AS (SELECT a * 2 AS a FROM t) SELECT * FROM t ORDER BY a;
#> a: bigint
#> | 2 |
#> | 4 |
#> | 6 |
WITH t AS (SELECT 1) SELECT COUNT(*) FROM test.t;
#> COUNT(*): bigint
#> | 3 |
WITH c AS (SELECT 'outer' AS n) SELECT n, (WITH c AS (SELECT 'inner' AS n) SELECT n FROM c) AS nested FROM c;
#> n: varchar, nested: varchar
#> | outer | inner |
SELECT a, (WITH c AS (SELECT t.b AS n) SELECT (SELECT n FROM c) FROM t LIMIT 1) AS b FROM t ORDER BY a;
#> a: int, b: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 3 | 20 |
WITH RECURSIVE c AS (SELECT 'x' AS n) SELECT n FROM c UNION ALL SELECT n FROM c;
#> n: varchar
#> | x |
#> | x |
WITH unused AS (SELECT nope) SELECT 1;
#> 1: bigint
#> | 1 |
WITH c AS (SELECT 1), c AS (SELECT 2) SELECT * FROM c;
#> error 1066
WITH c AS (SELECT * FROM d), d AS (SELECT 1) SELECT * FROM c;
#> error 1146
WITH c (x, y) AS (SELECT 1) SELECT * FROM c;
#> error 1353

-- A view keeps its columns when its table changes.
ALTER TABLE t ADD COLUMN c INT FIRST;
SELECT * FROM everything ORDER BY a;
#> a: int, b: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 3 | 20 |
ALTER TABLE t DROP COLUMN b;
SELECT * FROM everything;
#> error 1356
DROP TABLE t;
SELECT * FROM large;
#> error 1356
